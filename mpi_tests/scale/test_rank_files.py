"""TICKTREE_RANK_FILES on real ranks, and what the command makes of a folder with few files or none."""

import json
import unittest

import harness
import model

RANKS = 4


class RankFiles(harness.Case):
    def run_model(self, choice, finalize_calls=()):
        """Returns the ranks that wrote files, in a folder named after the choice."""
        options = {"TICKTREE_RANK_FILES": choice, "TICKTREE_DIR": choice}
        self.execute(harness.program("scale_real_ranks"), *finalize_calls, ranks=RANKS, env=options)
        self.assertEqual(model.differences(self.summary(choice), RANKS), [])
        return model.ranks_with_files(self.folder / choice)

    def test_a_small_run_writes_all(self):
        for choice in ("auto", "all"):
            self.assertEqual(self.run_model(choice), list(range(RANKS)))

    def test_few_are_the_first_fastest_and_slowest(self):
        self.assertEqual(self.run_model("few"), [0, model.IDLE_RANK, model.slowest_rank(RANKS)])

    def test_none_even_if_ranks_finalize_unequally_often(self):
        self.assertEqual(self.run_model("none", finalize_calls=(2, 0, 3, 1)), [])

    @unittest.skipUnless(harness.COMMAND.exists(), "needs the command")
    def test_the_summary_alone_feeds_the_command(self):
        for choice in ("few", "none"):
            self.run_model(choice)
            report = self.ticktree("report", choice, "--format", "json")
            self.assertEqual((json.loads(report.stdout), report.stderr), (self.summary(choice), ""))
            self.assertEqual(self.ticktree("report", choice).stdout, self.text(f"{choice}/summary.txt"))
            self.assertIn(report.stdout, self.ticktree("report", choice, "--format", "html").stdout)
        self.ticktree("compare", "few", "none")

        slower = self.summary("none")
        for path in ("step", "step > physics"):
            region = harness.regions_by_path(slower)[path]
            for key, extra in (("wall_ns", 400), ("step_ns", 100)):
                for figure in ("min", "mean", "max"):
                    region[key][figure] += extra * model.MILLISECOND
        (self.folder / "none/summary.json").write_text(json.dumps(slower))
        self.assertIn("physics", self.ticktree("compare", "few", "none", status=1).stdout)


if __name__ == "__main__":
    harness.main()
