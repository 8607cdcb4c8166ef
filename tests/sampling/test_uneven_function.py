"""Which function the finding on imbalance names, from rank files with chosen times."""

from harness import findings, main
from synthetic import MS, Case, profile


class UnevenFunction(Case):
    def finding(self, slow_rank_functions):
        """Rank 2 of 4 takes 3 s in "physics", and the others 1 s, of which radiation has 0.8 s."""
        for rank in range(4):
            functions = slow_rank_functions if rank == 2 else {"radiation": 800, "convection": 200}
            document = profile([{"physics": 3000 if rank == 2 else 1000}], rank, 4)
            lines = [
                {"region": 0, "function": name, "object": "model", "file": "a.f90", "line": 7, "ns": time * MS}
                for name, time in functions.items()
            ]
            document["sampling"] = {"lines": [{**line, "samples": line["ns"] // (4 * MS)} for line in lines]}
            self.write_json(f"timing/rank-{rank:06}.json", document)
        self.report("timing", "--format", "json", "-o", "merged.json")
        return findings(self.json("merged.json"), "imbalance")[0]["text"]

    def test_the_one_with_the_excess_and_not_the_largest(self):
        self.assertIn(
            "the difference is in convection (a.f90:7): 2.20 s of CPU time on rank 2, against a mean of 700 ms.",
            self.finding({"radiation": 800, "convection": 2200}),
        )

    def test_one_that_no_other_rank_calls(self):
        text = self.finding({"radiation": 800, "convection": 200, "sea_ice": 2000})
        self.assertIn("in sea_ice (a.f90:7): 2.00 s of CPU time on rank 2, against a mean of 500 ms.", text)

    def test_none_if_the_excess_is_spread_out_or_is_no_cpu_time(self):
        spread_out = {"radiation": 1500, "convection": 900, "sea_ice": 600}
        for functions in (spread_out, {"radiation": 850, "convection": 200}):
            self.assertNotIn("Most of the difference", self.finding(functions))


main()
