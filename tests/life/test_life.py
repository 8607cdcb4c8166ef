"""Life cycle, settings and output of programs without MPI, on the real clock."""

import resource
import shutil
import time
import unittest

from harness import COMMAND, Case, findings, main, program, regions_by_path

SCENARIOS = program("life_scenarios")


class Life(Case):
    def calls(self, folder="timing"):
        return {path: region["calls"] for path, region in regions_by_path(self.summary(folder)).items()}

    def test_no_set_up_is_needed_and_nothing_is_said(self):
        for clock in ("auto", "monotonic"):
            began = time.monotonic_ns()
            result = self.execute(SCENARIOS, "plain", env={"TICKTREE_CLOCK": clock})
            whole_run = time.monotonic_ns() - began
            self.assertEqual(result.stdout + result.stderr, "")
            names = sorted(path.name for path in (self.folder / "timing").iterdir())
            self.assertEqual(names, ["rank-000000.json", "rank-000000.txt", "summary.json", "summary.txt"])
            work = regions_by_path(self.summary())["run > work"]
            self.assertEqual(work["calls"], 2)
            self.assertTrue(3e6 <= work["wall_ns"]["max"] < whole_run, work)
            self.assertRegex(self.text("timing/rank-000000.txt"), r"(?m)^work\.sum +2 +2 ")
            shutil.rmtree(self.folder / "timing")

    def test_recording_goes_on_after_finalize(self):
        self.assertEqual(self.execute(SCENARIOS, "finalize_twice").stdout, "0\n0\n")
        self.assertEqual(self.calls(), {"early": 1, "late": 1})

    def test_the_programs_exit_handlers_are_timed(self):
        self.execute(SCENARIOS, "time_in_atexit")
        self.assertEqual(self.calls(), {"main": 1, "handler": 1})

    def test_results_stay_in_the_first_folder(self):
        (self.folder / "elsewhere").mkdir()
        self.execute(SCENARIOS, "change_folder", env={"TICKTREE_DIR": " deep/er "})
        self.assertEqual(self.calls("deep/er"), {"before": 1, "after": 1})
        self.assertEqual(list((self.folder / "elsewhere").iterdir()), [])

    def test_a_child_never_overwrites_the_results(self):
        self.assertEqual(self.execute(SCENARIOS, "fork_child").stdout, "0\n")
        self.assertEqual(self.calls(), {"parent": 2})

    @unittest.skipUnless(program("plugin_host").exists(), "needs shared libraries")
    def test_a_library_that_is_loaded_and_unloaded(self):
        result = self.execute(program("plugin_host"), program("libplugin.so"))
        self.assertEqual(result.stderr, "")
        self.assertEqual(self.calls(), {"plugin": 2})

    @unittest.skipUnless(program("every_call_cxx").exists(), "needs a C++ compiler")
    def test_every_call_from_cxx(self):
        self.assertRegex(self.execute(program("every_call_cxx")).stdout, r"^\d+\.\d+\.\d+ 1 0.25 no error")
        self.assertEqual(self.calls(), {"handle": 2, "added": 1, "scope": 2, "scope > inner scope": 2})

    def test_one_define_compiles_the_calls_out(self):
        self.assertTrue(self.execute(program("every_call_off")).stdout.startswith("off 0 0.00"))
        self.assertFalse((self.folder / "timing").exists())

    def test_the_programs_floating_point_traps_stay_quiet_and_set(self):
        self.execute(SCENARIOS, "floating_point_traps")
        self.assertEqual(self.calls(), {"nothing": 1})

    def test_odd_names_give_valid_files(self):
        self.execute(SCENARIOS, "odd_names")
        names = [region["name"] for region in self.summary()["regions"]]
        self.assertEqual(names[:5], [" blanks ", '"quotes\\"', "a,b;c", "new\nline", "%s%n%d"])
        self.assertEqual(names[5:], ["海洋", "bad \\xff\\xfe", "bad \\xfe", "trailing 12", "\x1b[31m"])
        self.assertEqual(len(self.json("timing/rank-000000.json")["regions"]), 10)
        self.assertIn("stray %n\\xff", findings(self.summary(), "unbalanced")[0]["text"])
        for name in ("summary.txt", "rank-000000.txt"):
            text = self.text(f"timing/{name}")
            self.assertNotIn("\x1b", text)
            table = text[text.index("Region ") :].splitlines()[:11]
            self.assertEqual(len({len(line) + 2 * line.count("海") for line in table}), 1, table)


