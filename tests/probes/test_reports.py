"""Derived columns, layouts and placement findings, from made rank files; and ticktree info."""

import csv
import json

import harness
import synthetic

PLACEMENT_KINDS = {"shared-core", "numa-span", "slow-node"}


def placed(cores, busy_threads=1, full=False, numa_nodes=1):
    """On a host of 4 cores with 2 hardware threads each."""
    return {"busy_threads": busy_threads, "cpus": 2 * len(cores), "numa_nodes": numa_nodes, "host_cpus": 8,
            "host_cores": 4, "host_numa_nodes": 2, "host_packages": 2, "cores": cores,
            "full_cores": cores if full else []}


class Reports(synthetic.Case):
    def write_ranks(self, placements, times=None, readings=None):
        """Two ranks to a host."""
        for rank, placement in enumerate(placements):
            profile = synthetic.profile([{"work": times[rank] if times else 2000}], rank, len(placements))
            profile["placement"] = placement
            if readings:
                profile["threads"][0]["rows"][0]["readings"] = readings[rank]
            self.write_json(f"timing/rank-{rank:06}.json", profile)

    def findings(self, *arguments, **options):
        self.write_ranks(*arguments, **options)
        found = json.loads(self.report("--format", "json"))["findings"]
        return {finding["kind"]: finding["text"] for finding in found if finding["kind"] in PLACEMENT_KINDS}

    def test_derived_columns(self):
        counts = {"PAPI_TOT_INS": 3 * 10**9, "PAPI_TOT_CYC": 2 * 10**9, "PAPI_DP_OPS": 64 * 10**7,
                  "PAPI_LD_INS": 3 * 10**8, "PAPI_SR_INS": 10**8, "PAPI_L1_DCM": 10**8, "PAPI_L2_DCM": 5 * 10**7,
                  "PAPI_L3_TCM": 2 * 10**7}
        without_cycles = {event: count for event, count in counts.items() if event != "PAPI_TOT_CYC"}
        self.write_ranks([{}, {}], readings=[counts, without_cycles])
        text = self.report()
        tables = {table.split("  ")[0]: table for table in text.split("\n\n")}
        self.assertEqual(self.row(tables["From the counters"], "work"),
                         ["1.50", "640", "800M", "1.28G", "0.50", "25%", "50%", "40%"])
        self.assertEqual(self.row(tables["PAPI_TOT_CYC"], "work")[:3], ["2.00G", "1.00G", "1"])
        self.assertLessEqual(max(map(len, text.splitlines())), 120)

    def test_counts_that_one_rank_multiplexed_are_estimates(self):
        self.write_ranks([{}, {}], readings=[{"PAPI_TOT_INS": 30, "PAPI_TOT_CYC": 20, "PAPI_DP_OPS": 1},
                                             {"PAPI_TOT_INS": 30, "PAPI_TOT_CYC": 20}])
        self.assertNotIn("estimate", self.report() + self.report("--format", "csv"))
        self.write_json("timing/rank-000001.json", self.json("timing/rank-000001.json") | {"counters_estimated": 1})
        self.assertRegex(self.report(), r"(?s)From the counters \(estimates\).*\nPAPI_TOT_INS \(estimates\) ")
        self.assertRegex(self.report(), r"\nPAPI_DP_OPS +total")
        for options, marks in ([], ["1"]), (["--per-rank"], ["0", "1"]):
            rows = csv.DictReader(self.report("--format", "csv", *options).splitlines())
            self.assertEqual([row["counters_estimated"] for row in rows if row["name"] == "work"], marks)

    def test_good_placements_have_no_finding(self):
        self.assertEqual(self.findings([placed([0]), placed([2])]), {})
        self.assertEqual(self.findings([placed([0, 1], 4, full=True), placed([2, 3], 4, full=True)]), {})

    def test_shared_cores(self):
        for placements, saying in [
                ([placed([0], 2, full=True)] * 2, "different ranks are bound to the same 1 core"),
                ([placed([0], 2, full=True), placed([1], 2, full=True)], "4 busy threads are confined to 2 of 4"),
                ([placed([0, 1, 2, 3], 8, full=True)] * 2, "16 busy threads of 2 ranks share the host's 4 cores")]:
            text = self.findings(placements)["shared-core"]
            self.assertIn(saying, text)
            self.assertIn("costs up to 1.00 s", text)

    def test_a_rank_across_numa_nodes(self):
        text = self.findings([placed([1, 2], 2, numa_nodes=2), placed([3])])["numa-span"]
        self.assertRegex(text, "node0, 1 of 2 ranks .* --bind-to numa")

    def test_a_slow_node_but_not_one_slow_rank(self):
        placements = [placed([0]), placed([2])] * 3
        text = self.findings(placements, times=[1000, 1010, 1300, 1320, 990, 1000])["slow-node"]
        self.assertRegex(text, r"node1, every rank \(2-3\) .* 1.31 s")
        self.assertEqual(self.findings(placements, times=[1000, 1010, 1000, 1900, 990, 1000]), {})

    def test_a_large_job_takes_few_lines(self):
        self.write_ranks([placed([0]), placed([2])] * 100, times=[1000] * 77 + [1100] + [1000] * 122)
        self.assertRegex(self.report(), r"Layout +node0 and 99 more, each: 2 ranks, 2 busy threads on 2 of 4 cores "
                                        r"[^:]*100 hosts; the slowest rank is 77, on node38\n")

    def test_info(self):
        text = self.ticktree("info", env={"TICKTREE_CLOCK": "Monotonic"}).stdout
        for pattern in (r"with +.*jansson", r"Clock\n  monotonic +1000.0 million", r"TICKTREE_CLOCK +Monotonic \(set\)",
                        r"TICKTREE_DIR +timing \(default\)", r"\n  ipc +(works|unavailable)"):
            self.assertRegex(text, pattern)
        self.assertLessEqual(max(map(len, text.splitlines())), 120)
        self.assertEqual(list(self.folder.iterdir()), [])


harness.main()
