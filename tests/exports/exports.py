"""The exports, read by the rules of the tools that they are for."""

import csv
import io
import json
import re

import harness
import synthetic

AWKWARD = ["a;b", "level 2", "v 1.5", "7", "two\nlines", "wide\u00a03", "line\u2028break", 'say "%s", ok', "\u6d77"]
FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1", "x;=1+1;y", "x\n=1", '"=1']


class Exports(synthetic.Case):
    def setUp(self):
        super().setUp()
        self.write_run([{"run": 100, "run > solve": (60, 3)}, {"run > solve": (40, 3)}],
                       {"run": 100, "run > solve": (20, 3), "run > write": 50})

    def write_names(self, names):
        self.write_run({("run",): 100, **{("run", name): 1 for name in names}}, run="later", written_at=2)
        (self.folder / "timing/rank-000001.json").unlink()

    def rows(self, *options):
        self.report("-o", "out.csv", *options)
        with open(self.folder / "out.csv", newline="", encoding="utf-8") as file:
            rows = list(csv.DictReader(file, strict=True))
        for row in rows:
            self.assertNotIn(None, [*row, *row.values()])
        return rows

    def test_csv_per_region(self):
        run, solve, write = self.rows()
        expected = {"region": "1", "parent": "0", "depth": "1", "path": "run > solve", "name": "solve",
                    "calls": "9", "ranks": "2", "threads": "2", "wall_mean_s": "0.040000000",
                    "wall_max_s": "0.060000000", "wall_sd_s": "0.020000000", "wall_min_rank": "1"}
        self.assertEqual({key: solve[key] for key in expected}, expected)
        self.assertEqual((run["parent"], write["ranks"], write["call_stddev_mean_s"]), ("", "1", ""))
        self.assertNotIn("mpi_mean_s", run)

    def test_csv_per_rank(self):
        rows = [(row["rank"], row["thread"], row["name"], float(row["wall_s"])) for row in self.rows("--per-rank")]
        self.assertEqual(rows, [("0", "0", "run", 0.1), ("0", "0", "solve", 0.06), ("0", "1", "solve", 0.04),
                                ("1", "0", "run", 0.1), ("1", "0", "solve", 0.02), ("1", "0", "write", 0.05)])
        self.assertEqual([row["path"] for row in self.rows("--per-rank", "--thread", "1")], ["run > solve"])
        self.report("-o", "alone.json")
        self.assert_refused("report", "alone.json", "-f", "csv", "--per-rank", saying="needs the rank files")

    def test_csv_has_probes_and_counters(self):
        sample = harness.SOURCE / "tests/exports/version-1/rank-000001.json"
        for row, user in ((self.rows(sample)[2], "user_mean_s"), (self.rows(sample, "--per-rank")[2], "user_s")):
            self.assertEqual((row["name"], row[user], row["PAPI_TOT_CYC"]), ("physics", "0.050000000", "123456"))
        self.assertEqual(self.rows(sample, "--per-rank")[2]["resident_bytes"], "-4096")

    def test_csv_keeps_names(self):
        self.write_names(AWKWARD)
        self.assertEqual([row["name"] for row in self.rows()[1:]], AWKWARD)

    def test_a_name_never_becomes_a_formula(self):
        self.write_names(FORMULAS)
        for options in ((), ("--per-rank",)):
            self.assertEqual([row["name"].replace("'", "") for row in self.rows(*options)[1:]], FORMULAS)
            text = (self.folder / "out.csv").read_bytes().decode()
            for separator in ",;\t":
                for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator):
                    self.assertEqual([cell for cell in row if re.match(r" *[-=+@]", cell)], [])

    def test_folded_adds_up_to_a_mean_rank(self):
        self.assertEqual(self.report("-f", "folded"), "run 35000000\nrun;solve 40000000\nrun;write 25000000\n")
        self.assertEqual(self.report("-f", "folded", "--rank", "0"), "run 40000000\nrun;solve 60000000\n")

    def test_folded_names_do_not_confuse_the_readers(self):
        self.write_names(AWKWARD)
        lines = self.report("-f", "folded").splitlines()
        self.assertEqual(len(lines), 1 + len(AWKWARD))
        for line in lines[1:]:
            stack, weight = line.rsplit(" ", 1)
            self.assertEqual((stack.count(";"), weight), (1, "1000000"), line)
            self.assertNotRegex(stack, r"\s[\d.]+$")

    def hatchet(self, *options):
        document = json.loads(self.report("-f", "hatchet", *options))
        self.assertEqual([column["is_value"] for column in document["column_metadata"]],
                         [name != "path" for name in document["columns"]])
        for index, node in enumerate(document["nodes"]):
            self.assertEqual(node["column"], "path")
            self.assertLess(node.get("parent", -1), index)
        records = [dict(zip(document["columns"], record)) for record in document["data"]]
        return [(document["nodes"][record["path"]]["label"], record.get("mpi.rank"), record["sum#time.duration"],
                 record["inclusive#sum#time.duration"]) for record in records]

    def test_hatchet(self):
        self.assertEqual(self.hatchet(),
                         [("run", None, 0.035, 0.1), ("solve", None, 0.04, 0.04), ("write", None, 0.025, 0.025)])
        self.assertEqual(self.hatchet("--per-rank")[:3],
                         [("run", 0, 0.04, 0.1), ("solve", 0, 0.06, 0.06), ("run", 1, 0.03, 0.1)])
        self.write_names(AWKWARD)
        self.assertEqual([record[0] for record in self.hatchet()[1:]], AWKWARD)


if __name__ == "__main__":
    harness.main()