class Settings(Case):
    def test_a_mistake_gets_one_message_with_the_nearest_right_thing(self):
        settings = {"TICKTREE_SNAPSHTO": "1", "TICKTREE_CPU": "ture", "TICKTREE_ROOT": "/opt"}
        lines = sorted(self.execute(SCENARIOS, "plain", env=settings).stderr.splitlines())
        self.assertEqual(len(lines), 2, lines)
        self.assertIn("did you mean true?", lines[0])
        self.assertIn("did you mean TICKTREE_SNAPSHOT?", lines[1])
        self.assertNotIn("user_ns", self.summary()["regions"][0])

    def test_a_switch_as_typed(self):
        self.execute(SCENARIOS, "plain", env={"TICKTREE_CPU": " TRUE\r"})
        self.assertIn("user_ns", self.summary()["regions"][0])

    def test_switched_off_nothing_is_written(self):
        self.assertEqual(self.execute(SCENARIOS, "many_mistakes", env={"TICKTREE_ENABLE": "0"}).stderr, "")
        self.assertFalse((self.folder / "timing").exists())

    def test_mistakes_take_a_few_lines_in_all(self):
        self.assertEqual(len(self.execute(SCENARIOS, "many_mistakes").stderr.splitlines()), 4)
        self.assertEqual(len(findings(self.summary(), "unbalanced")), 20)


class Output(Case):
    def assert_results_on_stderr(self, result, cause):
        self.assertEqual(result.stdout.split()[0], "7", "TICKTREE_ERROR_OUTPUT")
        self.assertEqual(result.stderr.count(cause), 1, result.stderr)
        self.assertRegex(result.stderr, r"(?m)^late +1 ")

    def test_an_unwritable_folder(self):
        (self.folder / "file").touch()
        result = self.execute(SCENARIOS, "finalize_twice", env={"TICKTREE_DIR": "file/timing"})
        self.assert_results_on_stderr(result, "Not a directory")

    def test_a_full_disk_leaves_earlier_files_whole(self):
        self.execute(SCENARIOS, "plain")
        before = {path.name: path.read_bytes() for path in (self.folder / "timing").iterdir()}
        # With no room even for its claim, a run moves nothing.
        for room, place in ((0, "timing"), (100, "timing/earlier/000001")):
            result = self.execute(
                SCENARIOS, "finalize_twice", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
            )
            self.assert_results_on_stderr(result, "File too large")
            self.assertEqual({path.name: path.read_bytes() for path in (self.folder / place).iterdir()}, before)

    @unittest.skipUnless(shutil.which("localedef"), "needs localedef")
    def test_a_decimal_comma_changes_no_number(self):
        made = self.execute("localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./comma", status=None)
        if made.returncode != 0:
            self.skipTest("needs the sources of the locales")
        result = self.execute(SCENARIOS, "comma_locale", env={"LOCPATH": str(self.folder), "LC_ALL": "comma"})
        self.assertEqual(result.stdout, "1,5\n")
        self.assertNotRegex(self.text("timing/summary.txt") + self.text("timing/rank-000000.txt"), r"\d,\d+ [mun]?s")
        if COMMAND.exists():
            self.assertEqual(self.ticktree("report", "timing").stdout, self.text("timing/summary.txt"))


main()
