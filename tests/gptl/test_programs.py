"""Whole programs on the GPTL drop-in: messages, ticktree's own files, Fortran and the namelist."""

import re
import unittest

import harness

CPU, ABORT_ON_ERROR, VERBOSE, DOPR_MEMUSAGE, MEM_GROWTH = 2, 3, 6, 27, 53
HEADERS = harness.SOURCE / "include" / "ticktree"


def calls_by_name(report):
    return [(name, int(calls)) for name, calls in re.findall(r"^[* ] +(\w+) +(\d+) +- ", report, re.MULTILINE)]


class Program(harness.Case):
    def run_program(self, *options, **settings):
        return self.execute(harness.program("gptl_program"), *options, **settings)

    def test_both_kinds_of_results_outlast_finalize(self):
        result = self.run_program()
        self.assertEqual(calls_by_name(self.text("timing.000007")), [("run", 1), ("grow", 1)])
        self.assertEqual(calls_by_name(result.stderr), [("run", 1), ("grow", 1)])
        self.assertEqual(harness.regions_by_path(self.summary())["run > grow"]["calls"], 1)
        self.assertRegex(self.text("timing.000007"), r"Overhead sum = +[\d.]+e-0\d wallclock seconds")
        self.assertRegex(result.stdout, r"GPTLprint_memusage: at the end rss=\d+\.\d{6} MB\nGPTLprint_rusage: at")

    def test_ten_errors_are_shown_and_all_counted(self):
        result = self.run_program()
        self.assertEqual(result.stderr.count('GPTL error:GPTLstop: timer "stray"'), 10)
        self.assertIn("errors 12\n", result.stdout)

    def test_abort_on_error_ends_at_the_first(self):
        result = self.run_program(ABORT_ON_ERROR, 1, status=255)
        self.assertEqual(result.stderr.count("GPTL error:"), 1)
        self.assertIn("run > grow", harness.regions_by_path(self.summary()))

    def test_cpu_time_and_chatter_are_options(self):
        self.assertTrue(self.run_program().stdout.startswith("count 1 cpu 0\n"))
        result = self.run_program(VERBOSE, 1, CPU, 1)
        self.assertIn("GPTLsetoption: GPTLcpu = 1\n", result.stdout)
        self.assertIn("count 1 cpu 1\n", result.stdout)

    def test_growth_is_reported_above_its_threshold(self):
        result = self.run_program(DOPR_MEMUSAGE, 1, MEM_GROWTH, 50)
        lines = re.findall(r"^(\w+ \w+) RSS grew to [ \d]{5}\.\d\d MB$", result.stderr, re.MULTILINE)
        self.assertEqual(lines, ["Begin run", "End grow"])

    def test_switched_off_it_fails_nothing_and_writes_nothing(self):
        result = self.run_program(ABORT_ON_ERROR, 1, env={"TICKTREE_ENABLE": "0"})
        self.assertIn("count 0 cpu 0\n", result.stdout)
        self.assertEqual((result.stderr, list(self.folder.iterdir())), ("", []))

    def test_fortran_has_the_constants_of_c(self):
        for header, include in (("gptl/gptl.h", "gptl/gptl_constants.inc"), ("gpt/gpt.h", "gpt/header.inc")):
            in_c = dict(re.findall(r"^    (\w+) = (\d+)", (HEADERS / header).read_text(), re.MULTILINE))
            in_c.pop("GPTLnarrowprint", None)
            self.assertGreater(len(in_c), 10)
            self.assertEqual(dict(re.findall(r":: (\w+) = (\d+)", (HEADERS / include).read_text())), in_c)


@unittest.skipUnless(harness.program("gptl_fortran").exists(), "built without Fortran")
class Fortran(harness.Case):
    def run_with(self, namelist):
        (self.folder / "input").write_bytes(namelist.encode())
        return self.execute(harness.program("gptl_fortran"), "input")

    def test_module_and_include_files(self):
        result = self.execute(harness.program("gptl_fortran"))
        self.assertIn("GPTLprint_memusage: label rss=", result.stdout)
        expected = [("solve", 4), ("loop_OUT", 2), ("loop_INN", 2), ("loop_FNL", 1), ("loop_imbal", 2)]
        expected += [("loop_thdovr", 2), ("fixed", 1), ("free", 1)]
        self.assertEqual(calls_by_name(self.text("timing.000003")), expected)
        self.assertEqual(calls_by_name(self.text("named report")), expected)

    def test_namelist_as_people_type_it(self):
        for namelist in (
            "&gptlnl\n cpu=.true.\n overhead=.false.\n maxthreads=3\n print_method='full_tree'\n/\n",
            "Timers\r\n\r\n&other /\r\n&GPTLNL CPU=T, Overhead=F\r\n MAXTHREADS=3 PRINT_METHOD=' Full_Tree'\r\n/\r\n",
            "&gptlnl cpu=t overhead=f maxthreads=3 print_method='full_tree' utr='nanotime' dopr_collision=t /",
        ):
            with self.subTest(namelist):
                self.assertIn("outret 0 errors 0\n", self.run_with(namelist).stdout)
                report = self.text("timing.000003")
                self.assertIn("usr+sys     Wall      max      min %_of_solv\n", report)
                self.assertIn("Stats for thread 2:", report)
                self.assertEqual(calls_by_name(report).count(("solve", 4)), 2)

    def test_a_namelist_that_cannot_be_read_changes_nothing(self):
        for namelist in ("&gptlnl cpu=t typo=1 /\n", "&gptlnl cpu=t\n", "&other /\n", ""):
            with self.subTest(namelist):
                result = self.run_with(namelist)
                self.assertIn("outret -1 errors 0\n", result.stdout)
                self.assertIn("cannot read input: ", result.stderr)
                self.assertNotIn("usr+sys", self.text("timing.000003"))
        self.assertIn("outret -1", self.execute(harness.program("gptl_fortran"), "missing").stdout)

    def test_bad_words_are_named_and_the_rest_applied(self):
        result = self.run_with("&gptlnl cpu=t print_method='best' eventlist='NO_SUCH_EVENT' /\n")
        self.assertIn("outret 0 errors 2\n", result.stdout)
        self.assertIn('"best" is no value of print_method', result.stderr)
        self.assertIn("NO_SUCH_EVENT", result.stderr)
        self.assertIn("usr+sys", self.text("timing.000003"))


harness.main()
