"""TICKTREE_SAMPLE on a linked program. The cases run for set CPU times, so a busy machine changes little."""

import os
import signal
import unittest

from harness import COMMAND, SOURCE, Case, findings, main, program, regions_by_path

CASES = program("sampling_cases")
HAS_LINES = "TT_HAS_LIBDW" in os.environ
KERNEL = "kernel" if HAS_LINES else "caller"
MARGIN_MS = 40  # a few ticks of the slowest kernels


def milliseconds(spots):
    return {spot["function"]: spot["ns"] / 1e6 for spot in spots}


class Sampling(Case):
    def sample(self, *command, **options):
        result = self.execute(*command, env={"TICKTREE_SAMPLE": "on"}, **options)
        self.assertEqual(result.stderr, "")
        return result

    def assert_spots(self, spots, expected):
        found = milliseconds(spots)
        self.assertEqual(list(found.values()), sorted(found.values(), reverse=True))
        for function in {*found, *expected}:
            self.assertAlmostEqual(found.get(function, 0), expected.get(function, 0), delta=MARGIN_MS, msg=found)

    def hottest(self, region=None):
        summary = self.summary()
        return (regions_by_path(summary)[region] if region else summary["whole"])["hot_spots"][0]

    def test_functions_and_lines_by_region(self):
        self.sample(CASES, "shares")
        summary = self.summary()
        regions = regions_by_path(summary)
        self.assert_spots(summary["whole"]["hot_spots"], {"large": 300, KERNEL: 100, "small": 100})
        self.assert_spots(regions["solve"]["hot_spots"], {"large": 300})
        self.assert_spots(regions["solve > inner"]["hot_spots"], {KERNEL: 100})
        self.assert_spots(summary["untimed_hot_spots"], {"small": 100})
        self.assertRegex(self.text("timing/summary.txt"), r"(?s)Hot spots by region.*\nsolve .*\n  large ")
        spot = self.hottest("solve > inner")
        self.assertEqual(spot["object"], CASES.name)
        if HAS_LINES:
            source = (SOURCE / "tests/sampling/cases.c").read_text().splitlines()
            self.assertEqual((spot["inlined_in"], spot["file"]), ("caller", "cases.c"))
            self.assertIn("the kernel's line", source[spot["line"] - 1])

    def test_a_long_run_takes_fewer_samples_that_weigh_more(self):
        self.sample(CASES, "late")
        self.assert_spots(self.summary()["whole"]["hot_spots"], {"large": 600})
        self.assertLess(self.hottest()["samples"], 600 / 4 * 0.75)

    @unittest.skipUnless(COMMAND.exists(), "needs the command")
    def test_folded_stacks_end_in_functions_and_keep_their_sums(self):
        self.sample(CASES, "shares")
        lines = self.ticktree("report", "timing", "--format", "folded").stdout.splitlines()
        weights = {stack: int(weight) for stack, weight in (line.rsplit(" ", 1) for line in lines)}
        inner = "solve;inner;caller;kernel" if HAS_LINES else "solve;inner;caller"
        self.assertLessEqual({"small", "solve;large", inner}, set(weights))
        in_solve = sum(weight for stack, weight in weights.items() if stack.startswith("solve"))
        self.assertAlmostEqual(in_solve, regions_by_path(self.summary())["solve"]["wall_ns"]["mean"], delta=10)

    def test_it_is_off_unless_asked_for(self):
        self.execute(CASES, "brief")
        self.assertNotRegex(self.text("timing/summary.json"), "hot_spots|sampled_ns")

    def test_too_few_samples_are_said_to_be(self):
        self.sample(CASES, "brief")
        self.assertIn("too few to trust", findings(self.summary(), "few-samples")[0]["text"])
        self.assertRegex(self.text("timing/summary.txt"), r"\nlarge +~")

    def test_a_reset_and_a_pause_leave_nothing(self):
        self.sample(CASES, "reset")
        found = milliseconds(self.summary()["whole"]["hot_spots"])
        self.assertEqual({"large", "small", KERNEL} & set(found), {"large"})

    def test_a_thread_without_timers_works_for_the_open_region(self):
        self.sample(CASES, "thread")
        self.assertEqual(self.hottest("solve")["function"], "small")

    @unittest.skipUnless("TT_HAS_OPENMP" in os.environ, "needs OpenMP")
    def test_threads_add_up(self):
        self.sample(CASES, "team")
        spot = self.hottest("solve")
        self.assertEqual(spot["function"], "large")
        self.assertTrue(200 + MARGIN_MS < spot["ns"] / 1e6 < 400 + MARGIN_MS, spot)

    def test_a_library_that_was_opened_later(self):
        self.sample(CASES, "plugin")
        spot = self.hottest()
        self.assertEqual((spot["function"], spot["object"]), ("in_plugin", "libsampling_plugin.so"))

    def test_a_stripped_program(self):
        self.sample(program("sampling_stripped"), "reset")
        spot = self.hottest()
        self.assertEqual((spot["function"], spot["object"]), ("(no symbol)", "sampling_stripped"))
        self.assertNotIn("line", spot)

    @unittest.skipUnless(program("sampling_fortran").exists(), "needs gfortran")
    def test_fortran_names(self):
        self.sample(program("sampling_fortran"))
        main_program = "model" if HAS_LINES else "MAIN__"
        self.assert_spots(self.summary()["whole"]["hot_spots"], {"ocean::advect": 80, main_program: 80})

    @unittest.skipUnless(program("sampling_cxx").exists(), "needs C++")
    def test_cxx_names(self):
        self.sample(program("sampling_cxx"))
        self.assertEqual(self.hottest()["function"], "ocean::Grid<float>::smooth")

    def test_sleeps_are_not_interrupted(self):
        self.assertEqual(self.sample(CASES, "sleeps").stdout, "0\n")
        self.assertIn("large", milliseconds(self.summary()["whole"]["hot_spots"]))

    def test_the_programs_own_profiling_timer_goes_on(self):
        self.assertIn(int(self.sample(CASES, "own-timer").stdout), range(2, 30))  # 10, where ticks are fair
        self.assert_spots(self.summary()["whole"]["hot_spots"], {"large": 200})

    def test_it_gives_way_to_a_program_that_wants_its_signal(self):
        on = {"TICKTREE_SAMPLE": "on"}
        real_time = range(signal.SIGRTMIN, signal.SIGRTMAX + 1)
        result = self.execute(
            CASES, "brief", env=on, preexec_fn=lambda: signal.pthread_sigmask(signal.SIG_BLOCK, real_time)
        )
        self.assertIn("hot spots are not sampled: the program uses or blocks", result.stderr)
        self.assertNotIn("sampled_ns", self.summary()["whole"])
        self.assertIn("has taken their signal", self.start(CASES, "takes-signals", env=on).stderr.readline())

    def test_no_timer_outlives_fork_or_exec(self):
        self.sample(CASES, "exec", status=5)

    def test_a_killed_job_keeps_its_names(self):
        self.sample(CASES, "killed", status=-signal.SIGTERM)
        rank = self.json("timing/rank-000000.json")
        line = max(rank["sampling"]["lines"], key=lambda line: line["ns"])
        self.assertEqual((line["function"], rank["regions"][line["region"]]["name"]), ("large", "solve"))


main()
