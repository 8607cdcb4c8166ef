"""MITgcm's rules and layout, in a model that only links ticktree-mitgcm."""

import time

import harness
from timer_blocks import Case, counts, expected_from, read_blocks


def walls(blocks):
    return {block["name"]: block["Wall clock time"] for block in blocks}


class Layout(Case):
    def test_block(self):
        script = 'START "ALL    [MAIN]"; PASS 2500; STOP "ALL    [MAIN]"; PRINTALL ""'
        result = self.play(script, env={"TICKTREE_CPU": "0"})
        # How many digits and blanks a list-directed number gets is the compiler's choice.
        self.assertRegex(
            result.stdout,
            r'\A\(PID.TID 0000.0001\)   Seconds in section "ALL    \[MAIN\]":\n'
            r"\(PID.TID 0000.0001\)           User time: +0\.0*\n"
            r"\(PID.TID 0000.0001\)         System time: +0\.0*\n"
            r"\(PID.TID 0000.0001\)     Wall clock time: +2\.50*\n"
            r"\(PID.TID 0000.0001\)          No\. starts: {1,11}1\n"
            r"\(PID.TID 0000.0001\)           No\. stops: {1,11}1\n\Z",
        )
        self.assertEqual(result.stderr, "")

    def test_flat_in_order_of_first_start(self):
        result = self.play("""
            START B; START C; PASS 1000; STOP C; STOP B
            START A; START C; PASS 2000; STOP C; STOP A; PRINTALL ""
        """)
        self.assertEqual(counts(result.blocks), [("B", 1, 1), ("C", 2, 2), ("A", 1, 1)])
        self.assertEqual(walls(result.blocks), {"A": 2, "B": 1, "C": 3})
        self.assertEqual(self.calls_by_path(), {"B": 1, "B > C": 1, "A": 1, "A > C": 1})

    def test_running_timer_shows_its_finished_intervals(self):
        result = self.play('START A; PASS 1000; STOP A; START A; PASS 4000; START B; PRINTALL ""')
        self.assertEqual(counts(result.blocks), [("A", 2, 1), ("B", 1, 0)])
        self.assertEqual(walls(result.blocks), {"A": 1, "B": 0})

    def test_nothing_is_printed_at_exit_or_when_switched_off(self):
        self.assertEqual(self.play("START A; STOP A").stdout, "")
        result = self.play('START A; STOP A; STOP B; CONTROL A PRINT; PRINTALL ""', env={"TICKTREE_ENABLE": "0"})
        self.assertEqual(result.stdout + result.stderr, "")


