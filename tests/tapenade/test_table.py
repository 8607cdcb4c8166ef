"""ticktree tapenade, on recorded, made and damaged logs."""

import struct

import harness
from logs import BEGIN, BEGINSNAP, CHECKPOINTED, END, ENDFWD, ENDSNAP, EVENT, pack


class Table(harness.Case):
    def table(self, events, *options):
        (self.folder / "log").write_bytes(pack(events))
        result = self.ticktree("tapenade", *options, "log", "-")
        rows = [line.split() for line in result.stdout.splitlines()[1:]]
        return {row[0]: [int(cell) for cell in row[1:]] for row in rows}, result.stderr

    def assert_damaged(self, log, offset, saying):
        (self.folder / "log").write_bytes(log)
        (self.folder / "out").write_text("earlier")
        message = self.ticktree("tapenade", "log", "out", status=2).stderr
        self.assertIn(f"log: offset {offset}: ", message)
        self.assertIn(saying, message)
        self.assertEqual(self.text("out"), "earlier")

    def test_recorded_logs_byte_for_byte(self):
        logs = sorted((harness.SHARED_DATA / "tapenade").glob("*.prof"))
        if not logs:
            self.skipTest("the recorded logs are not here")
        for log in logs:
            for options, suffix in ([], ".corrected.txt"), (["-nosubtime"], ".nosubtime.corrected.txt"):
                self.ticktree("tapenade", *options, log, "out")
                self.assertEqual((self.folder / "out").read_bytes(), log.with_suffix(suffix).read_bytes())

    def test_columns(self):
        expected = {"f": [1, 1, 0, 256, 0, 30, 0, 7], "top_b": [1, 0, 300, 0, 60, 70, 0, 0]}
        self.assertEqual(self.table(CHECKPOINTED), (expected, ""))
        self.assertEqual(self.table(CHECKPOINTED, "-nosubtime")[0]["top_b"][5], 100)

    def test_first_branch_or_whole_log(self):
        events = [(BEGIN, "x_fwd", 0, 0), (END, "x_fwd", 5, 96), (BEGIN, "x_bwd", 6, 96), (END, "x_bwd", 9, 0)]
        rows, warning = self.table(events)
        self.assertEqual(list(rows), ["x_fwd"])
        self.assertIn('"x_bwd"', warning)
        rows, warning = self.table(events, "--whole-log")
        self.assertEqual((rows["x_bwd"], warning), ([1, 0, 0, 0, 0, 3, -96, 0], ""))

    def test_no_branch(self):
        rows, warning = self.table([(BEGIN, "F_B", 0, 0), (END, "F_B", 1, 0)])
        self.assertEqual(rows, {})
        self.assertIn("no adjoint branch", warning)

    def test_wide_numbers_and_many_names(self):
        events = [(BEGIN, "b", 0, 0)]
        for call in range(3):
            begin, end = call * 10**9, (call + 1) * 10**9
            events += [(BEGIN, "g", 0, begin), (ENDFWD, "g", 0, end), (END, "g", 0, end)]
        for name in range(5000):
            events += [(BEGIN, f"n{name}", 0, 0), (END, f"n{name}", 0, 0)]
        rows, _ = self.table(events + [(END, "b", 10**18, 0)])
        self.assertEqual((len(rows), rows["g"][2], rows["b"][5]), (5002, 3 * 10**9, 10**18))

    def test_ends_that_the_original_writer_added(self):
        rows, warning = self.table(CHECKPOINTED[:5] + [(BEGINSNAP, "g", 55, 256), (END, "top_b", 0, 0)])
        self.assertEqual(rows["top_b"][5], 25)
        self.assertIn("still open", warning)

    def test_a_log_that_ends_early(self):
        rows, warning = self.table(CHECKPOINTED[:-1])
        self.assertEqual(rows["top_b"], [0, 0, 300, 0, 60, 0, 0, 0])
        self.assertIn('BEGIN of "top_b"', warning)

    def test_damage_is_named_with_its_offset(self):
        log = pack(CHECKPOINTED)
        last = len(log) - EVENT.size
        self.assert_damaged(b"", 0, "cut short")
        self.assert_damaged(log[:10], 8, "cut short")
        self.assert_damaged(log[:-7], last, "13 of its 20 bytes")
        self.assert_damaged(b"name,calls\n", 0, "past the limit")
        self.assert_damaged(struct.pack("=III", 1, 1, 2**31), 8, "past the limit")
        self.assert_damaged(log[:last] + EVENT.pack(99, END, 100, 0), last, "id 99")
        for event, saying in [((END, "top_b", 59, 0), "backwards"), ((END, "f", 99, 0), "does not match"),
                              ((ENDSNAP, "top_b", 99, 0), "does not match")]:
            self.assert_damaged(pack(CHECKPOINTED[:-1] + [event]), last, saying)
        self.assert_damaged(pack([(END, "b", 0, 0)]), 13, "nothing is open")

    def test_mistaken_commands(self):
        (self.folder / "log").write_bytes(pack(CHECKPOINTED))
        for arguments, saying in [(["none", "out"], "No such file"), (["log", "none/out"], "cannot write"),
                                  (["-nosubtime", "log"], "LOG OUTPUT"), (["log", "./log"], "overwrite")]:
            self.assertIn(saying, self.ticktree("tapenade", *arguments, status=2).stderr)


harness.main()
