"""What a rank without a communicator asks of the file system: every system call, from the start of the process
to its end, that names the folder or a file in it. And what the command asks, to read a large job."""

import re
import shutil
import subprocess
import unittest

import harness

STRACE = shutil.which("strace")
CAN_TRACE = STRACE and subprocess.run([STRACE, "true"], capture_output=True, check=False).returncode == 0
FIVE = ["open .run", "open rank.json.part", "rename rank.json.part", "open rank.txt.part", "rename rank.txt.part"]


class WhatFewOperationsMustNotCost(harness.Case):
    def test_a_link_under_a_rank_files_name_is_written_through_even_among_thousands_of_files(self):
        (self.folder / "timing").mkdir()
        for name in ["summary.json", *(f"rank-{rank:06}.json" for rank in range(4200))]:
            (self.folder / "timing" / name).touch()
        (self.folder / "timing/rank-000001.txt").symlink_to("../elsewhere")
        self.execute(harness.program("scale_posing_ranks"), 2, 0, 1, ranks=2)
        self.assertIn("work", self.text("elsewhere"))

    def run_with_descriptor(self, use):
        result = self.execute(harness.program("scale_taken_descriptor"), use, ranks=2)
        self.assertNotIn("not true", result.stderr)
        self.assertEqual(harness.regions_by_path(self.summary())["work"]["calls"], 2)
        self.assertEqual(list(self.folder.glob("timing/.run-*")), [])

    def test_a_forked_child_does_not_keep_the_claim_open(self):
        self.run_with_descriptor("fork")

    def test_a_child_with_a_copy_does_not_keep_a_rank_that_has_left(self):
        self.run_with_descriptor("share")

    def test_the_program_may_take_the_claims_descriptor(self):
        self.run_with_descriptor("reuse")
        self.assertEqual(self.text("data"), 4 * "ceded\n")


@unittest.skipUnless(CAN_TRACE, "needs strace, and leave to use it")
class FolderOperations(harness.Case):
    def operations(self, size, *ranks):
        """Maps those ranks of a job of that size to their calls, as in "open .run" and "rename rank.json.part"."""
        self.execute(STRACE, "-ff", "-s", "4096", "-e", "trace=%file", "-o", "trace",
                     harness.program("scale_posing_ranks"), size, *ranks, ranks=len(ranks))
        by_rank = {}
        for trace in self.folder.glob("trace.*"):
            text = trace.read_text(errors="replace")
            calls = re.findall(rf'^(\w+)\(.*?"{re.escape(str(self.folder.resolve()))}/timing/?([^"]*)"', text, re.M)
            if calls:
                rank = int(re.search(r"/rank-(\d+)\.json\.part", text)[1])
                by_rank[rank] = [f"{self.kind(call)} {re.sub(r'-[0-9a-f]+|[0-9]+$', '', name)}" for call, name in calls]
        return by_rank

    @staticmethod
    def kind(call):
        return next((kind for kind in ("open", "rename", "stat") if kind in call), call)

    def test_five_in_a_large_job(self):
        by_rank = self.operations(100000, 0, 255, 256)
        self.assertEqual([by_rank[255], by_rank[256]], [FIVE, FIVE])
        self.assertEqual(self.json("timing/rank-000256.json")["regions"][0]["name"], "work")
        self.assertIn("work", self.text("timing/rank-000256.txt"))

    def test_five_in_a_small_job_but_for_the_first_rank_and_the_last_to_exit(self):
        by_rank = self.operations(4, 0, 1, 2, 3)
        self.assertEqual(sorted(by_rank.values(), key=len)[:2], [FIVE, FIVE])
        self.assertEqual(harness.regions_by_path(self.summary())["work"]["calls"], 4)

    def files_used_by_report(self, calls, *arguments):
        self.execute(STRACE, "-f", "-e", f"trace={calls}", "-o", "trace", harness.COMMAND, "report", *arguments)
        return re.findall(r'"timing/([^"]*)"', self.text("trace"))

    @unittest.skipUnless(harness.COMMAND.exists(), "needs the command")
    def test_the_command_reads_each_file_once_even_if_ranks_are_missing(self):
        self.execute(harness.program("scale_posing_ranks"), 1000, 0, 300, ranks=2)
        self.assertEqual(self.files_used_by_report("/open").count("rank-000300.json"), 1)
        self.assertNotIn("rank-000001.json", self.files_used_by_report("%file", "--rank", "0"))

    @unittest.skipUnless(harness.COMMAND.exists(), "needs the command")
    def test_the_command_names_no_file_for_each_rank_of_the_joined_one(self):
        self.execute(harness.program("scale_joined_ranks"), ranks=4, env={"TICKTREE_RANK_FILES": "joined"})
        for path in self.folder.glob("timing/rank-*"):
            path.unlink()
        names = self.files_used_by_report("%file", "--spread", "work")
        self.assertEqual([name for name in names if name.startswith("rank")], ["ranks.json"])


if __name__ == "__main__":
    harness.main()
