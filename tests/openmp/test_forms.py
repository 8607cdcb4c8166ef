"""Every form of OpenMP, on the real runtimes, with the exact times that stage.h arranges."""

import os
from pathlib import Path

from compilers import IS_GCC, compile_with_clang
from harness import BUILD, SOURCE, Case, main, program, regions_by_path

SECOND = 10**9
WRAPPERS = BUILD / "lib" / "libticktree-openmp.so"
HERE = SOURCE / "tests" / "openmp"
SETTINGS = {
    "OMP_NUM_THREADS": "2",
    "OMP_CANCELLATION": "true",
    "OMP_SCHEDULE": "dynamic",
    "OMP_TOOL_LIBRARIES": "",
    "KMP_BLOCKTIME": "infinite",  # libomp may let a thread sleep on while a task waits for it
    "LSAN_OPTIONS": "detect_leaks=0",  # libgomp does not free its table of dependences
}

# A case's first word says where one of its two threads loses its time.
ACCOUNTS = {"even": None, "serial": "serial", "join": "barrier", "barrier": "barrier", "lock": "lock"}

# LLVM's runtime tells no tool of these waits.
SKIPPED_TURNS = {f"lock_ordered_{kind}" for kind in ("static", "dynamic", "guided", "runtime", "unsigned")}
UNREPORTED = SKIPPED_TURNS | {"lock_doacross"}


class Forms(Case):
    def play(self, path, leave_out=(), **env):
        listed = self.execute(path, env={**SETTINGS, **env})
        cases = [case for case in listed.stdout.split() if case not in leave_out]
        self.assertEqual(listed.stderr + self.execute(path, *cases, env={**SETTINGS, **env}).stderr, "")
        self.regions = regions_by_path(self.summary())
        played = [name for name in self.regions if " > " not in name and name != "start-up"]
        self.assertEqual(played, cases or played)
        self.assertTrue(played)
        for case in played:
            with self.subTest(case):
                self.check_losses(self.regions[case], ACCOUNTS[case.split("_")[0]])

    def check_losses(self, region, lossy):
        self.assertEqual(region["wall_ns"]["mean"], 2 * SECOND)
        self.assertEqual(region["efficiency"]["openmp"], 0.5 if lossy else 1)
        for account in ("serial", "barrier", "lock", "runtime"):
            lost = region[f"openmp_{account}_ns"]["mean"]
            self.assertAlmostEqual(lost, SECOND if account == lossy else 0, delta=20000, msg=account)

    def under(self, case):
        return [region for path, region in self.regions.items() if path.startswith(f"{case} > ")]

    def check_trees(self):
        construct, spawn, kernel = self.under("even_timed_tasks")
        self.assertEqual((construct["kind"], construct["calls"], construct["threads"]), ("openmp-parallel", 4, 2))
        self.assertEqual((spawn["name"], spawn["calls"]), ("spawn", 2))
        self.assertEqual((kernel["name"], kernel["calls"]), ("kernel", 4))
        self.assertEqual(self.summary()["regions"][kernel["parent"]], spawn)
        self.assertEqual(self.under("even_tasks")[1]["thread_mean_ns"]["mean"], 2 * SECOND)

        self.assertEqual(len(self.under("even_in_league")), 1)
        outer, inner = self.under("even_nested")
        line = r" \(forms\.c:\d+\)$" if os.environ["TT_HAS_LIBDW"] == "1" else ""
        self.assertRegex(outer["name"], "^omp parallel in even_nested" + line)
        self.assertRegex(inner["name"], "^omp parallel in even_nested ")

    def test_c(self):
        self.play(program("openmp_forms"), () if IS_GCC else UNREPORTED)
        self.check_trees()

    def test_c_from_clang(self):
        includes = [f"-I{SOURCE / name}" for name in ("lib", "include", "tests")] + [f"-I{BUILD / 'include'}"]
        libraries = [WRAPPERS, WRAPPERS.with_name("libticktree.so"), f"-Wl,-rpath,{WRAPPERS.parent}"]
        sources = [HERE / "forms.c", HERE / "stage.c"]
        self.play(compile_with_clang(self, *includes, *sources, "-Wl,--no-as-needed", *libraries), UNREPORTED)
        self.check_trees()

    def test_gccs_code_on_llvms_runtime_counts_nothing_twice(self):
        libraries = self.execute("ldd", compile_with_clang(self, HERE / "plain.c")).stdout.split()
        runtime = [word for word in libraries if Path(word).is_absolute() and "libomp" in word]
        if "GLIBC_" in self.execute(program("openmp_forms"), env={"LD_PRELOAD": runtime[0]}, status=None).stderr:
            self.skipTest("that runtime needs a newer C library than this build's")
        # That runtime cannot detach GCC's tasks.
        self.play(program("openmp_forms"), UNREPORTED | {"even_detached_task"}, LD_PRELOAD=f"{WRAPPERS} {runtime[0]}")
        self.check_trees()

    def play_other_language(self, name):
        if not program(name).exists():
            self.skipTest(f"{name} was not built")
        self.play(program(name))

    def test_cxx(self):
        self.play_other_language("openmp_forms_cxx")
        name = self.under("even_copied_objects")[0]["name"]
        self.assertRegex(name, r"^omp parallel in ocean::even_copied_objects[ +]")

    def test_fortran(self):
        self.play_other_language("openmp_forms_fortran")
        self.assertIn("omp parallel in ocean::lock_simple", self.under("lock_simple")[0]["name"])


if __name__ == "__main__":
    main()
