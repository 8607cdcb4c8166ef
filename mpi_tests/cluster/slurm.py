"""A Slurm cluster on the hosts of cluster.py, from packages that were unpacked and never installed."""

import os
import shlex
import subprocess
from pathlib import Path

from cluster import REMOTE_SHELL, Host
from harness import PATIENCE, wait_until

ROOT = Path(os.environ["TT_SLURM_ROOT"])
(PLUGINS,) = ROOT.glob("usr/lib/*/slurm-wlm")
FOLDER = Path("/run/slurm")  # the cluster's own /run
NODES = ["node1", "node2"]

CONFIGURATION = """
ClusterName=test
SlurmctldHost=login
SlurmUser=root
AuthType=auth/none
CredType=cred/none
PluginDir={plugins}
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
ReturnToService=2
StateSaveLocation={folder}
SlurmdSpoolDir={folder}/%n
TmpFS={folder}/%n
SlurmctldPidFile={folder}/controller.pid
SlurmdPidFile={folder}/%n.pid
SlurmctldLogFile={folder}/controller.log
SlurmdLogFile={folder}/%n.log
NodeName={nodes} CPUs=8
PartitionName=all Nodes=ALL Default=YES
"""


def tool(name):
    return ROOT / "usr/bin" / name


def ask(name, *arguments):
    return subprocess.run([tool(name), *map(str, arguments)], capture_output=True, text=True).stdout.strip()


def logs():
    return "".join(f"{log.name}:\n{log.read_text()}" for log in sorted(FOLDER.glob("*.log")))


def boot():
    """Starts the daemons, which end with the test, and points this process's Slurm commands at them."""
    FOLDER.mkdir()
    configuration = FOLDER / "slurm.conf"
    configuration.write_text(CONFIGURATION.format(plugins=PLUGINS, folder=FOLDER, nodes=",".join(NODES)))
    (FOLDER / "cgroup.conf").write_text("CgroupPlugin=cgroup/v1\n")  # unused, but v2 would ask systemd for a scope
    for name in [name for name in os.environ if name.startswith(("SLURM", "SBATCH", "SRUN"))]:
        del os.environ[name]  # of a real job that this test may be run in
    settings = {"SLURM_CONF": str(configuration), "LD_LIBRARY_PATH": f"{PLUGINS}:{PLUGINS.parent}"}
    os.environ.update(settings)

    daemons = ROOT / "usr/sbin"
    subprocess.run([daemons / "slurmctld-wlm"], check=True)
    hosts = [Host(name) for name in NODES]
    slurmd = ["env", *map("=".join, settings.items()), f"{daemons}/slurmd-wlm", "-d", f"{daemons}/slurmstepd-wlm"]
    for host in hosts:
        (FOLDER / host.name).mkdir()
        subprocess.run([REMOTE_SHELL, host.name, shlex.join(slurmd)], check=True)
    wait_until(lambda: ask("sinfo", "--noheader", "--format=%D %t") == f"{len(NODES)} idle", "Slurm's nodes")
    subprocess.run([tool("srun"), "--mpi=pmix", f"--nodes={len(NODES)}", "true"], check=True, timeout=PATIENCE)
    return hosts
