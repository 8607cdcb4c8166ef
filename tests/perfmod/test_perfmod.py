"""The perf_mod drop-in in one process: its rules, its layouts, its namelists and the driver's timers."""

import os
import re
import unittest

import harness
import perfmod_files

needs_fortran = unittest.skipUnless(harness.program("perfmod_player").exists(), "built without Fortran")


class FromC(harness.Case):
    def test_prefixes_values_and_print_modes(self):
        result = self.execute(harness.program("perfmod_from_c"))
        self.assertEqual(result.stdout, "early 0\ngiven 11.000, negative -1\nmode 2, bad id -1\nsizes 1\n")
        report = self.text("timing.7")
        rows = re.findall(r"^( +\S+) +- +(\d+) +- ", report, re.MULTILINE)
        self.assertEqual(rows, 2 * [("  outer", "1"), ("    c:inner", "1"), ("    c:given", "5"), ("    c:still", "1")])
        self.assertIn("    c:given    -       5    -      11.000000     4.000000     1.000000 \n", report)
        self.assertEqual(harness.regions_by_path(self.summary())["outer > c:given"]["calls"], 5)

    def test_fortran_has_the_constants_of_c(self):
        folder = harness.SOURCE / "include" / "ticktree" / "perfmod"
        in_c = re.findall(r"^    (\w+) = (\d+)", (folder / "gptl.h").read_text(), re.MULTILINE)
        self.assertIn(("GPTLmaxthreads", "52"), in_c)
        self.assertEqual(re.findall(r":: (\w+) = (\d+)", (folder / "gptl.inc").read_text()), in_c)


@needs_fortran
class Rules(perfmod_files.Case):
    def test_nothing_counts_outside_init_and_finalize(self):
        result = self.play("ask before; count early; print early; init nl; ask during; count a; init nl; finalize;"
                           "ask after; count late; print late; init nl; count b; print")
        self.assertEqual(result.stdout, "before F F F F\nduring T F F T\nafter F F F F\n")
        self.assertEqual((self.files(), self.counts()), (["timing_stats"], [("b", 1)]))

    def test_a_second_init_leaves_the_log_unit(self):
        self.assertEqual(self.play("init nl; log_unit '' 42; init nl 1; log_unit").stdout, "6\n42\n")

    def test_profile_disable_leaves_no_file(self):
        self.play("init nl; count a; print; finalize", "profile_disable = .true.")
        self.assertEqual(sorted(os.listdir(self.folder)), ["calls", "nl"])

    def test_disabling_is_counted_and_is_no_pause(self):
        self.play("init nl; start run; enable; disable; disable; count a; work '' 0 0.02; enable; count b; enable;"
                  "count c; enable; disable; count d; enable; stop run; print")
        self.assertEqual(self.counts(), [("run", 1), ("c", 1)])
        self.assertNotIn("paused", self.text("timing/summary.txt"))

    def test_detail_above_the_limit_is_one_disable(self):
        self.play("init nl; detail '' 2; count two; detail '' 1; count three; detail '' 1; detail '' -1; count hidden;"
                  "enable; count enabled; detail '' -3; count zero; print",
                  "profile_detail_limit = 2, profile_add_detail = T")
        self.assertEqual(self.counts(), [("two_02", 1), ("enabled_03", 1), ("zero_00", 1)])

    def test_detail_levels_without_two_digits(self):
        self.play("init nl; detail '' -1; count low; detail '' 101; count high; print",
                  "profile_detail_limit = 100, profile_add_detail = T")
        self.assertEqual(self.counts(), [("low_**", 1), ("high", 1)])

    def test_depth_limit(self):
        result = self.play("init nl; start a; start b; start c; count d; stop c; stop b; count e; stop a; print",
                           "profile_depth_limit = 2")
        self.assertEqual((self.counts(), result.stderr), ([("a", 1), ("b", 1), ("e", 1)], ""))

    def test_a_prefix_replaces_the_last_and_is_ignored_while_disabled(self):
        long = "p" * 40
        self.play(f"init nl; prefix a:; start x; disable; no_prefix; enable; stop x; padded_prefix b: 5; count x;"
                  f"prefix {long}; start x; stop x; no_prefix; count x; print")
        self.assertEqual(self.counts(), [("a:x", 1), ("b:x", 1), (f"{long}x", 1), ("x", 1)])

    @unittest.skipUnless("TT_HAS_TEAMS" in os.environ, "built without OpenMP")
    def test_a_thread_has_a_prefix_of_its_own_and_cannot_disable(self):
        self.play("init nl; prefix a:; team x 1 0.5; no_prefix; team y 0 1; team z 0 1; print", "profile_outpe_num=1")
        rows = self.rows()
        self.assertEqual(list(rows), ["a:x", "y", "z", "t_prf", "a:w:x", "w:y", "w:z"])
        self.assertEqual(rows["a:x"], ("-", 1, 2, 2, 1.5, 1, (0, 1), 0.5, (0, 0)))
        self.assertIn('\nSUM "a:x"    -       2    -       1.500000     1.000000     0.500000 ', self.text("timing.0"))

    def test_time_without_a_call(self):
        self.play("init nl; add none -1 -1; add early 0 2; add early 1 1; add far 1 1; start a; add far 0 2; print")
        found = {name: (row.count, row.total) for name, row in self.rows().items()}
        self.assertEqual([found[name] for name in ("none", "early", "far")], [(0, 0), (1, 3), (2, 3)])

    def test_barriers_need_the_setting(self):
        calls = "init nl; barrier sync; barrier; disable; barrier off; enable; print"
        self.play(calls)
        self.assertEqual(self.counts(), [])
        self.play(calls, "profile_barrier = T")
        self.assertEqual(self.counts(), [("sync", 1)])

    def test_external_functions_share_the_modules_timers(self):
        self.execute(harness.program("perfmod_externals"))
        self.assertEqual(self.counts(), [("f:one", 1), ("two", 2)])


