"""A Fortran program on the interface of 2001, with the real clock."""

import re

import harness


class Program(harness.Case):
    def test_default_columns_and_ticktrees_own_files(self):
        result = self.execute(harness.program("gpt_fortran"))
        report = self.text("timing.1000")
        self.assertRegex(report, r"\nCPU timer cost est\.: {7}[ \d.e+-]{8} usec per start/stop pair\n")
        self.assertIn("Name           Called    Usr       Sys       Usr+Sys   Wallclock Max       Min       ", report)
        calls, user, system, cpu, wall = map(float, re.search(r"\nwork (.*)", report)[1].split()[:5])
        self.assertEqual(calls, 1)
        self.assertAlmostEqual(user + system, cpu, delta=0.002)
        self.assertTrue(0.02 < cpu < wall + 0.02, report)
        self.assertEqual(harness.regions_by_path(self.summary())["work"]["calls"], 1)

        has_cycles = result.stdout.split() == ["cycles", "0"]
        self.assertEqual("TIMER OVERHEAD (cycles) = " in report, has_cycles)
        self.assertEqual("PAPI_TOT_CYC cannot be counted" in result.stderr, not has_cycles)


harness.main()
