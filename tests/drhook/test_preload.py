"""ticktree-drhook in front of a stand-in for fiat."""

import sys

from harness import BUILD, Case, findings, main, program, regions_by_path

MODEL = program("drhook_on_fiat")
PLUG_IN = BUILD / "lib" / "libdrhook_plug_in.so"
PRELOAD = {"LD_PRELOAD": str(BUILD / "lib" / "libticktree-drhook.so")}


class Preload(Case):
    def assert_has_the_routines(self):
        calls = {path: region["calls"] for path, region in regions_by_path(self.summary()).items()}
        self.assertEqual(calls, {"MODEL": 1, "MODEL > LOOP": 1})
        self.assertEqual(findings(self.summary(), "unbalanced"), [])

    def test_fiat_starts_and_its_drhook_stays_off(self):
        for arguments in ([], ["no init"]):
            self.assertEqual(self.execute(MODEL, *arguments, env=PRELOAD).stdout, "init\n")
            self.assert_has_the_routines()

    def test_fiats_drhook_gets_every_call_if_it_is_on(self):
        alone = self.execute(MODEL, env={"DR_HOOK": "1"}).stdout
        self.assertEqual(self.execute(MODEL, env={"DR_HOOK": "1", **PRELOAD}).stdout, alone)
        self.assert_has_the_routines()

    def test_a_fiat_that_only_a_plug_in_can_see(self):
        for argc in (1, 2):
            python = (sys.executable, "-c", f"import ctypes, sys; ctypes.CDLL(sys.argv[1]).main({argc}, None)", PLUG_IN)
            self.assertEqual(self.execute(*python, env=PRELOAD).stdout, "init\n")
            self.assert_has_the_routines()
            self.assertIn("MODEL 1 5", self.execute(*python, env={"DR_HOOK": "1", **PRELOAD}).stdout)

    def test_the_command_preloads_it_unless_told_not_to(self):
        self.ticktree("run", "--no-io", MODEL)
        self.assert_has_the_routines()
        self.ticktree("run", "--no-io", "--no-drhook", MODEL)
        self.assertEqual(self.summary()["regions"], [])

    def test_it_brings_no_fortran_runtime(self):
        self.assertNotIn("fortran", self.execute("ldd", PRELOAD["LD_PRELOAD"]).stdout)


if __name__ == "__main__":
    main()
