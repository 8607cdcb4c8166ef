"""The kernel's own count of time without a core reaches the findings."""

import os
import unittest

import harness
from harness import findings, program


@unittest.skipUnless(os.path.exists("/proc/self/schedstat"), "the kernel keeps no such count")
class Starved(harness.Case):
    def test_a_program_that_shares_its_core_is_starved(self):
        self.execute(program("shares_a_core"), "spin")
        summary = self.summary()
        (finding,) = findings(summary, "starved")
        self.assertGreater(finding["stake"], summary["whole"]["wall_ns"]["max"] / 4)

    def test_a_program_that_sleeps_is_not(self):
        self.execute(program("shares_a_core"), "sleep")
        self.assertEqual(findings(self.summary(), "starved"), [])


if __name__ == "__main__":
    harness.main()
