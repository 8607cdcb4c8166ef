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
        self.assertNotIn("libmpi", self.execute("ldd", harness.COMMAND).stdout)
        for library in harness.BUILD.glob("lib/libticktree.so"):
            self.assertNotRegex(self.execute("readelf", "-d", library).stdout, r"NEEDED.*(simdjson|c\+\+)")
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
            (b"CDF\1" + bytes(5000), "not valid JSON"),
            (good.replace(b'"calls":4', b'"calls":9223372036854775808'), "too big integer"),
            (good.replace(b'"run"', b'"run\\u0000"'), "not valid JSON"),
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


class ManyFiles(synthetic.Case):
    RANKS = 96

    def setUp(self):
        super().setUp()
        self.write_run(*({"run": 20 + rank % 7, f"run > only {rank % 5}": 3} for rank in range(self.RANKS)),
                       written_at=10)

    def test_the_number_of_cores_changes_nothing(self):
        for rank in range(20):
            self.write_json(f"timing/rank-{rank:06}.json",
                            synthetic.profile([TIMES], rank, self.RANKS, written_at=5, run="earlier"))
        shutil.copy(self.folder / "timing/rank-000040.json", self.folder / "timing/rank-000041.json")
        for rank in (30, 31, 70):
            (self.folder / f"timing/rank-{rank:06}.json").write_text("{")
        one_core = {min(os.sched_getaffinity(0))}
        alone = self.ticktree("report", "-f", "json", status=2, preexec_fn=lambda: os.sched_setaffinity(0, one_core))
        self.assertEqual(json.loads(alone.stdout)["run"]["missing_ranks"], [*range(20), 30, 31, 41, 70])
        self.assertRegex(alone.stderr, r"(?s)030.json is trunc.*031.json.*041.json is a second.*070.json.*over 20 rank")
        together = self.ticktree("report", "-f", "json", status=2)
        self.assertEqual((together.stdout, together.stderr), (alone.stdout, alone.stderr))


class UnsharedFolder(synthetic.Case):
    """Rank 0's host has the summary of four ranks, and the files of two."""

    def setUp(self):
        super().setUp()
        self.write_run(TIMES, TIMES, {"run": 30}, {"run": 30}, written_at=10)
        self.whole = self.report()
        (self.folder / "timing/summary.json").write_text(self.report("-f", "json"))
        for rank in (2, 3):
            (self.folder / f"timing/rank-00000{rank}.json").unlink()

    def rewrite_rank_1(self, ending, **options):
        self.write_json("timing/rank-000001.json", {**synthetic.profile([TIMES], 1, 4, **options), "ending": ending})

    def test_the_summary_is_used(self):
        self.assertEqual(self.report(), self.whole)
        self.rewrite_rank_1("snapshot", written_at=5)
        self.assertEqual(self.report(), self.whole)
        self.rewrite_rank_1("exit", written_at=11)
        self.assertEqual(self.report(), self.whole)

    def test_unless_the_run_died_later_or_is_a_newer_one(self):
        self.rewrite_rank_1("abort", written_at=11)
        self.assertIn("missing for ranks 2-3", " ".join(self.report().split()))
        self.rewrite_rank_1("exit", written_at=11, run="run-2")
        self.assertIn("missing for ranks 0,2-3", " ".join(self.report().split()))

    def test_reports_from_rank_files_say_what_they_lack(self):
        for options in (["-f", "csv", "--per-rank"], ["--thread", "0"]):
            self.assertIn("only 2 of 4 ranks", self.ticktree("report", *options).stderr)


class OwnFiles(synthetic.Case):
    def setUp(self):
        super().setUp()
        self.write_run(TIMES)
        self.write_run(TIMES, TIMES, folder="other")
        summary = json.loads(self.report("-f", "json"))
        for name in ("timing/summary.json", "timing/earlier/000001/summary.json", "base.json"):
            self.write_json(name, summary)
        (self.folder / "timing/summary.txt").write_text(self.report())

    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def test_no_spelling_reaches_them(self):
        os.symlink("timing", self.folder / "alias")
        os.symlink("000001", self.folder / "timing/earlier/last")
        os.symlink("alias/summary.txt", self.folder / "link")
        os.symlink("../link", self.folder / "other/second link")
        os.symlink("other/summary.json", self.folder / "dangling")
        os.link(self.folder / "timing/rank-000000.json", self.folder / "hard")
        os.symlink("hard", self.folder / "to hard")
        before = self.contents()
        for output in ("timing/summary.json", "./timing//summary.txt", "other/../timing/rank-000000.json",
                       self.folder / "other/rank-000001.txt", "other/summary.json", "alias/summary.json", "link",
                       "other/second link", "dangling", "to hard", "timing/earlier/000001/summary.json",
                       "alias/earlier/last/summary.json"):
            self.assert_refused("report", "other", "-f", "csv", "-o", output, saying="a run's own files")
        for arguments in (["compare", "base.json", "other", "-o"], ["scaling", "base.json", "other", "-o"],
                          ["tapenade", "base.json"]):
            self.assert_refused(*arguments, "timing/summary.json", saying="a run's own files")
        self.assert_refused("compare", "base.json", "timing", "-o", "./base.json", saying="a run's own files")
        self.assert_refused("report", "base.json", "-o", "base.json", saying="a run's own files")
        self.assertEqual(self.contents(), before)

    def test_exports_may_be_written_again(self):
        (self.folder / "kept").mkdir()
        for output in ("timing/summary.html", "timing/rank-table.csv", "base.json", "kept/summary.json") * 2:
            self.report("-o", output)
        self.assertEqual(self.json("kept/summary.json"), self.summary())
        self.assert_refused("report", "kept", "-o", "kept/summary.json", saying="a run's own files")


if __name__ == "__main__":
    harness.main()
