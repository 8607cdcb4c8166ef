"""Hosts on one machine, each with its own name, address, process ids, shared memory and clock.

The test itself is the login node. It lives in namespaces of its own, so nothing here is seen from the machine's
network, and the kernel ends every daemon when the test ends, however that happens.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import harness
from harness import findings, regions_by_path, wait_until

MODEL = harness.program("cluster_model")
WRAPPED_MODEL = harness.program("cluster_model_wrapped")
REMOTE_SHELL = Path(__file__).with_name("remote_shell.sh")
INTERFACE = "eth0"
ADDRESSES = {"login": "10.77.0.1", "node1": "10.77.0.11", "node2": "10.77.0.12", "node3": "10.77.0.13"}
UPTIME_APART = 1000  # seconds between the monotonic clocks of two hosts
PROCESS_IDS_APART = 1000  # or each host's launcher would get the same one, which could pass for the job's name
NEW_PROCESS_IDS = ["--pid", "--fork", "--kill-child", "--mount-proc"]
OVER_THE_NETWORK = {
    "OMPI_MCA_btl": "self,tcp",
    "OMPI_MCA_btl_tcp_if_include": INTERFACE,
    "OMPI_MCA_oob_tcp_if_include": INTERFACE,
    "PRTE_MCA_prte_if_include": INTERFACE,
    "UCX_TLS": "self,tcp",
    "I_MPI_FABRICS": "ofi",
    "FI_PROVIDER": "tcp",
}


def shell(script, *launcher):
    subprocess.run([*launcher, "sh", "-ec", script], check=True)


def main():
    """Runs the calling script's tests on the login node."""
    if "TT_CLUSTER" not in os.environ:
        with tempfile.TemporaryDirectory(prefix="ticktree-") as folder:
            # The shell stays as process 1, which has to collect orphans.
            command = ["unshare", "--net", "--uts", "--ipc", *NEW_PROCESS_IDS, "bash", "-c", '"$@"; exit', "init"]
            environment = {**os.environ, "TT_CLUSTER": folder, "TMPDIR": folder}
            sys.exit(subprocess.run([*command, sys.executable, *sys.argv], env=environment).returncode)
    names = "".join(f"{address} {name}\n" for name, address in {"localhost": "127.0.0.1", **ADDRESSES}.items())
    (Path(os.environ["TT_CLUSTER"]) / "hosts").write_text(names)
    socket.sethostname("login")
    shell(f"""
        mount --bind "$TT_CLUSTER/hosts" /etc/hosts
        mount -t tmpfs none /run
        mount -t tmpfs none /dev/shm
        mkdir /run/hosts
        ip link set lo up
        ip link add {INTERFACE} type bridge
        ip address add {ADDRESSES["login"]}/24 dev {INTERFACE}
        ip link set {INTERFACE} up""")
    harness.main()


class Host:
    """A host that is up from its making until `halt`. remote_shell.sh finds it by its file in /run/hosts."""

    def __init__(self, name):
        self.name = name
        number = list(ADDRESSES).index(name)
        uptime = UPTIME_APART * number
        self.holder = subprocess.Popen(
            ["unshare", "--net", "--uts", "--ipc", "--time", f"--monotonic={uptime}", f"--boottime={uptime}",
             *NEW_PROCESS_IDS, "bash", "-c", "echo up; read -r"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.holder.stdout.readline()
        init = subprocess.check_output(["pgrep", "--parent", str(self.holder.pid)], text=True).strip()
        Path("/run/hosts", name).write_text(init)
        Path("/run/hosts", f"{name}-boot").write_text(f"{uuid.uuid4()}\n")
        shell(f"""
            ip link add {name} type veth peer name {INTERFACE} netns {init}
            ip link set {name} master {INTERFACE} up""")
        boot = f"""
            echo {name} >/proc/sys/kernel/hostname
            echo {PROCESS_IDS_APART * number} >/proc/sys/kernel/ns_last_pid
            mount --bind /run/hosts/{name}-boot /proc/sys/kernel/random/boot_id
            mount -t tmpfs none /dev/shm
            mount -t sysfs none /sys
            ip link set lo up
            ip address add {ADDRESSES[name]}/24 dev {INTERFACE}
            ip link set {INTERFACE} up"""
        subprocess.run([REMOTE_SHELL, name, f"set -e; {boot}"], check=True)

    def hide(self, folder):
        """From now on, the host has an empty folder of its own in that one's place."""
        subprocess.run([REMOTE_SHELL, self.name, f"mount -t tmpfs none '{folder}'"], check=True)

    def halt(self):
        """Every process on the host is killed."""
        shell(f"ip link delete {self.name}")
        self.holder.communicate()


class Case(harness.Case):
    def report(self, folder="timing"):
        return json.loads(self.ticktree("report", folder, "--format", "json").stdout)

    def wait_until_stuck(self, folder="."):
        wait_until((self.folder / folder / "stuck").exists, "the model to get stuck")

    def wait_for_snapshots(self, ranks, folder="timing", **patience):
        """Waits until each rank has a file that shows it stuck."""
        def shows_it_stuck(rank):
            file = self.folder / folder / f"rank-{rank:06}.json"
            return file.exists() and any(name in file.read_text() for name in ('"halo"', '"solver"'))

        wait_until(lambda: all(map(shows_it_stuck, range(ranks))), "every rank's snapshot", **patience)

    def assert_complete(self, summary, ranks, hosts, region="run"):
        self.assertEqual((summary["run"]["ranks"], summary["run"]["missing_ranks"]), (ranks, []))
        self.assertEqual(findings(summary, "incomplete"), [])
        self.assertEqual([host["name"] for host in summary["hosts"]], hosts)
        physics = regions_by_path(summary)[f"{region} > physics"]
        self.assertEqual((physics["ranks"], physics["wall_ns"]["max_rank"]), (ranks, ranks - 1))

    def assert_all_seen_stuck(self, summary, ranks, region="run"):
        self.assertEqual(summary["run"]["missing_ranks"], [])
        self.assertEqual(regions_by_path(summary)[region]["open"], ranks)
        self.assertIn(f"rank {ranks - 1} in {region} > solver", findings(summary, "incomplete")[0]["text"])

    def assert_second_attempt_replaced_the_first(self, ranks, hosts):
        for summary in (self.summary(), self.report()):
            self.assert_complete(summary, ranks, hosts, "second")
            self.assertNotIn("first", regions_by_path(summary))
        (earlier,) = (self.folder / "timing/earlier").iterdir()
        self.assert_all_seen_stuck(self.report(earlier), ranks, "first")
