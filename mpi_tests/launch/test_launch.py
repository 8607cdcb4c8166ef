"""`ticktree run` under mpiexec."""

import shutil

from harness import COMMAND, Case, main, program

RANKS = program("launch_ranks")
TITLE = "ticktree summary of "


class Ranks(Case):
    def launch(self, *arguments):
        shutil.rmtree(self.folder / "timing", ignore_errors=True)
        return self.execute(COMMAND, "run", *arguments, ranks=2)

    def assert_measured_once(self, result):
        summary = self.summary()
        self.assertEqual((summary["run"]["ranks"], summary["run"]["missing_ranks"]), (2, []))
        self.assertEqual(sum(row["calls"] for row in summary["regions"] if row["name"].startswith("MPI_Barrier")), 10)
        self.assertEqual(result.stderr.count(TITLE), 1, result.stderr)
        self.assertNotIn("ticktree:", result.stderr)
        self.assertEqual([path for path in (self.folder / "timing").iterdir() if path.is_dir()], [])

    def test_the_closing_lines_and_the_hot_spots(self):
        result = self.launch(RANKS, 500)
        self.assert_measured_once(result)
        self.assertRegex(result.stderr, r"\nLedger .* useful work, .* waiting")
        self.assertRegex(result.stderr, r"\nTop call +\d+% of the run in MPI_Barrier")
        self.assertRegex(result.stderr, r"\nHot spots +\d+% of the work in convection")
        spots = self.summary()["whole"]["hot_spots"]
        self.assertEqual((spots[0]["function"], spots[0]["max_rank"]), ("convection", 1))
        self.assertAlmostEqual(spots[0]["ns"], spots[0]["max"] / 2, delta=20e6)
        self.assertLess(sum(spot["ns"] for spot in spots[2:]), 40e6, "waiting in MPI is no hot spot")
        self.assertEqual(self.ticktree("report", "timing").stdout, self.text("timing/summary.txt"))
        self.assertTrue((self.folder / "timing/summary.html").exists())

    def test_in_a_script_the_program_is_the_one_that_starts_mpi(self):
        tool = program("launch_plain")
        self.assert_measured_once(self.launch("sh", "-c", f"'{tool}'; '{RANKS}' 0; '{tool}'; date"))

    def test_a_program_that_links_the_wrappers_counts_each_call_once(self):
        self.assert_measured_once(self.launch(program("launch_ranks_wrapped"), 0))

    def test_without_call_sites(self):
        self.launch("--no-sites", RANKS, 0)
        self.assertIn("MPI_Barrier", [row["name"] for row in self.summary()["regions"]])

    def test_without_the_mpi_wrappers_ranks_still_merge(self):
        result = self.launch("--no-mpi", RANKS, 0)
        self.assertEqual(result.stderr.count(TITLE), 1, result.stderr)
        self.assertEqual(self.summary()["whole"]["ranks"], 2)
        self.assertNotIn("mpi_ns", self.summary()["whole"])

    def test_ranks_without_mpi_merge(self):
        self.assertEqual(self.launch(program("launch_plain")).stderr.count(TITLE), 1)
        self.assertEqual(self.summary()["whole"]["ranks"], 2)

    def test_another_mpi_that_is_loaded_later_is_named_once(self):
        result = self.launch(RANKS, 0, program("libmpi_ibm.so.3"))
        self.assertEqual(result.stderr.count("libmpi_ibm.so.3, and this ticktree was built for"), 1, result.stderr)


main()
