"""The perf_mod drop-in on several ranks: the statistics, who writes what, barriers and components."""

import re

import harness
import perfmod_files


class Ranks(perfmod_files.Case):
    player = "perfmod_ranks"

    def test_statistics_are_over_the_ranks_that_finished_a_call(self):
        result = self.play("init_world nl 1; add all 1 2 0; add all 2 5 1; add all 1 1 2; add last 1 3 2;"
                           "add mixed 1 4 1; start mixed 0 0 0; barrier sync; print; stop mixed 0 0 0",
                           "profile_barrier = T, profile_typo = 1", ranks=3)
        rows = self.rows()
        self.assertEqual(rows["all"], ("-", 3, 3, 4, 8, 5, (1, 0), 1, (2, 0)))
        self.assertEqual(rows["last"], ("-", 1, 1, 1, 3, 3, (2, 0), 3, (2, 0)))
        self.assertEqual(rows["mixed"], ("y", 1, 1, 1, 4, 4, (1, 0), 4, (1, 0)))
        self.assertEqual(self.files(), ["timing_stats"])
        self.assertEqual((result.stdout.count("profile_barrier="), result.stderr.count("profile_typo")), (1, 1))
        self.assertEqual(harness.regions_by_path(self.summary())["sync > MPI_Barrier"]["calls"], 2)

    def test_who_writes_a_report(self):
        self.play("init nl; barrier none; print; print_some some 2 2; print_some all -1 0; print_from from 1",
                  "profile_outpe_num = 1, profile_global_stats = F", ranks=3)
        self.assertEqual(self.files(), ["all.0", "all.1", "all.2", "from.1", "some.0", "some.2", "timing.0"])
        self.assertIn(" PROCESS      2 (     2) ", self.text("some.2"))
        self.assertNotIn("MPI_Barrier", self.text("timing/summary.txt"))

    def test_a_single_file_is_in_rank_order(self):
        self.play("init_world nl; print; print", "profile_single_file = T, profile_outpe_num = -1", ranks=3)
        self.assertEqual(re.findall(r"\*+ (?:GLOBAL STATISTICS \(|PROCESS) +(\d)", self.text("timing_all")),
                         ["3", "0", "1", "2"])

    def test_components_come_from_all_ranks(self):
        runs = "".join(f"start CPL:{name}_RUN 0 0 {rank}; work '' 0 0.002; stop CPL:{name}_RUN 0 0 {rank};"
                       for rank, name in enumerate(("ATM", "OCN")))
        step = f"start CPL:CLOCK_ADVANCE; stop CPL:CLOCK_ADVANCE; {runs}"
        self.play(f"init_world nl; {4 * step} print; finalize", b"&seq_timemgr_inparm atm_cpl_dt = 600 /", ranks=2)
        summary = self.summary()
        self.assertEqual([(each["name"], each["ranks"]) for each in summary["components"]],
                         [("CPL:ATM_RUN", 1), ("CPL:OCN_RUN", 1)])
        self.assertEqual(summary["throughput"]["step_length_us"], 600e6)
        self.assertEqual(harness.findings(summary, "setting"), [])


if __name__ == "__main__":
    harness.main()
