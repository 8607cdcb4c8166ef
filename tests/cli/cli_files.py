"""What the command makes of good, bad and missing files, and of output that cannot be written."""

import json
import os
import shutil
import subprocess

import harness
import synthetic

TIMES = {"run": 10, "run > step": (8, 4)}


class RealRun(synthetic.Case):
    def test_the_command_and_the_library_agree(self):
        self.execute(harness.program("exports_model"))
        shutil.copy(self.folder / "timing/summary.json", self.folder / "copied.json")
        for run in ([], ["timing/"], ["copied.json"], ["timing/rank-000000.json"]):
            self.assertEqual(self.report(*run), self.text("timing/summary.txt"))
            self.assertEqual(self.report(*run, "--format", "json"), self.text("timing/summary.json"))
        self.assertEqual(self.report("--format", "text", "-o", "text.json"), "")
        self.assertEqual(self.text("text.json"), self.text("timing/summary.txt"))

    def test_it_needs_no_mpi_and_leaves_no_results(self):
        self.assertNotIn(b"libmpi", harness.COMMAND.read_bytes())
        self.ticktree("--version")
        self.assertEqual(list(self.folder.iterdir()), [])


class BadFiles(synthetic.Case):
    def setUp(self):
        super().setUp()
        self.write_run(TIMES, TIMES, TIMES)
        self.victim = self.folder / "timing/rank-000001.json"

    def test_each_kind_is_named_and_the_rest_reported(self):
        good = self.victim.read_bytes()
        for content, saying in (
            (b"", "is empty"),
            (good[:200], "truncated"),
            (b"\x7fELF\0\0\xff" * 9, "not valid JSON"),
            (b'{"traceEvents": []}', "not a ticktree"),
            (good.replace(b'"version":1', b'"version":2'), "version 2"),
            (good.replace(b'"parent":0', b'"parent":7'), "damaged"),
            (good.replace(b'"calls":4', b'"calls":"4"'), '"calls"'),
        ):
            self.victim.write_bytes(content)
            self.assert_refused("report", self.victim, saying=saying)
            result = self.ticktree("report", "--format", "json", status=2)
            self.assertRegex(result.stderr, f"^ticktree: timing/rank-000001.json .*{saying}.*\n$")
            summary = json.loads(result.stdout)
            self.assertEqual((summary["run"]["missing_ranks"], summary["regions"][1]["calls"]), ([1], 8))
        self.assertEqual(self.report("-f", "csv", "--per-rank", status=2).count("\n"), 5)

    def test_a_missing_rank_is_no_error(self):
        self.victim.unlink()
        result = self.ticktree("report")
        self.assertEqual(result.stderr, "")
        self.assertIn("missing for rank 1", " ".join(result.stdout.split()))
        self.assertIn("missing for rank 1", self.ticktree("report", "--format", "csv").stderr)
        self.assert_refused("report", "--rank", "1", saying="no rank file for rank 1")

    def test_a_file_saved_by_an_editor_gives_the_same(self):
        expected = self.report()
        pretty = json.dumps(json.loads(self.victim.read_text()), indent=2, sort_keys=True)
        self.victim.write_bytes(pretty.replace("\n", "\r\n").encode("utf-8-sig"))
        self.assertEqual(self.report(), expected)

    def test_many_bad_files_get_few_lines(self):
        for rank in range(3, 33):
            (self.folder / f"timing/rank-{rank:06}.json").touch()
        lines = self.ticktree("report", status=2).stderr.splitlines()
        self.assertEqual(len(lines), 11)
        self.assertIn("20 more", lines[-1])

    def test_no_results(self):
        self.assert_refused("report", "absent", saying="No such file")
        self.assert_refused("report", ".", saying="holds no ticktree results")

    def fail_to_write(self, descriptor, *arguments):
        result = subprocess.run([harness.COMMAND, *arguments], cwd=self.folder, stdout=descriptor,
                                stderr=subprocess.PIPE, text=True, check=False)
        self.assertEqual(result.returncode, 2, result.stderr)
        return result.stderr

    def test_output_that_cannot_be_written(self):
        reader, writer = os.pipe()
        os.close(reader)
        with open("/dev/full", "wb") as full:
            for arguments in (["report"], ["compare", "timing", "timing"], ["--help"]):
                self.assertIn("No space left", self.fail_to_write(full, *arguments))
                self.assertIn("Broken pipe", self.fail_to_write(writer, *arguments))
        os.close(writer)
        self.assert_refused("report", "-o", "absent/out.txt", saying="absent/out.txt: No such file")


if __name__ == "__main__":
    harness.main()