class Rules(Case):
    def test_names_of_every_length_are_trimmed_and_upper_cased(self):
        names = ["`az{@AZ[é"[: length % 9] + "X" * (length // 9 * 9) + "q" for length in range(100)]
        names += ["X" * at + "z" + "X" * (49 - at) for at in range(50)]
        upper = [name.encode().upper().decode() for name in names]
        script = "".join(f'START "  {name}"; STOP "{same}";' for name, same in zip(names, upper))
        result = self.play(script + 'PRINTALL ""')
        self.assertEqual(counts(result.blocks), [(name, 1, 1) for name in upper])

    def test_inner_blanks_and_other_bytes_count(self):
        names = ["A B", "A  B", "%S%N 100%", "é" * 10, "É" * 10, "L" * 5000 + "1", "L" * 5000 + "2"]
        result = self.play("".join(f'START "{name}"; STOP "{name}";' for name in names) + 'PRINTALL ""')
        self.assertEqual(counts(result.blocks), [(name, 1, 1) for name in names])

    def test_name_past_the_limit_is_left_out(self):
        name = "n" * 16500
        result = self.play(f'START A; START {name}; STOP {name}; STOP A; PRINTALL ""')
        self.assertEqual(counts(result.blocks), [("A", 1, 1)])

    def test_second_start_and_second_stop_are_ignored(self):
        for cpu in ("0", "1"):
            result = self.play(
                """START A; PASS 1000; START A; START B; START A; PASS 1000; STOP B; STOP A
                   PASS 4000; STOP A; PRINTALL "" """,
                env={"TICKTREE_CPU": cpu},
            )
            self.assertEqual(counts(result.blocks), [("A", 1, 1), ("B", 1, 1)])
            self.assertEqual(walls(result.blocks), {"A": 2, "B": 1})
            self.assertNotIn("WARNING", result.stderr)

    def test_overlap_and_a_missing_stop(self):
        result = self.play("""
            START A; PASS 1000; START B; PASS 2000; STOP A; START B; PASS 4000; STOP B
            START A; START C; STOP A; START A; START C; STOP A; PRINTALL ""
        """)
        self.assertEqual(counts(result.blocks), [("A", 3, 3), ("B", 1, 1), ("C", 1, 0)])
        self.assertEqual(walls(result.blocks), {"A": 3, "B": 6, "C": 0})

    def test_control(self):
        result = self.play("""
            CONTROL "" Init; CONTROL a " start"; CONTROL B START; CONTROL b Stop; STOP A
            CONTROL " b" print; CONTROL "" PrintAll
        """)
        self.assertEqual(counts(result.blocks), [("B", 1, 1), ("A", 1, 1), ("B", 1, 1)])
        self.assertEqual(result.stderr, "")

    def test_mistakes_warn_and_the_run_goes_on(self):
        result = self.play("""
            STOP lost; CONTROL gone STOP; CONTROL never PRINT; CONTROL "" Pause; CONTROL A ""; START ""
            START A; STOP A; PRINTALL ""
        """)
        self.assertEqual(counts(result.blocks), [("A", 1, 1)])
        expected = [
            'STOP .* "LOST" .* "TIMER_STOP"',
            'STOP .* "GONE" .* "THE_CALLER"',
            'PRINT .* "NEVER" .* "THE_CALLER"',
            'action .* "Pause" .* "THE_CALLER"',
            'action .* "" .* "THE_CALLER"',
            'blank .* "TIMER_START"',
        ]
        warnings = [line for line in result.stderr.splitlines() if "WARNING" in line]
        self.assertEqual(len(warnings), len(expected), warnings)
        for warning, pattern in zip(warnings, expected):
            self.assertRegex(warning, pattern)

    def test_get_time_and_index(self):
        before = time.time()
        *positions, user, system, wall = self.execute(harness.program("mitgcm_player")).stdout.split()
        self.assertEqual([int(position) for position in positions], [1, 3, 0, 0, -1])
        self.assertTrue(0.019 < float(user) + float(system) < 10)
        self.assertTrue(before - 1 < float(wall) < time.time() + 1)


class Threads(Case):
    def test_any_thread_can_be_printed(self):
        result = self.play("""
            1 START A; 2 START B; 2 STOP B; 2 START A; 2 STOP A; 1 STOP A; 1 BARRIER ""; 2 BARRIER ""
            1 PRINTALL_OF 2; 1 PRINTALL_OF 1; 1 PRINTALL_OF 9
        """)
        self.assertEqual([block["name"] for block in result.blocks], ["B", "A", "A"])
        self.assertEqual(result.stdout.count("(PID.TID 0000.0002)"), 12)

    def test_cpu_time_is_the_threads_own(self):
        script = """
            1 START IDLE; 1 BARRIER ""; 1 BARRIER ""; 1 STOP IDLE; 1 PRINTALL_OF 1; 1 PRINTALL_OF 2
            2 BARRIER ""; 2 START BUSY; 2 BURN 100; 2 STOP BUSY; 2 BARRIER ""
        """
        idle, busy = (block["User time"] + block["System time"] for block in self.play(script, "real").blocks)
        self.assertLess(idle, 0.04)
        self.assertGreater(busy, 0.06)
        for block in self.play(script, "real", env={"TICKTREE_CPU": "0"}).blocks:
            self.assertEqual((block["User time"], block["System time"]), (0, 0))

    def test_cpu_time_of_timers_shorter_than_a_kernel_tick(self):
        # Enough calls to get past the library's wait for MPI, and so to its fast path.
        script = "START A; STOP A;" * 2100 + 'START B; BURN 0; STOP B; PRINTALL "";' * 20
        times = [block["User time"] + block["System time"] for block in self.play(script, "real").blocks[1::2]]
        self.assertEqual(len(times), 20)
        self.assertTrue(all(before < after for before, after in zip([0] + times, times)), times)

    def test_recorded_calls(self):
        for name in ("calls-1thread.txt", "calls-2threads.txt"):
            recording = self.recording(name)
            result = self.run_player(harness.program("mitgcm_player"), recording)
            blocks, paths = expected_from(recording)
            self.assertEqual(counts(read_blocks(result.stdout)), blocks)
            self.assertEqual(self.calls_by_path(), paths)


harness.main()
