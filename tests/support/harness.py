"""What script tests share: a fresh folder for each test, and ways to run programs in it."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

SOURCE = Path(os.environ["TT_SOURCE"])
BUILD = Path(os.environ["TT_BUILD"])
SHARED_DATA = Path(os.environ["TT_SHARED_DATA"])
COMMAND = BUILD / "bin" / "ticktree"
MPIEXEC = os.environ.get("TT_MPIEXEC", "")
PATIENCE = 120  # seconds; only a test that fails waits so long

# Lets each MPI start more ranks than there are cores, as root too, and keeps it on this machine.
MPI_SETTINGS = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_hwloc_base_binding_policy": "none",
    "OMPI_MCA_mpi_yield_when_idle": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    # Open MPI 5
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
    "PRTE_MCA_hwloc_default_binding_policy": "none",
    # MPICH and Intel MPI
    "UCX_TLS": "self,sm",
    "I_MPI_FABRICS": "shm",
    "I_MPI_PIN": "off",
}


def program(name):
    return BUILD / "test-programs" / name


def launcher_version():
    return subprocess.run([MPIEXEC, "--version"], capture_output=True, text=True).stdout


def is_open_mpi():
    return "open-mpi" in launcher_version()


def wait_until(condition, what, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {seconds} s for {what}")
        time.sleep(0.02)


def regions_by_path(summary):
    """Maps "run > step" to the summary's region."""
    paths = []
    for region in summary["regions"]:
        parent = region["parent"]
        paths.append(region["name"] if parent is None else f"{paths[parent]} > {region['name']}")
    return dict(zip(paths, summary["regions"]))


def findings(summary, kind):
    return [finding for finding in summary["findings"] if finding["kind"] == kind]


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="ticktree-test-"))
        self.addCleanup(shutil.rmtree, self.folder, ignore_errors=True)

    def start(self, *arguments, ranks=None, env=None, **popen_options):
        """Starts a program in the test's folder, under mpiexec if `ranks` is given.

        MPICH's launcher now and then loses the status of a rank that dies. To check one, start a lone rank without it.
        """
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("TICKTREE_")}
        launcher = [MPIEXEC, "-n", ranks] if ranks else []
        process = subprocess.Popen(
            [str(argument) for argument in launcher + list(arguments)],
            cwd=self.folder,
            env={**inherited, **MPI_SETTINGS, "OMP_WAIT_POLICY": "passive", **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="backslashreplace",
            start_new_session=True,
            **popen_options,
        )
        self.addCleanup(self.end, process)
        return process

    @staticmethod
    def end(process):
        for signal_number in (signal.SIGTERM, signal.SIGKILL):
            if process.poll() is None:
                os.killpg(process.pid, signal_number)
                try:
                    process.communicate(timeout=5)
                except subprocess.TimeoutExpired:
                    pass

    def finish(self, process, status=0, timeout=PATIENCE):
        """Waits for a program's end, and checks its exit status unless that is None."""
        stdout, stderr = process.communicate(timeout=timeout)
        if status is not None:
            self.assertEqual(process.returncode, status, f"{process.args}\n{stdout}\n{stderr}")
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    def execute(self, *arguments, status=0, timeout=PATIENCE, **start_options):
        return self.finish(self.start(*arguments, **start_options), status, timeout)

    def ticktree(self, *arguments, **options):
        return self.execute(COMMAND, *arguments, **options)

    def text(self, path):
        return (self.folder / path).read_text(encoding="utf-8")

    def json(self, path):
        return json.loads(self.text(path))

    def summary(self, folder="timing"):
        return self.json(f"{folder}/summary.json")


def main():
    """Runs the file's tests. If all were skipped, ctest is told so."""
    result = unittest.main(exit=False, verbosity=2).result
    if not result.wasSuccessful():
        sys.exit(1)
    sys.exit(77 if len(result.skipped) >= result.testsRun else 0)
