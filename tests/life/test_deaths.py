"""Programs without MPI that die, or run out of memory."""

import re
import signal

from harness import Case, findings, main, program, regions_by_path, wait_until

SCENARIOS = program("life_scenarios")
SAFETY = program("life_handler_safety")
RANK_FILE = "timing/rank-000000.json"


class Deaths(Case):
    def assert_written(self, ending):
        """Returns the rank file."""
        rank = self.json(RANK_FILE)
        self.assertEqual(rank["ending"], ending)
        rows = [row for thread in rank["threads"] for row in thread["rows"]]
        states = {rank["regions"][row["region"]]["name"]: (row["calls"], row.get("open", 0)) for row in rows}
        self.assertEqual(states, {"done": (1, 0), "run": (0, 1), "stuck": (0, 1)})
        return rank

    def start_hanging(self, scenario="hang", **options):
        process = self.start(SCENARIOS, scenario, **options)
        self.addCleanup(process.stderr.close)
        self.addCleanup(process.stdout.close)
        self.assertEqual(process.stdout.readline(), "ready\n")
        return process

    def test_a_signal_writes_the_files_and_keeps_its_status(self):
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGXCPU, signal.SIGBUS, signal.SIGFPE, signal.SIGILL):
            process = self.start_hanging(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
            process.send_signal(number)
            self.assertEqual(process.wait(30), -number)
            self.assertEqual(self.assert_written("signal")["signal"], number)
            self.assertIn(f"written at {number.name}", self.text("timing/rank-000000.txt"))

    def test_every_deadly_signal_writes_the_files_without_heap_or_locks(self):
        spared = {signal.SIGKILL, signal.SIGSTOP, signal.SIGTSTP, signal.SIGTTIN, signal.SIGTTOU, signal.SIGCONT,
                  signal.SIGCHLD, signal.SIGURG, signal.SIGWINCH}
        # As a rank, it claims its folder and moves the last run aside only in the handler.
        rank = {"PMI_RANK": "0", "PMI_SIZE": "2", "TICKTREE_CPU": "on", "TICKTREE_MEMORY": "on"}
        for number in sorted(signal.valid_signals() - spared):
            self.execute(SAFETY, int(number), status=-number, env=rank if number == signal.SIGSEGV else {})
            self.assertEqual(self.json(RANK_FILE)["signal"], number)
        self.execute(SAFETY, int(signal.SIGTERM), status=-signal.SIGTERM, env={"TICKTREE_SAMPLE": "on"})
        self.assertNotEqual(self.json(RANK_FILE)["sampling"]["lines"], [])
        result = self.execute(SAFETY, int(signal.SIGUSR1), status=-signal.SIGUSR1, env={"TICKTREE_DIR": "/dev/null/x"})
        self.assertIn("Not a directory", result.stderr)
        self.assertIn("written at SIGUSR1", result.stderr)

    def test_faults(self):
        for scenario, number in [
            ("segfault", signal.SIGSEGV),
            ("call_abort", signal.SIGABRT),
            ("overflow_on_thread", signal.SIGSEGV),
            ("corrupt_heap", signal.SIGABRT),
            ("free_twice", signal.SIGABRT),
        ]:
            self.execute(SCENARIOS, scenario, status=-number, timeout=30)
            self.assertEqual(self.assert_written("signal")["signal"], number)
            (self.folder / RANK_FILE).unlink()

    def test_a_signal_that_strikes_inside_malloc(self):
        for _ in range(10):  # the lock is held about half of the time
            process = self.start_hanging("hang_in_malloc")
            process.terminate()
            self.finish(process, status=-signal.SIGTERM, timeout=30)
            self.assertEqual(self.assert_written("signal")["signal"], signal.SIGTERM)

    def test_an_earlier_runs_summary_does_not_pass_for_this_ones(self):
        self.execute(SCENARIOS, "plain")
        self.execute(SCENARIOS, "segfault", status=-signal.SIGSEGV)
        self.assertEqual(list(self.folder.glob("timing/summary.*")), [])

    def test_a_second_fault_in_the_handler_keeps_the_first_signal(self):
        self.execute(SCENARIOS, "corrupt_tables", status=-signal.SIGABRT, timeout=8)

    def test_the_programs_own_handler_is_called_each_time(self):
        process = self.start_hanging("own_handler")
        process.terminate()
        self.assertEqual(process.stdout.readline(), "ready\n")
        self.assert_written("signal")
        process.terminate()
        self.assertEqual(process.wait(30), 42)
        self.assertEqual(findings(self.summary(), "incomplete"), [])

    def test_the_programs_own_fault_handler_is_called(self):
        self.execute(SCENARIOS, "own_fault_handler", status=100 + signal.SIGSEGV)
        self.assert_written("signal")

    def test_an_ignored_signal_stays_ignored(self):
        self.execute(SCENARIOS, "ignore_hangup")
        self.assertEqual(self.json(RANK_FILE)["ending"], "exit")

    def test_handlers_can_be_switched_off(self):
        self.execute(SCENARIOS, "segfault", env={"TICKTREE_SIGNALS": "off"}, status=-signal.SIGSEGV)
        self.assertFalse((self.folder / RANK_FILE).exists())

    def test_snapshots_go_on_while_the_program_hangs(self):
        process = self.start_hanging(env={"TICKTREE_SNAPSHOT": "0.05"})
        seen = set()

        def has_seen_three():
            if (self.folder / RANK_FILE).exists():
                seen.add(self.json(RANK_FILE)["elapsed_ns"])
            return len(seen) == 3

        wait_until(has_seen_three, "three snapshots")
        process.kill()
        process.wait()
        self.assert_written("snapshot")

    def test_strict_mode_aborts_at_the_first_mistake(self):
        result = self.execute(SCENARIOS, "many_mistakes", env={"TICKTREE_STRICT": "1"}, status=-signal.SIGABRT)
        self.assertEqual(result.stdout, "")
        self.assertIn("a stop without a start: sa", result.stderr)
        self.execute(SCENARIOS, "plain", env={"TICKTREE_STRICT": "1"})

    def test_out_of_memory_nothing_recorded_is_lost(self):
        result = self.execute(SCENARIOS, "run_out_of_memory")
        status, recorded, outer = map(int, re.search(r"status (\d) after (\d+), outer (\d)", result.stderr).groups())
        self.assertEqual((status, outer), (4, 0))
        self.assertEqual(result.stderr.count("lack of memory"), 1)
        regions = regions_by_path(self.summary())
        self.assertEqual(len(regions), recorded + 2)
        self.assertEqual(findings(self.summary(), "unbalanced"), [])


main()
