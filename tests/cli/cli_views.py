"""The views of ticktree report, and what a terminal adds."""

import re

import harness
import synthetic

MAIN = {"init": 100, "init > halo": 20, "run": 900, "run > dynamics": (300, 10), "run > dynamics > halo": (80, 40),
        "run > physics": (500, 10), "run > physics > cloud": (400, 10), "run > log": (4, 10), "run > io": (6, 2)}
WORKER = {"run > physics > cloud": (350, 10), "run > physics > rain": (50, 10)}
LIGHT = {**MAIN, "run > physics": (300, 10), "run > physics > cloud": (200, 10)}


class Views(synthetic.Case):
    def setUp(self):
        super().setUp()
        self.write_run([MAIN, WORKER], LIGHT)

    def names(self, *options):
        """The first column of the last table, with its indents."""
        table = self.report(*options).split("\n\n")[-1].splitlines()[1:-1]
        return [re.match(r" *\S+(?: \S+)*", line).group() for line in table]

    def test_sorting_keeps_the_tree(self):
        self.assertEqual(self.names("--sort", "time"),
                         ["run", "  physics", "    cloud", "    rain", "  dynamics", "    halo", "  io", "  log",
                          "init", "  halo"])
        self.assertEqual(self.names("--sort", " Name ", "--subtree", "run")[1:4], ["  dynamics", "    halo", "  io"])
        for key, first in (("self", "cloud"), ("max", "run"), ("imbalance", "physics"), ("calls", "halo"),
                           ("order", "init")):
            self.assertEqual(self.names("--flat", "--sort", key)[0], first, key)

    def test_flat_adds_up_a_names_paths(self):
        text = self.report("--flat")
        self.assertEqual(self.row(text, "halo"), ["82", "10%", "100 ms", "100 ms", "2", "<= 100 ms"])
        self.assertEqual(self.row(text, "rain"), ["10", "2.5%", "25.0 ms", "25.0 ms", "1", "50.0 ms"])

    def test_flat_counts_a_name_under_itself_once(self):
        self.write_run({"a": 100, "a > b": 60, "a > b > a": 50}, folder="nested")
        self.assertEqual(self.row(self.report("nested", "--flat"), "a"), ["2", "90%", "90.0 ms", "100 ms", "2"])

    def test_what_is_cut_shows_as_a_remainder(self):
        self.assertEqual(self.names("--depth", "1"), ["init", "  (1 other region)", "run", "  (7 other regions)"])
        self.assertEqual(self.row(self.report("--depth", "1"), "(7 other regions)"), ["71%", "710 ms"])
        for amount in ("1%", "10ms", "0.01 s"):
            self.assertEqual(self.row(self.report("--threshold", amount), "(2 other regions)"), ["1.0%", "10.0 ms"])
        self.assertEqual(self.row(self.report("--flat", "--threshold", "6%"), "(3 other names)"), ["3.5%", "35.0 ms"])
        self.assertEqual(self.names("--threshold", "1h"), ["(10 other regions)"])

    def step_lines(self, **figures):
        self.write_run({"run": (200, 20)}, folder="stepped", steps=20)
        self.report("stepped", "-o", "stepped.json")
        summary = self.json("stepped.json")
        slowest = {"step": 7, "duration": figures.pop("slowest"), "region": 0, "rank": 0, "excess": 1}
        summary["steps"].update(figures, slowest=[slowest])
        self.write_json("stepped.json", summary)
        return [line for line in self.report("stepped.json").splitlines() if line.startswith(("Steps ", "Slowest "))]

    def test_the_step_lines_say_only_what_stands_out(self):
        usual = "Steps       20, typically 10.0 ms (80% between 10.0 ms and 10.0 ms)"
        self.assertEqual(self.step_lines(drift=-300, slowest=10_100_000), [usual])
        self.assertEqual(self.step_lines(drift=-2_000_000, mean=7_000_000, slowest=30_000_000),
                         [usual + "; mean 7.00 ms; drift -20%",
                          "Slowest     step 7 took 30.0 ms; run grew most in it, on rank 0"])

    def test_subtree(self):
        for spelling in ("physics", "run > physics", "RUN/Physics "):
            self.assertEqual(self.names("--subtree", spelling), ["run > physics", "  cloud", "  rain"])
        self.assertEqual(self.names("--subtree", "halo"), ["init > halo", "run > dynamics > halo"])
        self.assertEqual(self.names("--subtree", "dynamics", "--flat"), ["dynamics", "halo"])
        self.assert_refused("report", "--subtree", "phisics", saying="did you mean 'physics'?")
        self.assert_refused("report", "--subtree", "init/cloud", saying="no region 'init/cloud'")

    def test_names_as_models_spell_them(self):
        self.write_run({"ALL     [MAIN]": 9, "ALL     [MAIN] > I/O": 2, "all": 1}, folder="other")
        self.assertEqual(self.names("other", "--subtree", "all"), ["all"])
        self.assertIn("I/O", self.report("other", "--subtree", "all[main]"))
        self.assertIn("2.00 ms", self.report("other", "--spread", "all/i/o"))

    def test_one_rank_or_thread(self):
        text = self.report("--rank", "1")
        self.assertIn("rank 1 on node0", text)
        self.assertEqual(self.row(text, "cloud"), ["10", "20%", "200 ms", "200 ms"])
        self.assertNotIn("rain", text)
        self.assertEqual(self.names("--rank", "0", "--thread", "1"), ["run", "  physics", "    cloud", "    rain"])
        self.assertEqual(self.row(self.report("--thread", "1", "--depth", "2"), "(2 other regions)")[1], "400 ms")
        self.assertEqual(self.row(self.report("--thread", "0"), "cloud")[:3], ["20", "30%", "300 ms"])
        self.assert_refused("report", "--rank", "2", saying="the last of this run is 1")
        self.assert_refused("report", "--rank", "1", "--thread", "1", saying="no thread 1")

    def test_an_earlier_runs_rank_is_not_shown(self):
        self.write_run({"later": 1}, run="run-2", written_at=2)
        self.assertIn("no rank 1", self.ticktree("report", "--rank", "1", status=2).stderr)

    def test_spread(self):
        text = self.report("--spread", "cloud")
        self.assertEqual(self.row(text, "0"), ["node0", "10", "400 ms", "400 ms", "+33.3%"])
        self.report("-o", "alone.json")
        self.assertEqual(self.row(self.report("alone.json", "--spread", "cloud"), "1"), ["node0", "200 ms", "-33.3%"])

    def test_spread_over_many_ranks(self):
        self.write_run(*[{"work": 200 if rank == 57 else 100 + rank / 100} for rank in range(100)], folder="many")
        histogram, slowest, fastest = self.report("many", "--spread", "work").split("\n\n")[1:]
        self.assertEqual([line.split()[-1] for line in histogram.splitlines()[1:]], ["99"] + ["0"] * 8 + ["1"])
        self.assertEqual(slowest.splitlines()[1].split()[:2], ["57", "node28"])
        self.assertEqual(fastest.splitlines()[-1].split()[0], "0")

    def test_bars_and_colour_only_on_a_terminal(self):
        plain = self.report()
        self.assertTrue(plain.isascii() and "\033" not in plain and "#" not in plain)
        coloured = self.on_terminal("report")
        self.assertIn("\033[", coloured)
        self.assertIn("\u2588" * 9 + " ", coloured)
        self.assertEqual(self.on_terminal("report", NO_COLOR="1"), re.sub(r"\033\[[\d;]+m", "", coloured))
        self.assertIn("#" * 9 + " ", self.on_terminal("report", LC_ALL="C"))
        self.assertEqual(self.on_terminal("report", TERM="dumb"), plain)
        self.on_terminal("report", "-o", "saved.txt")
        self.assertEqual(self.text("saved.txt"), plain)


