"""The real reduction on SimGrid's ranks. Simulated time does not depend on the machine or its load."""

import unittest

import harness
import model
from simulation import SMPIRUN, simulate

MODULE = harness.program("scale_simulated_ranks.so")
RANKS_PER_HOST = 16


@unittest.skipUnless(SMPIRUN and MODULE.exists(), "needs SimGrid, and a build without sanitizers")
class SimulatedRanks(harness.Case):
    def check(self, ranks, **options):
        cost = simulate(MODULE, self.folder / str(ranks), ranks, RANKS_PER_HOST, **options)
        self.assertEqual(model.differences(self.summary(f"{ranks}/timing"), ranks), [])
        return cost

    def test_four_times_the_ranks_cost_two_more_rounds(self):
        small, large = (self.check(ranks, TICKTREE_RANK_FILES="none") for ranks in (64, 256))
        per_child = small["receives"] / (3 + 4)  # the rest of rank 0's group, and a round for each doubling
        self.assertEqual(large["receives"], (3 + 6) * per_child)
        self.assertLess(large["seconds"], 2 * small["seconds"])
        self.assertLess(large["memory"], 1.5 * small["memory"])  # it is mapped in large chunks
        self.assertLess(large["message"], 1.1 * small["message"])

        summary = self.summary("256/timing")
        self.assertEqual([host["name"] for host in summary["hosts"]], [f"node{host}" for host in range(16)])
        self.assertEqual([item["ranks"] for item in summary["bins"]], [4] * 64)
        self.assertEqual(summary["run"]["slowest_host"], "node15")

    def test_above_1024_ranks_telling_ranks_write_files_and_all_are_in_one(self):
        self.check(1025)
        self.assertEqual(model.ranks_with_files(self.folder / "1025/timing"), [0, model.IDLE_RANK, 1023])
        self.assertEqual([part["rank"] for part in self.json("1025/timing/ranks.json")["ranks"]], list(range(1025)))
        if harness.COMMAND.exists():
            merged = self.ticktree("report", "1025/timing/ranks.json", "-f", "json").stdout
            self.assertEqual(merged, self.text("1025/timing/summary.json").replace('"few_rank_files":1,', ""))


if __name__ == "__main__":
    harness.main()
