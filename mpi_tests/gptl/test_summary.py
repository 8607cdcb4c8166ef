"""timing.summary, and the GPTL drop-in beside the MPI wrappers."""

import unittest

import harness

UNEVEN_TABLE = """
name      ncalls nranks mean_time   std_dev   wallmax (rank  thread)   wallmin (rank  thread)
kernel         4      3     4.000     3.606     8.000 (     1     1)     1.000 (     0     0)
precise        3      3 20000.001     0.000 20000.001 (     0     0) 20000.001 (     0     0)
open    NOT PRINTED: timer is currently ON for 3 threads
worker         1      2     0.250     0.354     0.500 (     1     1)     0.000 (     2     0)

NOTE: only finished calls are shown; worker is currently ON for 1 threads
"""


class Summary(harness.Case):
    def test_uneven_ranks_and_a_pending_wildcard_receive(self):
        self.execute(harness.program("gptl_ranks"), "uneven", ranks=4, env={"TICKTREE_CLOCK": "monotonic"})
        lines = self.text("timing.summary").splitlines()
        self.assertEqual(lines[1:3], ["Total ranks in communicator=4", "nthreads on rank 0=1"])
        self.assertEqual(lines[8:], UNEVEN_TABLE.splitlines())
        summary = self.summary()
        self.assertEqual(summary["run"]["ranks"], 4)
        self.assertEqual(harness.regions_by_path(summary)["kernel"]["calls"], 4)

    def test_many_names_two_communicators_and_failures(self):
        result = self.execute(harness.program("gptl_ranks"), "awkward", ranks=3)
        self.assertEqual(result.stderr.count("GPTL error:"), 2)
        self.assertIn("cannot write no such folder/summary: No such file", result.stderr)
        self.assertIn("Total ranks in communicator=2\n", result.stderr)
        head, table = self.text("all").split("\n\n")
        self.assertIn("\nWARNING: ", head)
        self.assertIn("Total ranks in communicator=3\n", head)
        lines = table.splitlines()
        self.assertEqual([line.split()[0] for line in lines[1:]], [f"n{i}" for i in range(20001)])
        self.assertEqual(lines[0], "name     ncalls nranks mean_time   std_dev   wallmax (rank  )   wallmin (rank  )")
        self.assertEqual(lines[-1], "n20000        1      1     1.000     0.000     1.000 (     1)     1.000 (     1)")

    @unittest.skipUnless(harness.program("gptl_ranks_wrapped").exists(), "built without the MPI wrappers")
    def test_wrapped_calls_are_timers_with_bytes_whatever_their_sites(self):
        self.execute(harness.program("gptl_ranks_wrapped"), "communicating", ranks=2, env={"TICKTREE_SITES": "on"})
        self.assertIn("MPI_Bcast in ", self.text("timing/rank-000001.json"))
        report = self.text("timing.000001")
        self.assertIn(" %_of_exch   selfOH parentOH AVG_MPI_BYTES\n", report)
        self.assertRegex(report,
                         r"\n  exchange +1 .* 100\.00 .*\d       -      \n    MPI_Bcast +2 .*\d    1\.000e\+03 \n")
        self.assertRegex(report, r"\n\* MPI_Barrier +2 .*\d       -      \n")
        self.assertRegex(self.text("timing.summary"), r"\nMPI_Bcast +4 +2 ")
        self.assertRegex(self.text("procsiz.000001"), r"^Begin exchange RSS grew to ")

    @unittest.skipUnless(harness.program("gptl_ranks_fortran").exists(), "built without MPI for Fortran")
    def test_fortran_communicators(self):
        self.execute(harness.program("gptl_ranks_fortran"), ranks=2)
        self.assertRegex(self.text("timing.summary"), r"\nmeet        2      2 ")
        self.assertEqual(self.text("named"), self.text("timing.summary"))


harness.main()
