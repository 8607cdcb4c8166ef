"""ticktree-io beside the MPI wrappers."""

import os

import harness


class Files(harness.Case):
    def test_mpi_io_counts_once_and_its_own_files_not_at_all(self):
        self.execute(harness.program("mpi_files"), ranks=2)
        summary = self.summary()
        files = {os.path.basename(file["name"]): (file["bytes_written"], file["ranks"]) for file in summary["files"]}
        self.assertEqual(files, {"shared": (600000, 2), "own0": (100000, 1), "own1": (100000, 1)})
        regions = harness.regions_by_path(summary)
        self.assertEqual([path for path in regions if "> (file" in path], [])
        self.assertEqual(regions["(file write)"]["bytes"], 200000)
        whole = summary["whole"]
        in_calls = sum(region["io_ns"]["mean"] for region in regions.values())
        self.assertAlmostEqual(whole["io_ns"]["mean"], in_calls, delta=20)
        self.assertAlmostEqual(sum(whole["ledger"].values()), 1)


if __name__ == "__main__":
    harness.main()
