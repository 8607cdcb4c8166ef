"""timer_t under the injected clock; cases.f90 has the calls."""

import re
import time

import harness

HEADING = """\
 /= Group                                              [s]     fraction
 |                                            ============ ============
"""

LAYOUT = f"""\
{HEADING}\
 |_ [Root] (running)                              0.071000        1.000
   |_ (own)                                         0.000900        0.013
   |_ solve                                         0.070100        0.987
     |_ (own)                                         0.023000        0.328
     |_ setup                                         0.002000        0.029
     |_ step  (3x)                                    0.045000        0.642
       |_ (own)                                         0.030000        0.667
       |_ mpi  (3x)                                     0.015000        0.333
     |_ tiny                                          0.000100        0.001
{HEADING}\
 |_ solve                                         0.070100        1.000
   |_ step  (3x)                                    0.045000        0.642
     |_ (own)                                         0.030000        0.667
     |_ mpi  (3x)                                     0.015000        0.333
   |_ (own)                                         0.023000        0.328
   |_ setup                                         0.002000        0.029
   |_ (below threshold)                             0.000100        0.001
{HEADING}\
 |_ solve                                         0.070100        1.000
   |_ (own)                                         0.023000        0.328
   |_ (below threshold)                             0.002100        0.030
   |_ step  (3x)                                    0.045000        0.642
     |_ (own)                                         0.030000        0.667
     |_ (below threshold)                             0.015000        0.333
"""


