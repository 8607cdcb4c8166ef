"""Programs that use signals, threads and processes in their own ways end as they would without ticktree."""

import signal

from harness import Case, main, program, regions_by_path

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
        self.execute(HOSTS, "exit_with_signals_blocked")
        self.assertEqual(self.summary()["findings"], [])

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
