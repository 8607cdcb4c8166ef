"""ticktree-openmp preloaded into programs, and what is said where it cannot measure."""

import csv
import io
import os
import sys

from compilers import CC, IS_GCC, compile_with_clang
from harness import BUILD, SOURCE, Case, main, program, regions_by_path

PRELOAD = {"LD_PRELOAD": str(BUILD / "lib" / "libticktree-openmp.so")}
PLAIN = program("openmp_plain")
PLAIN_SOURCE = SOURCE / "tests" / "openmp" / "plain.c"


class Programs(Case):
    def needs_gcc(self):
        if not IS_GCC:
            self.skipTest("this is about libgomp")

    def plain_on_llvm(self):
        return compile_with_clang(self, PLAIN_SOURCE) if IS_GCC else PLAIN

    def test_memory_stays_bounded_over_a_million_teams_on_libgomp(self):
        self.needs_gcc()
        self.check_million_teams(PLAIN)

    def test_memory_stays_bounded_over_a_million_teams_on_llvms_runtime(self):
        self.check_million_teams(self.plain_on_llvm())

    def check_million_teams(self, plain):
        teams = 500000  # each with an inner one
        total, growth = map(int, self.execute(plain, teams, env=PRELOAD).stdout.split())
        self.assertEqual(total, teams * (teams - 1) // 2)
        self.assertLess(growth, 3000)
        outer, inner = self.summary()["regions"]
        self.assertEqual((outer["calls"], inner["calls"]), (teams + teams // 1000,) * 2)
        self.assertEqual(inner["parent"], 0)
        self.assertLess(self.summary()["run"]["threads"], 30)

    def test_every_format_shows_the_losses(self):
        self.execute(PLAIN, 10, env=PRELOAD)
        text = self.text("timing/summary.txt")
        for words in ("OpenMP (threads at useful work)", "lost in OpenMP", "Lost by the mean thread"):
            self.assertIn(words, text)
        rows = list(csv.DictReader(io.StringIO(self.ticktree("report", "timing", "--format", "csv").stdout)))
        lost = self.summary()["regions"][0]["openmp_ns"]["mean"]
        self.assertAlmostEqual(float(rows[0]["openmp_mean_s"]), lost / 1e9, places=9)

    def test_a_stripped_program_is_named_by_what_it_exports(self):
        self.needs_gcc()
        self.execute(CC, "-fopenmp", "-s", "-rdynamic", PLAIN_SOURCE)
        self.execute("./a.out", 10, env=PRELOAD)
        outer, inner = self.summary()["regions"]
        self.assertRegex(outer["name"], r"^omp parallel in main \(at 0x\w+\)$")
        self.assertRegex(inner["name"], r"^omp parallel in a\.out \(at 0x\w+\)$")

    def test_switched_off_or_with_no_team_it_leaves_no_trace(self):
        for teams, enable in ((10, "0"), (0, "1")):
            ran = self.execute(PLAIN, teams, env={**PRELOAD, "TICKTREE_ENABLE": enable})
            self.assertEqual((int(ran.stdout.split()[0]), ran.stderr), (teams * (teams - 1) // 2, ""))
            self.assertEqual(list(self.folder.iterdir()), [])

    def assert_one_message(self, ran, words):
        self.assertEqual(ran.stdout.split()[0], "45")
        self.assertRegex(ran.stderr, rf"\Aticktree: the program's OpenMP threads were not measured: {words}.*\n\Z")

    def test_a_static_libgomp_gets_one_message(self):
        self.needs_gcc()
        archive = self.execute(CC, "-print-file-name=libgomp.a").stdout.strip()
        if not os.path.isabs(archive):
            self.skipTest("there is no static libgomp")
        self.execute(CC, "-fopenmp", "-c", PLAIN_SOURCE)
        self.execute(CC, "-s", "plain.o", archive, "-pthread", "-ldl")
        self.assert_one_message(self.execute("./a.out", 10, env=PRELOAD), "libgomp is linked statically")

    def test_libgomp_in_front_gets_one_message(self):
        self.needs_gcc()
        ran = self.execute(PLAIN, 10, env={"LD_PRELOAD": f"libgomp.so.1 {PRELOAD['LD_PRELOAD']}"})
        self.assert_one_message(ran, "libgomp comes first")

    def test_a_runtime_that_calls_no_tool_gets_one_message(self):
        plain = self.plain_on_llvm()
        self.assert_one_message(self.execute(plain, 10, env={**PRELOAD, "OMP_TOOL": "disabled"}), "OMP_TOOL switches")
        other_tool = {**PRELOAD, "OMP_TOOL_LIBRARIES": "libother.so"}
        self.assert_one_message(self.execute(plain, 10, env=other_tool), "OMP_TOOL_LIBRARIES names")

    def test_a_plugin_may_bring_the_runtime(self):
        self.execute(CC, "-fopenmp", "-shared", "-fPIC", "-Dmain=run", PLAIN_SOURCE, "-o", "plugin.so")
        script = "import ctypes as c; c.CDLL('./plugin.so').run(2, (c.c_char_p * 2)(b'', b'10'))"
        self.assertEqual(self.execute(sys.executable, "-c", script, env=PRELOAD).stdout.split()[0], "45")
        self.assertEqual([region["calls"] for region in self.summary()["regions"]], [11, 11])

    def gptl_timers(self, env):
        count = self.execute(program("openmp_gptl"), env=env).stdout
        self.assertNotIn("omp parallel", self.text("gptl.txt"))
        lines = self.text("gptl.txt").splitlines()
        return count, [line[:line.index("kernel")] for line in lines if "kernel" in line]

    def test_gptls_own_tables_stay_as_they_are(self):
        self.assertEqual(self.gptl_timers({}), self.gptl_timers(PRELOAD))
        self.assertRegex(list(regions_by_path(self.summary()))[-1], "^step > omp parallel in main.* > kernel$")

    def test_without_the_wrappers_threads_are_said_to_be_unmeasured(self):
        self.execute(program("openmp_gptl"))
        self.assertNotIn("openmp", self.summary()["whole"].get("efficiency", {}))
        text = self.text("timing/summary.txt")
        self.assertRegex(text, r"Threads +Their efficiency was not measured[^.]*ticktree-openmp")


if __name__ == "__main__":
    main()
