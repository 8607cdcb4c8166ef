"""Memory and placement of real processes."""

import os
import resource

import harness

WORKLOAD = harness.program("probes_workload")
CPU = min(os.sched_getaffinity(0))


class Memory(harness.Case):
    def test_growth_of_a_region(self):
        self.execute(WORKLOAD, "start=grow", "touch=8000", "stop=grow", env={"TICKTREE_MEMORY": "1"})
        readings = self.json("timing/rank-000000.json")["threads"][0]["rows"][0]["readings"]
        for name in "resident_bytes", "virtual_bytes", "high_water_bytes":
            self.assertAlmostEqual(readings[name] / (8000 * resource.getpagesize()), 1, delta=0.25, msg=name)
        self.assertRegex(self.text("timing/summary.txt"), r"Change in memory +resident +virtual +high-water\ngrow ")


class Placement(harness.Case):
    def run_on_one_cpu(self, *steps, **options):
        self.execute("taskset", "-c", CPU, WORKLOAD, "start=run", *steps, "stop=run", **options)
        profile = self.json("timing/rank-000000.json")
        if not profile["placement"]:
            self.skipTest("this build has no hwloc")
        return profile

    def test_busy_threads_on_one_core(self):
        profile = self.run_on_one_cpu("busy-threads=4")
        self.assertEqual(profile["threads"][0]["binding"], str(CPU))
        [finding] = harness.findings(self.summary(), "shared-core")
        self.assertRegex(finding["text"], r"4 busy threads share 1 .*costs up to .*OMP_")

    def test_idle_helpers_are_no_fault(self):
        self.run_on_one_cpu("idle-threads=3", "busy-threads=1")
        self.assertEqual(harness.findings(self.summary(), "shared-core"), [])

    def test_a_large_synthetic_host(self):
        self.run_on_one_cpu(env={"HWLOC_SYNTHETIC": "package:2 numa:4 core:32 pu:2"})
        self.assertIn("on 1 of 256 cores (2 packages, 8 NUMA nodes, 512 hardware threads)",
                      self.text("timing/summary.txt"))
        self.assertIn(f"processor {CPU}, core {CPU // 2}, NUMA node {CPU // 64}, package {CPU // 256}; binding {CPU}",
                      self.text("timing/rank-000000.txt"))


harness.main()
