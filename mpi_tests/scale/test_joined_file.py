"""ranks.json on real ranks: five, so that there are two writers, with three ranks and with two."""

import csv
import io
import unittest

import harness

RANKS = 5
PROGRAM = harness.program("scale_joined_ranks")
JOINED = {"TICKTREE_RANK_FILES": "joined"}


@unittest.skipUnless(harness.COMMAND.exists(), "needs the command")
class JoinedFile(harness.Case):
    def run_ranks(self, *steps, **options):
        return self.execute(PROGRAM, *steps, ranks=RANKS, env={**JOINED, **options})

    def calls(self, run="timing", **options):
        rows = self.ticktree("report", run, "-f", "csv", "--per-rank", **options).stdout
        return [int(row["calls"]) for row in csv.DictReader(io.StringIO(rows)) if row["name"] == "work"]

    def remove(self, pattern):
        for path in self.folder.glob(pattern):
            path.unlink()

    def test_it_is_json_and_every_report_reads_it(self):
        result = self.run_ranks("finalize", "work")
        self.assertEqual((result.stdout, result.stderr), ("ok\n", ""))
        joined = self.json("timing/ranks.json")
        self.assertEqual([part["rank"] for part in joined["ranks"]], list(range(RANKS)))
        offset, size = joined["index"][0]
        self.assertEqual(self.text("timing/ranks.json")[offset:offset + size], self.text("timing/rank-000000.json"))

        self.remove("timing/rank-*")
        summary = self.text("timing/summary.json").replace('"few_rank_files":1,', "")
        for run in ("timing", "timing/ranks.json"):
            self.assertEqual(self.calls(run), [2, 3, 4, 5, 6])
            self.assertIn("rank 3 on", self.ticktree("report", run, "--rank", "3").stdout)
            self.assertIn("calls", self.ticktree("report", run, "--spread", "work").stdout)
            thread = self.ticktree("report", run, "--thread", "0")
            self.assertEqual(("thread 0 of 5 ranks" in thread.stdout, thread.stderr), (True, ""))
        self.assertIn("own files", self.ticktree("report", "-o", "timing/ranks.json", status=2).stderr)
        self.remove("timing/summary.*")
        self.assertEqual(self.ticktree("report", "-f", "json").stdout, summary)

    def test_damage_is_named(self):
        self.run_ranks()
        self.remove("timing/rank-*")
        path = self.folder / "timing/ranks.json"
        good = path.read_bytes()
        path.write_bytes(good[:-100])
        self.assertEqual(self.calls(status=2), [1, 2, 3, 4])
        for content, saying in ((good[:-100], "the part of rank 4 is truncated"),
                                (good[:150], "the part of rank 4 is not in its index"),
                                (good.replace(b'"rank":4', b'"rank":3'), "is not that rank's"),
                                (good.replace(b'"version":1', b'"version":2', 1), "version 2"),
                                (b"", "its first line")):
            path.write_bytes(content)
            stderr = self.ticktree("report", "--rank", "4", status=2).stderr
            self.assertRegex(stderr, f"^ticktree: timing/ranks.json .*{saying}.*\n$")

    def test_large_parts_and_a_second_run(self):
        self.run_ranks("many@1", "many@3")
        regions = [len(part["regions"]) for part in self.json("timing/ranks.json")["ranks"]]
        self.assertEqual(regions, [1, 25001, 1, 25001, 1])
        self.assertEqual(self.ticktree("report").stdout, self.text("timing/summary.txt"))
        self.run_ranks(TICKTREE_RANK_FILES="none")
        self.assertEqual(list(self.folder.rglob("ranks*")), [self.folder / "timing/earlier/000001/ranks.json"])

    def test_folders_whose_names_would_upset_mpi(self):
        for folder in ("at 12:30", "long" * 60):
            self.assertEqual(self.run_ranks("finalize", TICKTREE_DIR=folder).stderr, "")
            self.assertEqual(self.calls(f"{folder}/ranks.json"), [1, 2, 3, 4, 5])

    def test_one_writer_has_used_romio(self):
        """MPI_Finalize then shuts ROMIO down on that rank, before it calls ticktree."""
        for ending in ([], ["finalize"]):
            self.assertEqual(self.run_ranks("mpi-io@0", *ending, OMPI_MCA_io="^ompio").stderr, "")
            self.assertEqual(self.calls("timing/ranks.json"), [1, 2, 3, 4, 5])

    def test_ranks_that_finalize_unequally_often_lose_nothing(self):
        self.run_ranks("finalize@0", "finalize@2", "work@2", "finalize@2", "finalize@3", "work@3")
        self.assertEqual(self.calls(), [1, 2, 4, 5, 5])

    def test_a_writer_that_cannot_write_harms_nothing(self):
        result = self.run_ranks("limit@3", "finalize")
        self.assertEqual(result.stdout, "output\n")
        self.assertRegex(result.stderr, "^ticktree: cannot write ranks.json in .*: File too large\n$")
        self.assertEqual(list(self.folder.glob("timing/ranks*")), [])
        self.assertEqual(self.summary()["regions"][0]["calls"], 15)

    def test_hosts_that_do_not_share_the_folder(self):
        elsewhere = [":", "-n", "2", "env", "TICKTREE_DIR=elsewhere", PROGRAM, "finalize"]
        result = self.execute(PROGRAM, "finalize", *elsewhere, ranks=3, env=JOINED)
        self.assertEqual(result.stdout, "ok\n")
        self.assertRegex(result.stderr, "^ticktree: the hosts do not share .*\n$")
        self.assertEqual(list(self.folder.glob("*/ranks*")), [])


if __name__ == "__main__":
    harness.main()
