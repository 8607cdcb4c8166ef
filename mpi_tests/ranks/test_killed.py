"""Jobs that die under the real launcher."""

import json
import unittest

from harness import BUILD, Case, findings, is_open_mpi, main, program, regions_by_path

SCENARIOS = program("rank_scenarios")
FORTRAN = program("fortran_ends")
WHERE = r"ranks 0-1,3 in run > halo for [\d.]+ \w?s; rank 2 in run > physics"
IS_SHARED = not (BUILD / "lib/libticktree.a").exists()

# MPICH's launcher ends the other ranks with SIGKILL, which only snapshots survive.
IS_OPEN_MPI = is_open_mpi()
SNAPSHOTS = {"TICKTREE_SNAPSHOT": "0.05"}


class Killed(Case):
    def report(self):
        return json.loads(self.ticktree("report", "timing", "--format", "json").stdout)

    def assert_all_ranks_placed(self):
        summary = self.report()
        self.assertEqual(summary["run"]["missing_ranks"], [])
        self.assertEqual(regions_by_path(summary)["run"]["open"], 4)
        self.assertRegex(findings(summary, "incomplete")[0]["text"], WHERE)

    def test_ranks_that_wait_for_the_summary_of_a_large_job(self):
        process = self.start(SCENARIOS, "one_hangs", "comm", ranks=3, env={"TICKTREE_RANK_FILES": "few"})
        self.assertEqual(process.stdout.readline(), "ready\n")
        process.terminate()
        process.communicate(timeout=60)
        self.assertEqual(regions_by_path(self.report())["work"]["ranks"], 3)

    def test_the_time_limit(self):
        process = self.start(SCENARIOS, "hang", "comm", ranks=4)
        self.assertEqual(process.stdout.readline(), "ready\n")
        process.terminate()
        process.communicate(timeout=60)
        self.assert_all_ranks_placed()

    @unittest.skipUnless(IS_OPEN_MPI, "needs Open MPI")
    def test_a_segfault_keeps_its_status_and_backtrace(self):
        # The first call comes before MPI_Init, which sets Open MPI's handler only where it finds none.
        result = self.execute(SCENARIOS, "one_faults", ranks=4, env={"WRAP_MPI": "1"}, status=139)
        self.assertIn("Process received signal", result.stderr)
        self.assert_all_ranks_placed()

    @unittest.skipUnless(IS_OPEN_MPI, "needs Open MPI")
    def test_a_segfault_before_any_call_has_seen_mpi_start(self):
        result = self.execute(SCENARIOS, "fault_after_init", ranks=1, env={"WRAP_MPI": "1"}, status=139)
        self.assertIn("Process received signal", result.stderr)
        self.assertEqual(regions_by_path(self.report())["init"]["open"], 1)

    @unittest.skipUnless(IS_OPEN_MPI and IS_SHARED, "needs Open MPI and shared libraries")
    def test_mpi_abort_without_the_wrappers(self):
        self.execute(SCENARIOS, "one_aborts", "comm", ranks=4, status=9)
        self.assert_all_ranks_placed()
        self.assertEqual(self.json("timing/rank-000002.json")["ending"], "abort")

    @unittest.skipUnless(IS_OPEN_MPI and IS_SHARED, "needs Open MPI and shared libraries")
    def test_fatal_errors_where_no_error_handler_of_ours_is_set(self):
        for scenario in ("error_on_earlier_communicator", "error_on_window"):
            result = self.execute(program("rank_harm"), scenario, ranks=1, env={"TICKTREE_DIR": scenario}, status=None)
            self.assertNotEqual(result.returncode, 0)
            self.assertEqual(self.json(f"{scenario}/rank-000000.json")["ending"], "abort")

    @unittest.skipUnless(IS_OPEN_MPI, "needs Open MPI")
    def test_sigkill_loses_only_the_rank_that_it_strikes(self):
        self.execute(SCENARIOS, "one_is_killed", "comm", ranks=4, status=137)
        summary = self.report()
        self.assertEqual(summary["run"]["missing_ranks"], [2])
        self.assertIn("missing for rank 2", findings(summary, "incomplete")[0]["text"])

    def test_snapshots_cover_mpi_abort_and_sigkill(self):
        for scenario in ("one_aborts", "one_is_killed"):
            result = self.execute(SCENARIOS, scenario, "comm", ranks=4, env=SNAPSHOTS, status=None)
            if IS_OPEN_MPI:
                self.assertNotEqual(result.returncode, 0)
            self.assert_all_ranks_placed()

    @unittest.skipUnless(FORTRAN.exists() and IS_OPEN_MPI, "needs gfortran and Open MPI")
    def test_fortran_stop_without_mpi_finalize(self):
        self.execute(FORTRAN, ranks=2, status=None)
        self.assertEqual(regions_by_path(self.report())["work"]["calls"], 2)

    @unittest.skipUnless(FORTRAN.exists(), "needs gfortran")
    def test_gfortrans_backtrace_is_kept(self):
        result = self.execute(FORTRAN, "fault", status=None)
        self.assertIn("Backtrace for this error", result.stderr)
        self.assertIn("SIGSEGV", findings(self.report(), "incomplete")[0]["text"])

    @unittest.skipUnless(FORTRAN.exists(), "needs gfortran")
    def test_fortrans_abort_and_a_fatal_mpi_error(self):
        for way, cause in (("mpi_error", "a fatal MPI error"), ("abort", "SIGABRT")):
            result = self.execute(FORTRAN, way, status=None)
            self.assertNotEqual(result.returncode, 0)
            self.assertIn(cause, findings(self.report(), "incomplete")[0]["text"])
        self.assertIn("Program aborted. Backtrace", result.stderr)


main()
