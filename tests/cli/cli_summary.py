"""The summary's lead, its labels, and what a terminal gets of it."""

import re

import harness
import synthetic

RULE = "==== The details follow"


def many_regions(kernels=300, name="kernel {}".format):
    """Kernel k takes k ms, but the last takes far more."""
    times = {("run", f"phase {k % 7}", name(k)): k if k < kernels else 100 * k for k in range(1, kernels + 1)}
    phases = {("run", f"phase {p}"): sum(time for path, time in times.items() if path[1] == f"phase {p}")
              for p in range(7)}
    return {"run": sum(phases.values()), **phases, **times}


def chain(*names, time=10):
    return {names[:length]: time for length in range(1, len(names) + 1)}


class Summary(synthetic.Case):
    def lead(self, *arguments):
        text = self.report(*arguments)
        lead = text[:text.index(RULE)]
        self.assertLess(lead.count("\n"), 80)
        self.assertTrue(text.endswith(self.report(*arguments, "--tree").split("\n\n")[-1]))
        return lead

    def labels(self, title="Top regions by self time"):
        table = self.report().split(title)[1].split("\n\n")[0]
        return [re.split(r"  +", line.strip())[0] for line in table.splitlines()[1:]]

    def test_a_short_summary_needs_no_lead(self):
        self.write_run({"run": 10, "run > step": 8})
        text = self.report()
        self.assertNotIn(RULE, text)
        self.assertTrue(text.endswith(self.report("--tree").split("\n\n")[-1]))
        self.assertEqual(self.on_terminal("report"), self.on_terminal("report", "--all"))

    def test_time_that_is_not_the_runs_is_marked_wherever_it_stands(self):
        document = synthetic.profile([{**many_regions(), "run > elsewhere": 0}])
        document["threads"][0]["rows"][-1].update(dict.fromkeys(("wall_ns", "self_ns", "handed_over_ns"), 2 * 10**11))
        self.write_json("timing/rank-000000.json", document)
        lead = self.lead()
        self.assertEqual(self.row(lead, "run > elsewhere"), ["200 s", "handed over"])
        self.assertEqual(self.row(lead, "elsewhere"), ["1", "200 s", "200 s", "handed over"])

    def test_mpi_calls_say_whose_mean_they_are_and_list_a_wait_once(self):
        for rank, times in enumerate(({"work": 90, "MPI_Test": 10, "MPI_Test > polling": 9}, {"work": 100})):
            document = {**synthetic.profile([times], rank, 2), "mpi_wrapped": 1}
            for region, kind in zip(document["regions"][1:], ("poll", "exchange")):
                region["mpi"] = kind
            self.write_json(f"timing/rank-{rank:06}.json", document)
        table = self.report().split("MPI calls")[1].split("\n\n")[0]
        self.assertEqual(self.row(table, "MPI_Test"), ["1", "1 of 2", "8.90 ms", "1.10 ms"])
        self.assertNotIn("polling", table)

    def test_the_lead_has_the_large_regions(self):
        self.write_run(many_regions(), many_regions())
        lead = self.lead()
        self.assertEqual(self.row(lead, "kernel 300")[:3], ["2", "40%", "30.0 s"])
        self.assertEqual(self.row(lead, "phase 6 > kernel 300")[0], "30.0 s")
        self.assertNotIn("kernel 17 ", lead)
        self.assertIn("Not shown: 299 regions below 749 ms, or 1.0% of the run", lead)

    def test_whatever_the_tree(self):
        deep = {tuple(f"level {n}" for n in range(depth + 1)): 200 - depth for depth in range(150)}
        even = {f"region {n}": 10 for n in range(90)}
        long_names = many_regions(60, lambda k: f"{k} " + "long name " * 40)
        for folder, times in (("deep", deep), ("even", even), ("long", long_names)):
            self.write_run(times, times, folder=folder)
            self.assertRegex(self.lead(folder), "(?s)Top regions.*Large regions.*Not shown: ")

    def test_whatever_the_findings_and_hosts(self):
        self.write_run(*[many_regions()] * 2)
        self.report("-o", "run.json")
        summary = self.json("run.json")
        summary["hosts"] = [{**summary["hosts"][0], "name": f"host{n}" * 9, "ranks": n + 1} for n in range(200)]
        for words in (5, 80, 2000):
            summary["findings"] = [{"kind": "drift", "region": None, "stake": 1, "text": "word " * words + f"end{n}."}
                                   for n in range(30)]
            self.write_json("run.json", summary)
            self.assertRegex(self.lead("run.json"), "(?s)  1. word.*under Further findings.*kernel 300")
            self.assertEqual(re.findall(r"end(\d+)\.", self.report("run.json")), [str(n) for n in range(30)])

    def test_a_terminal_gets_the_lead(self):
        self.write_run(many_regions())
        shown = self.on_terminal("report")
        self.assertLessEqual(shown.count("\n"), 80)
        self.assertIn("add --all", shown.splitlines()[-1])
        self.assertIn("kernel 17 ", self.on_terminal("report", "--all"))
        self.assertEqual(self.report("--all"), self.report())
        self.assert_refused("report", "--all", "--flat", saying="--flat does not go with --all")

    def test_no_two_labels_are_alike(self):
        self.write_run({**chain("setup", "a", "b", "sum", "call"), **chain("step", "a", "b", "sum", "call"),
                        **chain("output", "sum", "call"), **chain("call"), **chain("x  y"), **chain("x   y")})
        self.assertEqual(self.labels(), ["setup > ... > b > sum > call", "step > ... > b > sum > call",
                                         "output > sum > call", "call", "x y", "x y #2"])
        alike = ["same"] * 20
        self.write_run({**chain("first", *alike), **chain("second", *alike)})
        self.assertEqual(self.labels()[:2], ["same > same (region 20)", "same > same (region 41)"])

    def test_a_table_of_some_regions_says_where_they_are(self):
        self.write_run({**chain("setup", "solve", "sum"), **chain("step", "solve")})
        self.report("-o", "run.json")
        summary = self.json("run.json")
        for region in summary["regions"]:
            if region["parent"] is not None:
                region["user_ns"] = region["wall_ns"]
        self.write_json("run.json", summary)
        self.assertRegex(self.report("run.json"), r"CPU time.*\nsetup > solve  .*\n  sum  .*\nstep > solve  ")

    def test_padding_stays_out_of_labels_and_sentences(self):
        path = ("ALL" + " " * 300 + "[MAIN]", "DYNAMICS            [FORWARD_STEP]")
        self.write_run(chain(*path))
        self.write_run(chain(*path, time=100), folder="slow")
        self.assertEqual(self.labels(), ["DYNAMICS [FORWARD_STEP]", "ALL [MAIN]"])
        self.assertIn(path[1], self.report("--tree"))
        self.assertIn("ALL [MAIN] > DYNAMICS [FORWARD_STEP] is slower",
                      self.ticktree("compare", "timing", "slow", status=1).stdout)


if __name__ == "__main__":
    harness.main()
