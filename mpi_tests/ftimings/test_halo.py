"""ftimings' entries share one tree with the MPI wrappers."""

import harness


class Halo(harness.Case):
    def test_the_barrier_lies_under_its_entry_and_no_time_counts_twice(self):
        result = self.execute(harness.program("ftimings_halo"), ranks=2)
        summary = self.summary()
        calls = {path: region["calls"] for path, region in harness.regions_by_path(summary).items()}
        self.assertEqual(calls, {"trial": 40, "trial > physics": 40, "halo": 40, "halo > MPI_Barrier": 40})
        self.assertEqual(summary["whole"]["wall_ns"]["max"], 600_000_000)
        self.assertRegex(result.stdout, r"\n   \|_ physics  \(20x\) +0\.200000 ")
        self.assertNotRegex(result.stdout, "MPI_Barrier|trial")


harness.main()