@needs_fortran
class Layout(perfmod_files.Case):
    def test_both_files(self):
        self.play("init nl; start open; add init 1 2; add init 0 5; add many 123456789 1; add negative -1 -1; print",
                  "profile_outpe_num = 1, profile_ovhd_measurement = T", env={"OMP_NUM_THREADS": "1"})
        lines = self.text("timing_stats").split("\n")
        self.assertEqual(lines[:3], ["", "***** GLOBAL STATISTICS (     1 MPI TASKS) *****", ""])
        nowhere = "(     0      0)"
        self.assertEqual(lines[7:11], [
            "name       on  processes  threads        count      walltotal   wallmax (proc   thrd  )   wallmin (proc   thrd  )",  # noqa: E501
            f'"open"      y          0        0 0.000000e+00   0.000000e+00     0.000 {nowhere}     0.000 {nowhere}',
            f'"init"      -          1        1 1.000000e+00   7.000000e+00     7.000 {nowhere}     7.000 {nowhere}',
            f'"many"      -          1        1 1.23456789e+08   1.000000e+00     1.000 {nowhere}     1.000 {nowhere}',
        ])
        report = self.text("timing.0")
        self.assertRegex(report, r"\A\n\*{12} PROCESS      0 \(     0\) \*{12}\n"
                                 r"\*\* TIMING OVERHEAD     0\.[1-9]\d{9}E\+0\d SECONDS \*\n\n")
        self.assertIn(
            "\nStats for thread 0:\n"
            "                 On  Called Recurse   Wallclock          max          min     UTR Overhead \n"
            '  "open"          y       0    -       0.000000     0.000000     0.000000         0.000000 \n'
            '    "init"        -       1    -       7.000000     7.000000     7.000000         0.000000 \n'
            '    "many"        - 1.2e+08    -       1.000000 ', report)

    def test_a_single_file_is_replaced(self):
        for namelist in ("profile_global_stats = T", "profile_global_stats = F"):
            self.play("init nl; print; print", f"profile_single_file = T, profile_outpe_num = -1, {namelist}")
            self.assertEqual(re.findall(r"\*+ (GLOBAL|PROCESS)", self.text("timing_all")),
                             ["GLOBAL", "PROCESS"] if namelist.endswith("T") else ["PROCESS"])

    def test_a_report_that_cannot_be_written_goes_to_standard_error(self):
        result = self.play("init nl; count a; print 'no/such'")
        self.assertIn('\n"a" ', result.stderr)
        self.assertIn("cannot write no/such_stats: No such file", result.stderr)


CLEAN = "&prof_inparm\n profile_barrier = .true.\n profile_detail_limit = 12\n/\n"


