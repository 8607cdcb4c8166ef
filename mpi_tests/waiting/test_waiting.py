"""Known delays come out as waiting, through the wrappers, the reduction and the files."""

import json

import harness
from harness import findings, program, regions_by_path

RANKS = 4
TRUE_WAITING = 40 * 10_000_000 * (RANKS - 1) // RANKS


class Waiting(harness.Case):
    def run_model(self, *arguments):
        self.execute(program("late_rank"), *arguments, ranks=RANKS, env={"TICKTREE_COMM": "world"})
        summary = self.summary()
        if harness.COMMAND.exists():
            self.assertEqual(json.loads(self.ticktree("report", "timing", "--format", "json").stdout), summary)
            self.assertEqual(self.ticktree("report", "timing").stdout, self.text("timing/summary.txt"))
        return summary

    def check(self, late_rank, call, words):
        summary = self.run_model(late_rank, call)
        self.assertEqual(regions_by_path(summary)["halo"]["wait_ns"]["mean"], TRUE_WAITING)
        (finding,) = findings(summary, "imbalance")
        self.assertEqual(summary["regions"][finding["region"]]["name"], "physics")
        self.assertIn(words, finding["text"])

    def test_a_fixed_late_rank_in_a_reduction(self):
        self.check("fixed", "reduce", "in halo > MPI_Allreduce; rank 1 works")
        self.assertRegex(self.text("timing/summary.txt"), r"halo > MPI_Allreduce .* 300 ms +20\.0 ms +1 \(100%\)")

    def test_a_moving_late_rank_in_a_reduction(self):
        self.check("moving", "reduce", "the slow rank changes from step to step")

    def test_a_moving_late_rank_in_an_exchange(self):
        self.check("moving", "halo", "in halo > MPI_Sendrecv_replace")

    def test_no_late_rank(self):
        summary = self.run_model("none", "reduce")
        self.assertEqual(regions_by_path(summary)["halo"]["wait_ns"]["max"], 0)
        self.assertEqual(findings(summary, "imbalance"), [])


if __name__ == "__main__":
    harness.main()
