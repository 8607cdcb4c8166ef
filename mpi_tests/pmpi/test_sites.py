"""Call sites, the bytes that arrive, and the sizes and destinations of messages."""

import collections
import json
import os
import re
import shutil
import sys

import harness
from harness import program, regions_by_path
from test_wrappers import C_CALLS, FORTRAN_CALLS, LIBRARY, expected_rows

SITES = {"TICKTREE_SITES": "on", "TICKTREE_COMM": "world"}
HAS_LINES = os.environ["TT_HAS_LIBDW"] == "1"
HERE = harness.SOURCE / "mpi_tests/pmpi"
SMALL_MESSAGES = {"wait": 1, "waitall": 50, "waitany": 2, "waitsome": 2, "test": 1, "testall": 2, "testany": 2,
                  "testsome": 2}


def bytes_of_small(messages):
    return 8 * messages + messages // 2


class Sites(harness.Case):
    maxDiff = None

    def calls(self):
        return {path: row for path, row in regions_by_path(self.summary()).items() if row["name"].startswith("MPI_")}

    def rows_without_sites(self):
        rows = collections.defaultdict(lambda: (0, 0))
        for path, row in self.calls().items():
            plain = re.sub(r"(MPI_\w+) in .*", r"\1", path)
            rows[plain] = (rows[plain][0] + row["calls"], rows[plain][1] + row.get("bytes", 0))
        return dict(rows)

    def names_under(self, region):
        """Each is the same on all three ranks, wherever they were loaded."""
        rows = [row for path, row in self.calls().items() if path.startswith(f"{region} > ")]
        self.assertEqual({row["ranks"] for row in rows}, {3})
        return [row["name"] for row in rows]

    def check_lines(self, source):
        lines = (HERE / source).read_text(encoding="utf-8").splitlines()
        for row in self.calls().values():
            if HAS_LINES and "(at its end)" not in row["name"]:
                call, line = re.fullmatch(rf"(\w+) in \w+ \({source}:(\d+)\)", row["name"]).groups()
                if not call.endswith(("_free", "_close")):  # gfortran 12 gives those of "use mpi" no line
                    self.assertIn(f"{call}(", "".join(lines[int(line) - 2:int(line)]))

    def check_arrivals(self):
        expected = {f"{region} > MPI_Irecv": 3 * bytes_of_small(count) for region, count in SMALL_MESSAGES.items()}
        expected.update({"blocking > MPI_Recv": 3 * 3, "blocking > MPI_Mrecv": 3 * 2, "inter > MPI_Recv": 4095,
                         "blocking > MPI_Sendrecv": 3 * 8, "persistent > MPI_Startall": 3 * 4 * 2048})
        rows = self.rows_without_sites()
        self.assertEqual({path: rows[path][1] for path in expected}, expected)

    def test_without_sites_receives_still_count_what_arrived(self):
        self.execute(program("pmpi_messages"), ranks=3)
        self.check_arrivals()
        self.assertEqual(self.names_under("meet"), ["MPI_Bcast", "MPI_Barrier"])
        self.assertNotIn("traffic", self.summary())

    def test_names_sizes_and_destinations(self):
        printed = self.execute(program("pmpi_messages"), ranks=3, env=SITES).stdout
        self.assertEqual(printed, 3 * "2 broadcasts\n")
        self.check_arrivals()
        self.check_lines("messages.c")
        self.assertRegex("|".join(self.names_under("meet")),
                         r"^(MPI_Bcast in meet_twice[^|]+\|){2}MPI_Barrier in ends_in_a_call\b")

        small = sum(SMALL_MESSAGES.values())
        small_bytes = sum(map(bytes_of_small, SMALL_MESSAGES.values()))
        traffic = self.summary()["traffic"]
        self.assertEqual([tuple(size.values()) for size in traffic["sizes"]],
                         [(0, 0, 3, 0), (2, 3, 6, 15), (4, 7, 3, 12), (8, 15, 3 * small, 3 * small_bytes),
                          (1024, 2047, 12, 12 * 1024), (2048, 4095, 1, 4095)])
        right, left = (4 + small + 2, 9 + small_bytes + 2048), (2, 2048)
        self.assertEqual([tuple(link.values()) for link in traffic["links"]],
                         [(0, 1, *right), (0, 2, 3, 2048 + 4095), (1, 0, *left), (1, 2, *right), (2, 0, *right),
                          (2, 1, *left)])
        self.assertEqual(json.loads(self.ticktree("report", "timing", "--format", "json").stdout), self.summary())
        self.assertRegex(self.text("timing/summary.txt"), r"\n1 KiB to under 2 KiB +12 .* 12\.0 KiB")
        self.assertRegex(self.text("timing/summary.txt"), r"\nTraffic between.*\n0 to 2 +3 .* 6\.00 KiB")
        self.assertRegex(self.text("timing/summary.txt"), r"\nMPI_Bcast +2 +6 +6 B ")
        chosen = self.ticktree("report", "timing", "--subtree", "meet > MPI_Bcast").stdout
        self.assertEqual(len(set(re.findall(r"MPI_Bcast in meet_twice\S* \S*", chosen))), 2)

    def test_stripped_programs(self):
        for option, function in (("--strip-debug", "meet_twice"), ("--strip-all", "model")):
            self.execute("strip", option, "-o", "model", program("pmpi_messages"))
            self.execute("./model", ranks=3, env=SITES)
            names = "|".join(self.names_under("meet"))
            self.assertRegex(names, rf"^(MPI_Bcast in {function}\+0x[0-9a-f]+\|){{2}}MPI_B")

    def test_every_kind_of_call(self):
        self.execute(program("pmpi_calls"), ranks=3, env=SITES)
        expected = {}
        for region, calls in C_CALLS.items():
            expected.update(expected_rows(calls, f"{region} > "))
        self.assertEqual(self.rows_without_sites(), expected)

    def test_fortran(self):
        for binding in ("mpif", "mpi", "mpi_f08"):
            if program(f"pmpi_{binding}").exists():
                with self.subTest(binding):
                    self.execute(program(f"pmpi_{binding}"), ranks=2, env=SITES)
                    self.assertEqual(self.rows_without_sites(), expected_rows(FORTRAN_CALLS))
                    self.check_lines("bindings.F90")
                    self.assertEqual([link["bytes"] for link in self.summary()["traffic"]["links"]], [24, 24])

    def test_a_second_mpi_library_that_python_loads_is_named_before_mpi_starts(self):
        if not LIBRARY.exists():
            self.skipTest("a static build has nothing to preload")
        shutil.copy(program("libpmpi_other_tool.so"), self.folder / "libmpi.so.99")
        script = "from ctypes import CDLL; CDLL('./libmpi.so.99'); mpi = CDLL(None)\n"
        script += "mpi.MPI_Init(None, None); mpi.MPI_Finalize()"
        said = self.ticktree("run", sys.executable, "-c", script).stderr
        self.assertRegex(said, r"^ticktree: the program has loaded \S*/libmpi\.so\.99, and this ticktree was built for")


if __name__ == "__main__":
    harness.main()
