"""MITgcm's recorded calls on several ranks and threads, through the timers.F that users get."""

import sys

import harness

sys.path.append(str(harness.SOURCE / "tests" / "mitgcm"))
from timer_blocks import Case, counts, expected_from, read_blocks  # noqa: E402


class Replay(Case):
    def run_model(self, calls, ranks, **options):
        return self.run_player(harness.program("mitgcm_coupled"), calls, ranks=ranks + 1, **options)

    def check(self, name, ranks):
        recording = self.recording(name)
        result = self.run_model(recording, ranks)
        blocks, paths = expected_from(recording)

        self.assertEqual(result.stdout, "")
        for rank in range(ranks):
            *lines, last = self.text(f"STDOUT.{rank:04}").splitlines()
            self.assertEqual(counts(read_blocks("\n".join(lines))), blocks)
            self.assertEqual(last, f"(PID.TID {rank:04}.0001) the end")
            self.assertEqual(self.text(f"STDERR.{rank:04}"), "")
            self.assertEqual(self.json(f"timing/rank-{rank:06}.json")["steps"]["count"], 10)

        summary = self.summary()
        self.assertEqual((summary["run"]["ranks"], summary["run"]["missing_ranks"]), (ranks, []))
        self.assertEqual(self.calls_by_path(), {path: ranks * calls for path, calls in paths.items()})
        self.assertEqual({(region["ranks"], region["open"]) for region in summary["regions"]}, {(ranks, 0)})
        self.assertEqual(harness.findings(summary, "unbalanced"), [])

    def test_three_ranks(self):
        self.check("calls-1thread.txt", 3)

    def test_two_ranks_of_two_threads(self):
        self.check("calls-2threads.txt", 2)

    def test_second_thread_comes_first_and_warns_on_the_error_unit(self):
        calls = ["2 START A", "2 STOP A", "2 STOP LOST", '2 BARRIER ""', '1 BARRIER ""', "1 START A", "1 STOP A"]
        (self.folder / "calls").write_text("\n".join(calls) + "\n")
        self.run_model("calls", 2)
        self.assertRegex(self.text("STDERR.0001"), r'^\(PID.TID 0001.0002\) .*"LOST"')
        self.assertEqual((self.summary()["run"]["ranks"], self.calls_by_path()["A"]), (2, 4))


harness.main()
