"""CPU time from the thread's own clock, beside the kernel's, on a core that several copies share."""

import os

from harness import Case, main, program, regions_by_path

COPIES = 3
MARGIN = 0.15  # wide, since a test machine may do anything; wall time would be 200% off


class CpuTime(Case):
    def test_it_is_the_kernels_also_for_threads_that_sleep_or_share_a_core(self):
        core = {min(os.sched_getaffinity(0))}
        copies = [self.start(program("cpu_truth"), env={"TICKTREE_DIR": f"copy{copy}"},
                             preexec_fn=lambda: os.sched_setaffinity(0, core)) for copy in range(COPIES)]
        for copy, process in enumerate(copies):
            truth = dict(line.split() for line in self.finish(process).stdout.splitlines())
            regions = regions_by_path(self.summary(f"copy{copy}"))
            cpu = {path: row["user_ns"]["mean"] + row["system_ns"]["mean"] for path, row in regions.items()}
            for name, nanoseconds in truth.items():
                self.assertAlmostEqual(cpu[name] / int(nanoseconds), 1, delta=MARGIN, msg=name)
            self.assertLess(cpu["parent > asleep"], 2 * cpu["parent > awake"])
            self.assertLess(cpu["parent > awake"], 2 * cpu["parent > asleep"])
            system = {path: row["system_ns"]["mean"] for path, row in regions.items()}
            self.assertGreaterEqual(system["napping > kernel"], system["napping"] / 2)
            parent = regions["parent"]
            self.assertLess(parent["self_ns"]["mean"], MARGIN * parent["wall_ns"]["mean"])


if __name__ == "__main__":
    main()
