"""Jobs on two nodes under Slurm, under this build's MPI. No option of ticktree's is set."""

import cluster
import slurm
from cluster import MODEL, OVER_THE_NETWORK
from harness import COMMAND, MPIEXEC, findings, is_open_mpi, wait_until
from slurm import NODES, ask, tool

RANKS = 4
SIZE = [f"--nodes={len(NODES)}", f"--ntasks-per-node={RANKS // len(NODES)}"]
SRUN = f"{tool('srun')} --mpi={'pmix' if is_open_mpi() else 'pmi2'} --kill-on-bad-exit"
FINAL_STATES = ("COMPLETED", "FAILED", "TIMEOUT", "CANCELLED", "NODE_FAIL")
FIRST_SNAPSHOT_WITHIN = 60  # seconds
TIME_LIMIT_WITHIN = 240  # seconds; Slurm looks at its limits twice a minute


class Slurm(cluster.Case):
    @classmethod
    def setUpClass(cls):
        cls.addClassCleanup(lambda: print(slurm.logs()))
        for host in slurm.boot():
            cls.addClassCleanup(host.halt)

    def srun(self, *arguments):
        return self.start(*SRUN.split(), *SIZE, *arguments, env=OVER_THE_NETWORK)

    def submit(self, script, *options):
        """Gives the job's id."""
        command = [tool("sbatch"), "--parsable", "--output=output", *SIZE, *options, "--wrap", script]
        job = self.execute(*command, env=OVER_THE_NETWORK).stdout.strip()
        self.addCleanup(ask, "scancel", "--quiet", job)
        return job

    def wait_for_state(self, job, wanted):
        def has_it():
            state = ask("squeue", "--noheader", "--states=all", "--format=%T", f"--jobs={job}")
            if state != wanted and state in FINAL_STATES:
                self.fail(f"job {job} is {state}:\n{self.text('output')}")
            return state == wanted

        wait_until(has_it, f"job {job} to be {wanted}", seconds=TIME_LIMIT_WITHIN)

    def test_srun_with_and_without_a_communicator(self):
        for communicator in ("world", "none"):
            with self.subTest(communicator):
                self.finish(self.srun(MODEL, communicator, "finish", communicator))
                for summary in (self.summary(), self.report()):
                    self.assert_complete(summary, RANKS, NODES, communicator)

    def test_ticktree_run_on_a_script(self):
        result = self.finish(self.srun(COMMAND, "run", "sh", "-c", f"date; {MODEL} none finish run; date"))
        self.assert_complete(self.summary(), RANKS, NODES)
        self.assertIn("ledger", self.summary()["whole"])
        self.assertEqual(result.stderr.count("ticktree summary of"), 1, result.stderr)

    def test_two_steps_of_one_job_are_two_runs(self):
        job = self.submit(f"{SRUN} {MODEL} none finish first && {SRUN} {MODEL} none finish second")
        self.wait_for_state(job, "COMPLETED")
        self.assert_complete(self.summary(), RANKS, NODES, "second")
        (earlier,) = self.folder.glob("timing/earlier/*")
        self.assert_complete(self.summary(earlier), RANKS, NODES, "first")

    def test_mpiexec_in_an_allocation(self):
        # Its ranks inherit the variables that Slurm gave to its daemons.
        job = self.submit(f"PATH={tool('srun').parent}:$PATH {MPIEXEC} -n {RANKS} {MODEL} none finish")
        self.wait_for_state(job, "COMPLETED")
        self.assert_complete(self.summary(), RANKS, NODES)

    def test_the_time_limit(self):
        self.wait_for_state(self.submit(f"{SRUN} {MODEL} world hang", "--time=1"), "TIMEOUT")
        summary = self.report()
        self.assert_all_seen_stuck(summary, RANKS)
        self.assertIn(f"SIGTERM on ranks 0-{RANKS - 1}", findings(summary, "incomplete")[0]["text"])

    def test_a_rank_aborts_or_faults(self):
        # The other ranks get only SIGKILL. Both jobs run at once, so as to wait only once for the first snapshots.
        jobs = {}
        for ending in ("abort", "fault"):
            (self.folder / ending).mkdir()
            jobs[ending] = self.srun(f"--chdir={self.folder / ending}", MODEL, "none", ending)
        for ending in jobs:
            self.wait_until_stuck(ending)
        results = {}
        for ending, job in jobs.items():
            self.wait_for_snapshots(RANKS, f"{ending}/timing", seconds=FIRST_SNAPSHOT_WITHIN)
            (self.folder / ending / "go").touch()
            results[ending] = self.finish(job, status=None)
            self.assertNotEqual(results[ending].returncode, 0)
            self.assert_all_seen_stuck(self.report(f"{ending}/timing"), RANKS)
        self.assertEqual(self.json(f"fault/timing/rank-{RANKS - 1:06}.json")["ending"], "signal")
        if is_open_mpi():
            self.assertIn("Process received signal", results["fault"].stderr)  # its backtrace
            self.assertEqual(self.json(f"abort/timing/rank-{RANKS - 1:06}.json")["ending"], "abort")

    def test_a_model_with_a_server_is_requeued(self):
        attempt = '$([ "$SLURM_RESTART_COUNT" ] && echo finish second || echo hang first)'
        job = self.submit(f"{SRUN} {MODEL} part {attempt}", "--requeue")
        self.wait_until_stuck()
        self.execute(tool("scontrol"), "requeue", job)
        self.wait_for_state(job, "PENDING")
        self.execute(tool("scontrol"), "update", f"JobId={job}", "StartTime=now")  # or it is held for two minutes
        self.wait_for_state(job, "COMPLETED")
        self.assert_second_attempt_replaced_the_first(RANKS - 1, NODES)


cluster.main()
