"""Counters through real PAPI, on the kernel's software events."""

import resource

import counting
import harness
from counting import FAULTS, TOUCH, WORKLOAD


class Counters(counting.Case):
    def count(self, events, *steps, env=None, **options):
        env = {**self.papi, "TICKTREE_COUNTERS": events, **(env or {})}
        return self.execute(WORKLOAD, *steps, env=env, **options)

    def test_threads_are_counted_apart_and_summed(self):
        self.count(" Perf::page-faults;\r\nperf::TASK-CLOCK,,perf::PAGE-FAULTS", *TOUCH, "touching-threads=3")
        counts = self.counts("touch")
        self.assertEqual(sorted(counts), [FAULTS, "perf::TASK-CLOCK"])
        self.assert_faults(counts[FAULTS], 4000)
        self.assertGreater(counts["perf::TASK-CLOCK"], 0)
        self.assertRegex(self.text("timing/rank-000000.txt"), rf"touch\.sum +{counts[FAULTS]} ")
        self.assertEqual(self.complaints(), "")

    def test_software_events_count_even_where_papi_does_not_know_the_processor(self):
        self.papi = {}
        self.test_threads_are_counted_apart_and_summed()
        self.test_threads_that_end_leave_no_descriptors()

    def test_threads_that_end_leave_no_descriptors(self):
        self.count(FAULTS, "touch=1", *["touching-threads=2"] * 40,
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32)))
        self.assertEqual(self.complaints(), "")
        self.assertGreaterEqual(self.counts("touch")[FAULTS], 80)

    def test_a_bad_event_is_absent_and_the_others_go_on(self):
        self.count(f"NO_SUCH_EVENT,{FAULTS},{'x' * 200}", *TOUCH)
        self.assertEqual(list(self.counts("touch")), [FAULTS])
        self.assertRegex(self.complaints(), "NO_SUCH_EVENT .* papi_avail")
        self.assertIn("127 bytes", self.complaints())

    def test_a_denied_event(self):
        event = "perf::CONTEXT-SWITCHES:k=1"
        launcher = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"]
        if self.execute(*launcher, "true", status=None).returncode != 0:
            launcher = []
        self.execute(*launcher, WORKLOAD, *TOUCH, env={**self.papi, "TICKTREE_COUNTERS": f"{event},{FAULTS}"})
        if event in self.counts("touch"):
            self.skipTest("this kernel denies nothing")
        self.assertIn("perf_event_paranoid", self.complaints())
        self.assert_faults(self.counts("touch")[FAULTS], 1000)

    def test_an_event_added_inside_a_region(self):
        self.count(FAULTS, "start=all", "touch=500", "counters=perf::TASK-CLOCK", *TOUCH, "stop=all")
        self.assertEqual(list(self.counts("all")), [FAULTS])
        self.assertTrue(1500 <= self.counts("all")[FAULTS] < 2000)
        self.assertIn("perf::TASK-CLOCK", self.counts("all > touch"))

    def test_multiplexing(self):
        self.count(f"{FAULTS},perf::TASK-CLOCK", *TOUCH, env={"TICKTREE_MULTIPLEX": "on"})
        self.assert_faults(self.counts("touch")[FAULTS], 1000)
        self.assertEqual(self.json("timing/rank-000000.json")["counters_estimated"], 1)
        self.assertEqual(harness.regions_by_path(self.summary())["touch"]["counters"][FAULTS]["estimated"], 1)
        self.assertIn("Counters (estimates)", self.text("timing/rank-000000.txt"))
        self.count(FAULTS, *TOUCH)
        for name in "rank-000000.json", "rank-000000.txt", "summary.json":
            self.assertNotIn("estimate", self.text(f"timing/{name}"))

    def test_the_program_starts_papi_second(self):
        result = self.count(FAULTS, *TOUCH, "papi=start", *TOUCH, "papi=stop")
        self.assert_faults(int(result.stdout), 1000)
        self.assert_faults(self.counts("touch")[FAULTS], 2000)

    def test_the_program_starts_papi_first(self):
        result = self.count(FAULTS, "papi=start", *TOUCH, "papi=stop")
        self.assertGreaterEqual(int(result.stdout), 1000)
        self.assertEqual(self.counts("touch"), {})
        self.assertIn("counting with PAPI itself", self.complaints())

    def test_the_program_shuts_papi_down(self):
        # PAPI 7.0.0 crashes by itself when it loads a processor's preset events a second time.
        no_presets = {"PAPI_CSV_EVENT_FILE": "/dev/null"}
        for restart, env in ([], {}), (["papi=start"], no_presets):
            steps = ["start=all", "papi=shutdown", *restart, *TOUCH, "touching-threads=2", "stop=all"]
            self.count(FAULTS, *steps, env=env)
            self.assertEqual((self.counts("all"), self.counts("all > touch")), ({}, {}))
            self.assertIn("PAPI_shutdown", self.complaints())

    def test_an_unknown_processor_leads_to_the_events_that_work(self):
        if not self.papi:
            self.skipTest("PAPI knows this processor")
        self.execute(WORKLOAD, *TOUCH, env={"TICKTREE_COUNTERS": "ipc"})
        self.assertRegex(self.complaints(), f"PAPI_TOT_INS .* know this processor.*{FAULTS}")

    def test_a_software_event_that_the_kernel_refuses(self):
        if not self.papi:
            self.skipTest("PAPI knows this processor")
        self.papi = {}
        events = f"{FAULTS},perf::MINOR-FAULTS,perf::MAJOR-FAULTS,perf::CPU-CLOCK,perf::TASK-CLOCK"
        self.count(events, *TOUCH, "touching-threads=1",
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (12, 12)))
        self.assertRegex(self.complaints(), "TASK-CLOCK .*Too many open files")

    def test_hardware_events(self):
        self.count("IPC", *TOUCH)
        if not self.counts("touch"):
            self.assertIn("PAPI_TOT_INS", self.complaints())
            self.skipTest("there are no hardware counters here")
        self.assertGreater(self.counts("touch")["PAPI_TOT_INS"], 1000)

    def test_info_tries_events(self):
        if not harness.COMMAND.exists():
            self.skipTest("the command was not built")
        text = self.ticktree("info", env={**self.papi, "TICKTREE_COUNTERS": f"{FAULTS} typo"}).stdout
        self.assertRegex(text, rf"as asked for +works: {FAULTS}\n +unavailable: typo: PAPI knows no such")


harness.main()
