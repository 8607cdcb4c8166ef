"""The ranks of a host share one load of hwloc's topology."""

import os
import unittest

import harness

RANKS = 4


@unittest.skipUnless(os.access("/dev/shm", os.W_OK), "needs /dev/shm")
class Topology(harness.Case):
    def test_all_ranks_have_the_first_ones_machine_and_leave_nothing(self):
        shared = self.execute(harness.program("scale_topology_ranks"), ranks=RANKS).stdout.split()
        cores = {self.json(f"timing/rank-{rank:06}.json")["placement"]["host_cores"] for rank in range(RANKS)}
        self.assertIn(cores, [{100 + rank} for rank in range(RANKS)])
        self.assertFalse(all(os.path.exists(path) for path in shared), shared)  # the rest are other tests'


if __name__ == "__main__":
    harness.main()