@needs_fortran
class Namelist(perfmod_files.Case):
    def read(self, text):
        """Returns the two settings of CLEAN, and the messages."""
        result = self.play("init nl 1", text if isinstance(text, bytes) else text.encode())
        logged = dict(re.findall(r"^ \(t_initf\) .{6}profile_(\w+)= +(\S+)$", result.stdout, re.MULTILINE))
        self.assertEqual(len(logged), 12)
        return (logged["barrier"], logged["detail_limit"]), result.stderr

    def test_as_people_type_it(self):
        for text in (
            CLEAN, CLEAN.upper(), CLEAN.rstrip(), CLEAN.replace("/", ""), "\ufeff" + CLEAN,
            CLEAN.replace("\n", "\r\n"), CLEAN.replace("\n", "\r"), CLEAN.replace(" ", "\t"),
            CLEAN.replace(" ", "\u00a0"), CLEAN.replace(".true.", "True"), CLEAN.replace(".true.", "'yes'"),
            CLEAN.replace("= 12", "=\n +12, ! isn't 3 / 4\n # profile_barrier = F"),
            "$prof_inparm profile_barrier=T;profile_detail_limit=12 $end",
            "&a x=1/ & prof_inparm profile_barrier=.t.,profile_detail_limit=12/",
            f"Jo's case: see &prof_inparm\n!&prof_inparm\n&other path = '/a/&b'\n list = 1, 2,\n 3\n&end\n{CLEAN}",
        ):
            with self.subTest(text):
                self.assertEqual(self.read(text), (("T", "12"), ""))

    def test_a_mistake_is_named_and_the_rest_holds(self):
        for wrong, message in (
            ("profile_detail_limit = 1.5", '"profile_detail_limit" in line 3 of nl: "1.5" is not a whole number'),
            ("profile_detail_limit = 1,200", '"1 200" is not a whole number'),
            ("profile_detail_limit = 99999999999", "is not a whole number"),
            ("profile_detail_limit =", '"" is not a whole number'),
            ("profile_detail = 12", "&prof_inparm has no such setting"),
            ("profile_detail_limit: 12", '"profile_detail_limit: 12" in line 3 of nl: it is not of the form'),
            ("profile_single_file = full", '"full" is not .true. or .false.'),
            ("profile_timer = 7", "a clock from 1 to 6"),
            ("papi_ctr1_str = 'PAPI_TOT_CYC'", "it is not between &papi_inparm and its /"),
            ("/ profile_detail_limit = 12", "it is not between &prof_inparm and its /"),
            ("/ &prof_inparm profile_detail_limit = 12", "only the first group &prof_inparm is read"),
        ):
            with self.subTest(wrong):
                settings, messages = self.read(CLEAN.replace("profile_detail_limit = 12", wrong))
                self.assertEqual((settings, messages.count("\n")), (("T", "1"), 1))
                self.assertIn(message, messages)

    def test_other_files(self):
        self.assertEqual(self.read(""), (("F", "1"), ""))
        self.assertEqual(self.play("init missing").stderr, "")
        self.assertIn("Is a directory", self.play("init .").stderr)
        self.assertIn("UTF-16", self.read(CLEAN.encode("utf-16"))[1])
        self.assertIn("not between &prof_inparm", self.read(CLEAN.replace("inparm", "inparam"))[1])

    def test_the_log_says_why_the_defaults_hold(self):
        self.assertIn("There is no such file", self.play("init missing 1").stdout)
        self.assertIn("It gave no setting", self.play("init nl 1", b"").stdout)
        self.assertNotIn("defaults", self.play("init nl 1", CLEAN.encode()).stdout)

    def test_an_event_that_does_not_exist_is_named(self):
        text = b"&papi_inparm papi_ctr2_str = 'NO_SUCH' /\n&prof_inparm profile_papi_enable = T /"
        self.assertRegex(self.play("init nl", text).stderr, 'no event "NO_SUCH"|built without PAPI')


@needs_fortran
class Driver(perfmod_files.Case):
    step = "start CPL:RUN_LOOP; start CPL:CLOCK_ADVANCE; stop CPL:CLOCK_ADVANCE; start CPL:ATM_RUN; stop CPL:ATM_RUN;" \
           "stop CPL:RUN_LOOP;"
    calls = f"init nl; {5 * step} finalize"
    times = b"&seq_timemgr_inparm calendar = 'NO_LEAP' ocn_cpl_dt = 3600 atm_cpl_dt = 1800 wav_cpl_dt = 0 /\n"

    def test_steps_and_components_need_no_setting(self):
        for namelist, suffix in ((b"", ""), (b"&prof_inparm profile_add_detail = T /", "_00")):
            self.play(self.calls, self.times + namelist)
            summary = self.summary()
            self.assertEqual(summary["steps"]["count"], 5)
            self.assertEqual(summary["throughput"]["step_length_us"], 1800e6)
            self.assertEqual([component["name"] for component in summary["components"]], ["CPL:ATM_RUN" + suffix])
            self.assertEqual(harness.findings(summary, "setting"), [])

    def test_steps_are_counted_when_the_drivers_timers_are_left_out(self):
        for option, kept in (({"TICKTREE_DEPTH": "1"}, ["CPL:RUN_LOOP"]),
                             ({"TICKTREE_EXCLUDE": "*advance, *:run_loop"}, ["CPL:ATM_RUN"])):
            self.play(self.calls.replace("finalize", "print"), self.times, env=option)
            self.assertEqual(self.counts(), [(name, 5) for name in kept])
            self.assertEqual((self.summary()["steps"]["count"], harness.findings(self.summary(), "setting")), (5, []))

    def test_the_users_options_come_first(self):
        self.play(self.calls, self.times, env={"TICKTREE_STEP_LENGTH": "1h", "TICKTREE_COMPONENTS": "CPL:RUN_LOOP"})
        self.assertEqual(self.summary()["throughput"]["step_length_us"], 3600e6)
        self.assertEqual([component["name"] for component in self.summary()["components"]], ["CPL:RUN_LOOP"])

    def test_no_length_is_guessed(self):
        self.play(self.calls, self.times, env={"TICKTREE_STEP": "CPL:ATM_RUN"})
        self.assertNotIn("throughput", self.summary())
        result = self.play(self.calls, self.times.replace(b"1800", b"30min"))
        self.assertIn('"30min" is not a whole number', result.stderr)
        self.assertNotIn("throughput", self.summary())

    def test_another_model_hears_nothing_of_them(self):
        self.play("init nl; count a; print; finalize", self.times)
        self.assertEqual(harness.findings(self.summary(), "setting"), [])


if __name__ == "__main__":
    harness.main()
