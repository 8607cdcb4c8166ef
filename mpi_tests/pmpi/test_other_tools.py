"""ticktree-pmpi and another MPI tool both work, whichever comes first."""

import re

import harness
from harness import program, regions_by_path

WRAPPERS = harness.BUILD / "lib" / "libticktree-pmpi.so"
TOOL = program("libpmpi_other_tool.so")


class OtherTools(harness.Case):
    def run_with(self, preloaded, name, *arguments):
        """Returns the calls that the tool got, and our regions."""
        if not program(name).exists() or (WRAPPERS in preloaded and not WRAPPERS.exists()):
            self.skipTest("this build lacks the binding, or is static")
        preload = "LD_PRELOAD=" + " ".join(map(str, preloaded))
        result = self.execute("env", preload, program(name), *arguments, ranks=2, env={"TICKTREE_COMM": "world"})
        self.assertNotIn("not measured", result.stderr)
        return set(re.findall(r"tool: (\w+)", result.stdout)), regions_by_path(self.summary())

    def check_waiting_is_measured(self, regions):
        self.assertEqual(regions["MPI_Barrier"]["calls"], 2)
        self.assertIn("wait_ns", regions["MPI_Barrier"])
        first, second = ({sample["key"] for sample in self.json(f"timing/rank-00000{rank}.json")["call_samples"]}
                         for rank in (0, 1))
        self.assertTrue(first)
        self.assertEqual(first, second)

    def check_c(self, preloaded, name, we_are_first):
        seen, regions = self.run_with(preloaded, name, "file")
        self.assertEqual(seen, {"MPI_Init_thread", "MPI_File_open", "MPI_Finalize"})
        self.assertEqual("MPI_File_open" in regions, we_are_first)
        self.check_waiting_is_measured(regions)

    def test_preloaded_ahead_of_the_tool(self):
        self.check_c([WRAPPERS, TOOL], "pmpi_plain", we_are_first=True)

    def test_preloaded_behind_the_tool(self):
        self.check_c([TOOL, WRAPPERS], "pmpi_plain", we_are_first=False)

    def test_linked_ahead_of_the_tool(self):
        self.check_c([], "pmpi_with_tool", we_are_first=True)

    def check_fortran(self, name, suffix):
        for preloaded in [WRAPPERS, TOOL], [TOOL]:
            with self.subTest(preloaded):
                seen, regions = self.run_with(preloaded, name)
                self.assertLessEqual({f"mpi_{call}{suffix}" for call in ("init", "file_close", "finalize")}, seen)
                self.check_waiting_is_measured(regions)

    def test_mpif_h(self):
        self.check_fortran("pmpi_mpif", "_")

    def test_use_mpi_f08(self):
        self.check_fortran("pmpi_mpi_f08", "_f08_")


if __name__ == "__main__":
    harness.main()
