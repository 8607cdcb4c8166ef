"""Programs that use signals, threads and processes in their own ways end as they would without ticktree."""

import resource
import signal

from harness import Case, findings, main, program, regions_by_path

HOSTS = program("life_hosts")


class Hosts(Case):
    def assert_dies(self, host, number):
        self.execute(HOSTS, host, status=-number, timeout=10)
        self.assertEqual(self.json("timing/rank-000000.json")["signal"], number)

    def test_a_handler_that_signal_put_back_still_terminates(self):
        self.assert_dies("restore_then_terminate", signal.SIGTERM)

    def test_a_handler_that_signal_put_back_still_ends_a_fault(self):
        self.assert_dies("restore_then_fault", signal.SIGSEGV)

    def test_a_later_handler_passes_a_fault_on(self):
        self.assert_dies("pass_fault_on", signal.SIGSEGV)

    def test_exit_in_a_handler_writes_as_a_handler_must(self):
        # The usual way of writing calls malloc, whose lock the interrupted code may hold.
        for host in ("exit_in_earlier_handler", "exit_in_later_handler"):
            self.execute(HOSTS, host, status=signal.SIGTERM, env={"TICKTREE_DIR": host})
            self.assertEqual(self.json(f"{host}/rank-000000.json")["ending"], "signal")

    def test_blocked_signals_are_no_sign_of_a_handler(self):
        for host in ("exit_with_signals_blocked", "exit_with_handled_signal_blocked"):
            self.execute(HOSTS, host)
            self.assertEqual(self.summary()["findings"], [])

    def test_a_signal_that_the_program_uses_writes_nothing(self):
        self.execute(HOSTS, "use_signals")

    def test_a_file_that_has_the_number_of_standard_error_is_the_programs_alone(self):
        for redirection in ("", "2>&-"):
            self.execute("sh", "-c", f"exec '{HOSTS}' reuse_standard_error {redirection}")
            self.assertEqual(self.text("data"), "DATA")
            self.assertEqual(len(findings(self.summary(), "unbalanced")), 1)

    def test_with_no_memory_left_the_status_and_the_summary_stay(self):
        for settings, mebibytes in (({}, 300), ({"CHECKPOINT": "1"}, 300), ({"MANY_REGIONS": "1"}, 700)):
            limit = (mebibytes << 20, mebibytes << 20)
            self.execute(HOSTS, "exhaust_memory", status=5, env=settings,
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, limit))
            self.assertEqual(regions_by_path(self.summary())["work"]["calls"], 300)
            self.assertIn("work", self.text("timing/summary.txt"))  # which is written last

    def test_the_programs_small_signal_stack_is_not_overrun(self):
        self.execute(HOSTS, "abort_on_small_stack", status=-signal.SIGABRT)

    def test_a_message_that_nobody_reads_does_not_end_the_program(self):
        self.assertEqual(self.execute(HOSTS, "lose_reader_of_errors").stdout, "still buffered\n")

    def test_snapshots_do_not_keep_the_process_alive(self):
        self.execute(HOSTS, "end_initial_thread", env={"TICKTREE_SNAPSHOT": "1h"}, timeout=10)
        self.assertEqual(list(regions_by_path(self.summary())), ["work"])

    def test_every_thread_of_a_team_exits(self):
        status = self.execute(HOSTS, "exit_on_every_thread", status=None).returncode
        if status == 77:
            self.skipTest("needs OpenMP")
        self.assertEqual(status, 3)
        self.assertEqual(list(regions_by_path(self.summary())), ["run"])

    def test_a_child_from_before_the_first_call_has_its_own_folder(self):
        self.execute(HOSTS, "fork_before_first_call")
        self.assertEqual(list(regions_by_path(self.summary())), ["parent"])
        (folder,) = self.folder.glob("timing/process-*")
        self.assertEqual(list(regions_by_path(self.summary(folder))), ["child"])

    def test_workers_reach_the_fast_path_without_the_initial_thread(self):
        self.execute(HOSTS, "record_on_worker_only")


main()