class Usage(synthetic.Case):
    def test_help_and_the_manuals_name_each_option(self):
        self.assertRegex(self.ticktree("--version").stdout, r"^ticktree \d+\.\d+\.\d+\n$")
        self.assertEqual(self.ticktree(status=2).stderr, self.ticktree("--help").stdout)
        man_page = (harness.SOURCE / "docs/ticktree.1.in").read_text(encoding="utf-8").replace("\\-", "-")
        manual = "".join((harness.SOURCE / "docs" / page).read_text(encoding="utf-8")
                         for page in ("command.md", "gating-performance.md"))
        for command in ("report", "compare", "scaling"):
            text = self.ticktree(command, "--help").stdout
            self.assertIn("Examples:", text)
            self.assertEqual(self.ticktree("help", command).stdout, text)
            for option in re.findall(r"^  (?:-\w, )?(--[\w-]+)", text, re.MULTILINE):
                self.assertIn(option, man_page)
                self.assertIn(option, manual)

    def test_mistakes_are_named(self):
        for arguments, saying in (
            (["reprot"], "did you mean 'report'?"),
            (["."], "did you mean 'ticktree report .'?"),
            (["report", "--treshold", "1%"], "did you mean --threshold?"),
            (["report", "-x"], "no option -x"),
            (["report", "--depth"], "--depth needs a value"),
            (["report", "--depth", "0"], "a whole number from 1"),
            (["report", "--rank", "9" * 30], "a whole number from 0"),
            (["report", "--threshold", "2"], "such as 0.5%, or a time"),
            (["report", "--threshold", "nan%"], "not 'nan%'"),
            (["report", "--format", "%s"], "text, json, csv, html, folded, hatchet or perfetto, not '%s'"),
            (["report", "--flat", "--format", "json"], "--flat does not go with the format json"),
            (["report", "--flat", "--depth", "2"], "--depth does not go with --flat"),
            (["report", "--spread", "a", "--rank", "0"], "--rank does not go with --spread"),
            (["report", "a", "b"], "one folder or file"),
        ):
            self.assert_refused(*arguments, saying=saying)


if __name__ == "__main__":
    harness.main()
