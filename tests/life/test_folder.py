"""Who owns the folder: reruns, second jobs, children, and ranks that end far apart."""

import json
import unittest

from harness import COMMAND, Case, findings, main, program, regions_by_path

RUN = program("life_neighbours")
can_merge = unittest.skipUnless(COMMAND.exists(), "needs jansson")


def as_rank(rank, ranks, **more):
    """What srun tells a task."""
    return {"SLURM_PROCID": str(rank), "SLURM_STEP_NUM_TASKS": str(ranks), "SLURM_JOB_ID": "7", "SLURM_STEP_ID": "0",
            **more}


class Folder(Case):
    def names(self, folder="timing"):
        return list(regions_by_path(self.summary(folder)))

    def listing(self, folder="timing"):
        return sorted(path.name for path in (self.folder / folder).iterdir())

    def start_waiting(self, region, **options):
        process = self.start(RUN, region, "wait", **options)
        self.assertEqual(process.stdout.readline(), "ready\n")
        return process

    def release(self, region, *processes):
        (self.folder / f"{region}.go").touch()
        return "".join(process.communicate(timeout=60)[1] for process in processes)

    def test_the_last_ten_summaries_are_kept_and_the_last_run_whole(self):
        for run in range(13):
            self.assertEqual(self.execute(RUN, f"run {run}").stderr, "")
        self.assertEqual(self.names(), ["run 12"])
        kept = [f"timing/earlier/{name}" for name in self.listing("timing/earlier")]
        self.assertEqual([self.names(folder) for folder in kept], [[f"run {run}"] for run in range(2, 12)])
        self.assertEqual([len(self.listing(folder)) for folder in kept], [2] * 9 + [4])

    def test_the_users_own_files_are_left_alone(self):
        own = ["timing/notes.txt", "timing/summary.csv", "timing/rank-0.json.bak", "timing/earlier/v1/summary.json"]
        for name in own:
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text("mine")
        for run in range(12):
            self.execute(RUN, "work")
        self.assertEqual([self.text(name) for name in own], ["mine"] * len(own))

    def test_a_run_that_is_killed_at_once_leaves_no_old_results_in_its_place(self):
        self.execute(RUN, "old")
        (self.folder / "timing/rank-000003.json.part123").touch()
        process = self.start_waiting("new")
        process.kill()
        process.communicate()
        self.assertEqual([name for name in self.listing() if not name.startswith(".")], ["earlier"])
        self.execute(RUN, "next")
        self.assertEqual(self.listing(),
                         ["earlier", "rank-000000.json", "rank-000000.txt", "summary.json", "summary.txt"])
        self.assertEqual(self.names("timing/earlier/000001"), ["old"])

    def test_crashes_are_kept_and_push_out_no_summary(self):
        self.execute(RUN, "good")
        for crash in range(12):
            process = self.start_waiting(f"crash {crash}")
            process.terminate()
            said = process.communicate()[1]
        self.assertIn("without a summary; they are now in", said)
        self.assertEqual(self.names("timing/earlier/000001"), ["good"])
        self.assertEqual(len(self.listing("timing/earlier")), 11)
        self.assertEqual(self.json("timing/earlier/000012/rank-000000.json")["regions"][0]["name"], "crash 10")

    def test_a_second_job_takes_a_subfolder_and_says_so(self):
        first = self.start_waiting("first")
        second = self.start_waiting("second")
        self.assertEqual(self.release("first", first), "")
        self.assertIn(f"writes to {self.folder.resolve()}/timing/process-{second.pid}", self.release("second", second))
        self.assertEqual((self.names(), self.names(f"timing/process-{second.pid}")), (["first"], ["second"]))
        self.assertEqual(list(self.folder.glob("timing/**/.run*")), [])

    def test_of_many_jobs_at_once_one_has_the_folder_and_none_is_lost(self):
        jobs = [self.start(RUN, "job", "wait") for _ in range(12)]
        for job in jobs:
            self.assertEqual(job.stdout.readline(), "ready\n")
        self.assertEqual(self.release("job", *jobs).count("in use by another run"), 11)
        ids = {json.loads(path.read_text())["run"]["id"] for path in self.folder.glob("timing/**/summary.json")}
        self.assertEqual((len(ids), self.names()), (12, ["job"]))

    def test_a_child_that_is_another_program(self):
        self.execute(RUN, "parent", f"'{RUN}' child")
        (folder,) = self.folder.glob("timing/process-*")
        self.assertEqual((self.names(), self.names(folder)), (["parent"], ["child"]))

    @can_merge
    def test_ranks_that_never_live_at_the_same_time_are_one_complete_run(self):
        for attempt in range(2):  # with the same ids
            for rank in (1, 0, 2):
                self.assertEqual(self.execute(RUN, f"attempt {attempt}", env=as_rank(rank, 3)).stderr, "")
            summary = self.summary()
            self.assertEqual((summary["run"]["missing_ranks"], findings(summary, "incomplete")), ([], []))
            self.assertEqual({name: row["ranks"] for name, row in regions_by_path(summary).items()},
                             {f"attempt {attempt}": 3})

    @can_merge
    def test_ranks_that_end_together_leave_one_summary_and_no_claim(self):
        ranks = [self.start_waiting("work", env=as_rank(rank, 8)) for rank in range(8)]
        self.assertEqual(self.release("work", *ranks), "")
        self.assertEqual(regions_by_path(self.summary())["work"]["ranks"], 8)
        self.assertEqual(len(self.listing()), 2 * 8 + 2)

    @can_merge
    def test_a_requeued_job_is_a_new_run(self):
        killed = self.start_waiting("first attempt", env=as_rank(1, 2))
        killed.terminate()
        killed.communicate()
        self.execute(RUN, "second attempt", env=as_rank(0, 2, SLURM_RESTART_COUNT="1"))
        self.assertEqual((self.names(), self.summary()["run"]["missing_ranks"]), (["second attempt"], [1]))
        self.assertEqual(self.listing("timing/earlier/000001"), ["rank-000001.json", "rank-000001.txt"])


main()
