"""-finstrument-functions under the injected clock; cases.c has the functions."""

import os
import platform
import unittest

import harness

needs_libdw = unittest.skipUnless("TT_HAS_LIBDW" in os.environ, "static functions have no names without libdw")


class Unoptimised(harness.Case):
    program = "functions_O0"

    def calls(self, case, **options):
        """Runs a case, which must be balanced, and gives the calls by path without "main > "."""
        result = self.execute(harness.program(self.program), case, **options)
        self.assertEqual(result.stderr, "")
        self.assertEqual(harness.findings(self.summary(), "unbalanced"), [])
        regions = harness.regions_by_path(self.summary())
        self.regions = {path.removeprefix("main > "): region for path, region in regions.items()}
        return {path: region["calls"] for path, region in self.regions.items() if path != "main"}

    def dropped(self):
        texts = [finding["text"] for finding in harness.findings(self.summary(), "overhead")]
        return " ".join(text for text in texts if "dropped" in text)

    def test_functions_nest_with_regions(self):
        calls = self.calls("names")
        self.assertEqual(calls["names > by hand > leaf"], 1)
        self.assertEqual(self.regions["names > sea::wave(int)"]["wall_ns"]["max"], 8)

    @needs_libdw
    def test_static_functions_have_names_and_namesakes_their_file(self):
        calls = self.calls("names")
        for path in ("only_here", "helper (cases.c)", "other_file > helper (namesake.c)"):
            self.assertIn(f"names > {path}", calls)

    @needs_libdw
    def test_fortran_names(self):
        calls = self.calls("names")
        if not any("ocean" in path for path in calls):
            self.skipTest("built without gfortran")
        for name in ("ocean::advect", "inner"):
            self.assertIn(f"names > run_ocean > ocean::step > {name}", calls)

    @needs_libdw
    def test_exclude_list_as_people_type_it(self):
        calls = self.calls("names", env={"TICKTREE_EXCLUDE": " NAMES, ,*ocean*\tother_* wave,inner;only_her\r\n"})
        self.assertEqual(set(calls),
                         {"helper (cases.c)", "helper (namesake.c)", "only_here", "by hand", "by hand > leaf"})

    def test_slow_recursion_is_counted_and_timed_once(self):
        self.assertEqual(self.calls("slow_recursion")["slow_recursion > descend"], 32767)
        self.assertEqual(self.regions["slow_recursion > descend"]["wall_ns"]["max"], 32767 * 5000)
        self.assertEqual(self.dropped(), "")

    def test_recursion_that_is_dropped_while_open_stays_balanced(self):
        calls = self.calls("tiny_recursion")
        self.assertLess(calls["tiny_recursion > descend"], 10100)
        self.assertEqual(self.regions["tiny_recursion > descend"]["wall_ns"]["max"], 32767)
        self.assertEqual(calls["tiny_recursion > leaf"], 1)
        self.assertIn("descend", self.dropped())

    def test_function_that_is_dropped_while_open_on_another_thread(self):
        calls = self.calls("dropping")
        self.assertTrue(10000 <= calls["hot_loop > tiny"] <= 40000)
        self.assertEqual(calls["hot_loop > leaf"], 120000)
        self.assertEqual((calls["wait_inside > tiny"], calls["wait_inside > leaf"]), (1, 1))
        self.assertIn("tiny", self.dropped())
        self.assertNotIn("leaf", self.dropped())

    def test_longjmp_leaves_functions(self):
        calls = {path.removeprefix("jumps_and_leaf > "): count for path, count in self.calls("jumps").items()}
        expected = {"jumps_and_leaf": 1, "jumps": 1, "jumps > middle": 4, "jumps > middle > jump": 4, "leaf": 1}
        if platform.machine() == "x86_64":
            expected["jumps > large_frame"] = 1
        self.assertEqual(calls, expected)

    @unittest.skipUnless("TT_IS_SHARED" in os.environ and platform.machine() == "x86_64", "jumps are not seen")
    def test_longjmp_ends_functions_at_once(self):
        self.assertEqual(self.calls("late_call")["late_call > by hand"], 1)
        self.assertLess(self.regions["late_call > middle"]["wall_ns"]["max"], 5000)

    def test_handler_on_another_stack(self):
        expected = {"signals": 1, "interrupted": 1, "interrupted > handler": 1, "interrupted > leaf": 1}
        self.assertEqual(self.calls("signals"), expected)

    def test_exit_leaves_functions(self):
        self.assertEqual(self.calls("quit"), {"quit": 1, "quit > leaf": 1})

    def test_switched_off(self):
        self.execute(harness.program(self.program), "jumps", env={"TICKTREE_ENABLE": "0"})
        self.assertFalse((self.folder / "timing").exists())


class Optimised(Unoptimised):
    program = "functions_O2"


class Exceptions(harness.Case):
    @unittest.skipUnless(harness.program("functions_throwing").exists(), "needs C++ and a shared ticktree")
    def test_functions_end_where_an_exception_leaves_them(self):
        self.execute(harness.program("functions_throwing"))
        times = {path: region["wall_ns"]["max"] for path, region in harness.regions_by_path(self.summary()).items()}
        scope = "attempt > solve > a name too long to lie inside its string, 1"
        expected = {"attempt": 333, "attempt > solve": 3, scope: 3, f"{scope} > check": 3, "attempt > by hand": 300}
        self.assertEqual(times, expected)
        self.assertEqual(harness.findings(self.summary(), "unbalanced"), [])


if __name__ == "__main__":
    harness.main()