def rows(output):
    """(depth, label, microseconds) of each printed row but (own). A row that is out of line is missed."""
    found = re.findall(r"^ ( *)\|_ (.{40})  ([ \d.]{12}) ", output, re.MULTILINE)
    listed = [(len(indent) // 2, label.rstrip(), round(float(seconds) * 1e6)) for indent, label, seconds in found]
    return [row for row in listed if row[1] != "(own)"]


def shown(output):
    return {label: int(value) for label, value in re.findall(r"^(.+) = (-?\d+)$", output, re.MULTILINE)}


class TimerCase(harness.Case):
    def run_case(self, name, **options):
        return self.execute(harness.program("ftimings_cases"), name, **options)

    def regions(self):
        return harness.regions_by_path(self.summary())


class Timer(TimerCase):
    def test_layout_to_the_column(self):
        result = self.run_case("layout")
        self.assertEqual(result.stdout, LAYOUT)
        self.assertEqual(result.stderr, "")

    def test_entries_reach_ticktrees_own_files(self):
        self.run_case("layout")
        region = self.regions()["solve > step > mpi"]
        self.assertEqual((region["calls"], region["wall_ns"]["max"]), (3, 15_000_000))
        self.assertIn("setup", self.text("timing/rank-000000.txt"))

    def test_works_with_ticktree_switched_off(self):
        self.assertEqual(self.run_case("layout", env={"TICKTREE_ENABLE": "0"}).stdout, LAYOUT)
        self.assertFalse((self.folder / "timing").exists())

    def test_prints_on_a_unit_in_order(self):
        result = self.run_case("to_unit")
        self.assertEqual(self.text("table.txt"), f"before\n{HEADING} |_ {'a':40}      0.000005        1.000\nafter\n")
        self.assertEqual(result.stdout, "")
        self.assertIn("cannot write to unit", result.stderr)

    def test_queries(self):
        result = self.run_case("queries")
        expected = {"get": 15000, "get running": 0, "get missing": 0, "since": 10, "since root": 71010}
        expected |= {"since stopped": 0, "in all": 15010, "in solve": 15000, "since again": 11}
        self.assertEqual(shown(result.stdout), expected | {"disabled": 0, "enabled": 11})
        self.assertEqual(rows(result.stdout), [])
        for message in ('"mpi" is still running', 'no entry "Step" under "solve"', '"solve" is not running'):
            self.assertIn(message, result.stderr)

    def test_replace_drops_the_subtree_and_keeps_the_place(self):
        printed = rows(self.run_case("replacing").stdout)
        self.assertEqual(printed[1:], [(1, "a", 48), (2, "y", 16), (2, "x", 32), (1, "b", 8)])

    def test_mistakes_lose_nothing(self):
        result = self.run_case("mistakes")
        empty = (0, "[Root]", 0)
        tree = [(0, "[Root] (running)", 9), (1, "a  (3x)", 9), (2, "a  (3x)", 3), (2, "forgotten  (3x)", 6)]
        self.assertEqual(rows(result.stdout), [empty, *tree, empty])
        self.assertEqual(result.stderr.count('stop of "typo"'), 1)
        self.assertIn('stop of "[Root]"', result.stderr)
        said = " ".join(finding["text"] for finding in harness.findings(self.summary(), "unbalanced"))
        self.assertRegex(said, "typo.*3 times")
        self.assertIn("forgotten", said)

    def test_names_count_in_full_and_stay_in_their_column(self):
        result = self.run_case("names")
        stem = "long_" * 8
        expected = [(stem, 1), (stem[:34] + "  (2x)", 4), ("x" + "ä" * 39, 8), ("", 16), ("%s\\n", 32)]
        self.assertEqual([row[1:] for row in rows(result.stdout)[1:]], expected)
        self.assertEqual(shown(result.stdout), {"whole": 4, "cut": 1, "blank": 16})
        self.assertEqual(result.stderr, "")

    def test_copies_are_independent_and_reported_once(self):
        expected = {"original": 1, "original is freed": 1, "copy": 9, "copy, open": 6, "element": 9, "component": 9}
        self.assertEqual(shown(self.run_case("copies").stdout), expected | {"long after": 0})
        self.assertEqual((self.regions()["a"]["calls"], self.regions()["a"]["wall_ns"]["max"]), (3, 12000))

    def test_timers_that_overlap_count_each_second_once(self):
        result = self.run_case("two_timers")
        self.assertEqual(rows(result.stdout)[1:], [(1, "a  (3x)", 9), (1, "b  (3x)", 24), (1, "last", 16)])
        self.assertEqual(self.summary()["whole"]["wall_ns"]["max"], 61_000)
        microseconds = {path: region["wall_ns"]["max"] // 1000 for path, region in self.regions().items()}
        expected = {"a": 9, "a > b": 6, "a > b > c": 6, "b": 36, "b > c": 12, "b > b": 24}
        self.assertEqual(microseconds, expected | {"open at free": 0, "last": 16})
        (stray,) = harness.findings(self.summary(), "unbalanced")
        self.assertRegex(stray["text"], r"\ba\b.*3 times")

    def test_entries_nest_with_native_regions_and_outlast_a_native_reset(self):
        self.assertEqual(rows(self.run_case("beside_native").stdout), [(0, "entry", 7), (1, "paused", 4)])
        self.assertEqual(set(self.regions()), {"host", "host > entry", "host > entry > inner"})
        self.assertEqual(self.regions()["host > entry > inner"]["wall_ns"]["max"], 2000)

    def test_an_entry_inside_a_recursion_keeps_its_time(self):
        self.run_case("in_recursion")
        self_times = {path: region["self_ns"]["max"] for path, region in self.regions().items()}
        self.assertEqual(self_times, {"a": 3000, "a > b": 0, "a > b > entry": 60000})

    def test_a_timer_that_leaves_scope_is_freed_and_still_reported(self):
        self.run_case("scopes")
        self.assertEqual(set(self.regions()), {"local", "scopes", "scopes > local"})
        self.assertEqual(self.regions()["scopes > local"]["calls"], 499)
        self.assertLess(self.regions()["scopes"]["virtual_bytes"]["max"], 8 << 20)

    def test_memory_columns(self):
        result = self.run_case("memory")
        self.assertIn("fraction   alloc. RAM    alloc. VM\n", result.stdout)
        self.assertRegex(result.stdout, r"unmeasured .* 0\.00 +0\.00\n")
        self.assertRegex(result.stdout, r"\[Root\] .* [6-9]\d\.\d\d Mi +[6-9]\d\.\d\d Mi\n")
        self.assertRegex(result.stdout, r"grow \(running\) .* [6-9]\d\.\d\d Mi +[6-9]\d\.\d\d Mi\n")
        self.assertEqual(len(result.stderr.splitlines()), 1)
        self.assertIn("measure_max_allocated_memory is off", result.stderr)

    def test_many_siblings_and_a_depth_past_the_limit(self):
        result = self.run_case("sizes", env={"TICKTREE_ENABLE": "0"})
        self.assertEqual(shown(result.stdout), {"siblings": 30000, "deep": 5})
        self.assertEqual(result.stderr, "")

    def test_the_clocks_that_elpa_binds(self):
        before = time.time()
        microseconds, seconds = map(float, self.run_case("clocks").stdout.split())
        self.assertAlmostEqual(microseconds / 1e6, before, delta=120)
        self.assertTrue(0 < seconds < 120)


if __name__ == "__main__":
    harness.main()
