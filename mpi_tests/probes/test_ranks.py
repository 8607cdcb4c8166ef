"""Counters and placement over real ranks."""

import os
import sys

import harness

sys.path.insert(0, str(harness.SOURCE / "tests" / "probes"))
import counting  # noqa: E402


class Ranks(counting.Case):
    def test_ranks_that_differ_and_share_a_core(self):
        self.execute("taskset", "-c", min(os.sched_getaffinity(0)), harness.program("probes_ranks"), ranks=2,
                     env={**self.papi, "TICKTREE_COUNTERS": counting.FAULTS})
        counters = harness.regions_by_path(self.summary())["touch"]["counters"]
        self.assert_faults(counters[counting.FAULTS]["total"], 3000)
        self.assertEqual((counters[counting.FAULTS]["ranks"], counters["perf::TASK-CLOCK"]["ranks"]), (2, 1))
        self.assertEqual(len(harness.findings(self.summary(), "shared-core")), 1)


harness.main()
