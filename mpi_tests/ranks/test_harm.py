"""ticktree changes no program's result, hangs none, and mixes no runs."""

import shutil
import unittest

from harness import Case, findings, is_open_mpi, main, program, regions_by_path

HARM = program("rank_harm")
TOOL = program("rank_tool")
ROUTES = ({}, {"GIVE_COMM": "1"})
WORLD = {"TICKTREE_COMM": "world"}
IS_OPEN_MPI = is_open_mpi()


class Harm(Case):
    def ranks_by_region(self, folder="timing"):
        summary = self.summary(folder)
        self.assertEqual(findings(summary, "incomplete"), [])
        return {path: region["ranks"] for path, region in regions_by_path(summary).items()}

    def in_subfolders(self):
        return [self.ranks_by_region(path.parent) for path in self.folder.glob("timing/*/summary.json")]

    def test_nothing_is_left_pending_on_the_world(self):
        jobs = {
            "late": ["late_checkpoint"],
            "lone": ["lone_checkpoint"],
            "no variable": ["other_hook", ":", "-n", 1, "env", "TICKTREE_COMM=none", HARM, "other_hook"],
        }
        started = []
        for name, arguments in jobs.items():  # side by side, as each waits for seconds
            (self.folder / name).mkdir()
            self.folder, top = self.folder / name, self.folder
            started.append(self.start(HARM, *arguments, ranks=1 if ":" in arguments else 2, env=WORLD))
            self.folder = top
        for name, job in zip(jobs, started):
            with self.subTest(name):
                self.assertEqual((job.communicate(timeout=60)[0], job.returncode), ("sum 2\n" * 2, 0))
                self.assertEqual(self.ranks_by_region(f"{name}/timing"), {"work": 2})

    def test_a_write_that_is_given_up_holds_no_lock(self):
        self.execute(HARM, "given_up_write", ranks=2, timeout=60)
        self.assertEqual(self.ranks_by_region(), {"work": 2})
        self.assertEqual(self.json("timing/rank-000001.json")["ending"], "finalize")
        self.assertEqual(len(list((self.folder / "timing").iterdir())), 6, "no partial file and no claim")

    def test_tools_that_inherit_a_ranks_variables(self):
        for route in ROUTES:
            model_then_tool = f"'{HARM}' tools \"'{TOOL}' tool\" && '{TOOL}' tool"
            result = self.execute("sh", "-c", model_then_tool, ranks=2, env=route)
            self.assertEqual((self.ranks_by_region(), self.in_subfolders()), ({"work": 2}, [{"tool": 1}] * 4))
            self.assertEqual(result.stderr.count("so this one writes to"), 4)
            shutil.rmtree(self.folder / "timing")

    @unittest.skipUnless(IS_OPEN_MPI, "Debian's MPICH cannot spawn")
    def test_spawned_groups(self):
        loopback = {"OMPI_MCA_btl": "self,tcp", "OMPI_MCA_btl_tcp_if_include": "lo"}  # shared memory is for one group
        for route in ROUTES:
            self.execute(HARM, "spawn", "parent", ranks=1, env={**route, **loopback})
            self.assertEqual(self.ranks_by_region(), {"parent": 1})
            self.assertCountEqual(self.in_subfolders(), [{"first": 2}, {"second": 2}])
            shutil.rmtree(self.folder / "timing")

    def test_a_second_job(self):
        jobs = {}
        for name, route in zip(("first", "second"), ROUTES):
            jobs[name] = self.start(HARM, "await_go", name, ranks=2, env=route)
            self.assertEqual(jobs[name].stdout.readline(), "ready\n")
        for name in ("second", "first"):
            (self.folder / name).touch()
            self.assertEqual(jobs[name].communicate(timeout=60)[1].count("in use by another run"), name == "second")
        self.assertEqual((self.ranks_by_region(), self.in_subfolders()), ({"first": 2}, [{"second": 2}]))

    def test_a_rank_that_records_after_the_summary_is_written(self):
        for route in ROUTES:
            self.execute(HARM, "end_far_apart", ranks=2, env=route)
            self.assertEqual(self.ranks_by_region(), {"work": 2, "afterwards": 1})

    def test_no_old_summary_outlives_an_abort(self):
        self.execute(HARM, "other_hook", ranks=1)
        self.execute(HARM, "abort_at_once", ranks=2, status=None)
        self.assertEqual(list(self.folder.glob("timing/summary.*")), [])
        self.assertEqual(self.ranks_by_region("timing/earlier/000001"), {"work": 1})

    def test_a_fatal_error_leaves_files_and_is_reported_as_before(self):
        result = self.execute(HARM, "fatal_error", status=None)
        self.assertNotEqual(result.returncode, 0)
        self.assertEqual(self.json("timing/rank-000000.json")["ending"], "abort")
        # A launcher may lose the output of a rank that aborts, but it must not name another call.
        self.assertTrue("MPI_Send" in result.stderr or "errhandler" not in result.stderr, result.stderr)

    def test_a_sessions_communicator(self):
        if "no sessions" in self.execute(HARM, "session", ranks=2).stdout:
            self.skipTest("needs MPI 4")
        self.assertEqual(self.ranks_by_region(), {"work": 2})


main()
