"""What a rank without a communicator asks of the file system: every system call, from the start of the process
to its end, that names the folder or a file in it. And what the command asks, to read a large job."""

import re
import shutil
import subprocess
import unittest

import harness

STRACE = shutil.which("strace")
CAN_TRACE = STRACE and subprocess.run([STRACE, "true"], capture_output=True, check=False).returncode == 0


@unittest.skipUnless(CAN_TRACE, "needs strace, and leave to use it")
class FolderOperations(harness.Case):
    def operations(self):
        """Maps each of three ranks of 100,000 to its calls, as in "open .run" and "rename rank.json.part"."""
        self.execute(STRACE, "-ff", "-s", "4096", "-e", "trace=%file", "-o", "trace",
                     harness.program("scale_posing_ranks"), 100000, 0, 255, 256,
                     ranks=3, env={"TICKTREE_SNAPSHOT": "0"})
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

    def test_six_from_rank_256_on_and_ten_below(self):
        by_rank = self.operations()
        look = ["open .run"]
        data, text = ([f"open rank.{ending}.part", f"rename rank.{ending}.part"] for ending in ("json", "txt"))
        self.assertEqual(by_rank[256], look + look + data + ["open rank.txt"] + look)
        self.assertEqual(by_rank[255], 3 * look + ["stat rank.json", *data, "stat rank.txt", *text] + look)
        self.assertEqual(self.json("timing/rank-000256.json")["regions"][0]["name"], "work")
        self.assertIn("work", self.text("timing/rank-000256.txt"))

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
