"""What tests of real PAPI share."""

import harness

WORKLOAD = harness.program("probes_workload")
FAULTS = "perf::PAGE-FAULTS"
TOUCH = ["start=touch", "touch=1000", "stop=touch"]


class Case(harness.Case):
    def setUp(self):
        super().setUp()
        for self.papi in {}, {"LD_PRELOAD": str(harness.program("probes_known_processor.so"))}:
            if self.execute(WORKLOAD, "papi=start", status=None, env=self.papi).returncode == 0:
                return
        self.skipTest("PAPI cannot count software events here")

    def counts(self, path):
        counters = harness.regions_by_path(self.summary())[path].get("counters", {})
        return {event: counter["total"] for event, counter in counters.items()}

    def complaints(self):
        return " ".join(finding["text"] for finding in harness.findings(self.summary(), "counter-unavailable"))

    def assert_faults(self, count, pages):
        """Code and stack that are new to a thread may add a few."""
        self.assertTrue(pages <= count <= pages + 100, f"{count} faults for {pages} pages")
