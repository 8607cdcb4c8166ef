"""How Kokkos gets the tool: from `ticktree run`, or by its own variable."""

import unittest

from harness import BUILD, Case, findings, main, program, regions_by_path

TOOL = BUILD / "lib" / "libticktree-kokkos.so"
VARIABLES = program("kokkos_variables")
MODEL = program("kokkos_model")


class Variables(Case):
    def shown(self, *command, **options):
        return self.ticktree("run", *command, **options).stdout

    def test_each_release_gets_only_its_own_variable(self):
        self.assertEqual(self.shown(VARIABLES), f"KOKKOS_TOOLS_LIBS={TOOL.parent.resolve()}/{TOOL.name}.0\n")
        self.assertRegex(self.shown(program("kokkos_3_variables")), r"KOKKOS_PROFILE_LIBRARY=.*ticktree-kokkos")
        self.assertNotIn("TOOLS_LIBS", self.shown(program("kokkos_3_variables")))

    def test_the_users_tool_is_left_alone(self):
        for variable in ("KOKKOS_TOOLS_LIBS", "KOKKOS_PROFILE_LIBRARY"):
            self.assertEqual(self.shown(VARIABLES, env={variable: "own"}), f"{variable}=own\n")
            self.assertEqual(self.shown("sh", "-c", f'{variable}=own exec "$0"', VARIABLES), f"{variable}=own\n")
        self.assertEqual(self.shown(VARIABLES, "--kokkos-tools-libs=own"), "")

    def test_no_kokkos(self):
        self.assertEqual(self.shown("--no-kokkos", VARIABLES), "")


@unittest.skipUnless(MODEL.exists(), "needs -DTICKTREE_KOKKOS_TESTS=ON")
class RealKokkos(Case):
    def assert_has_the_models_regions(self):
        regions = regions_by_path(self.summary())
        for path in ("step", "step > sea::Fill", "step > sum", "step > step", "step > deep_copy [now to before]"):
            self.assertEqual(regions[path]["calls"], 3)
        self.assertEqual(findings(self.summary(), "unbalanced"), [])

    def test_by_the_command(self):
        self.ticktree("run", MODEL)
        self.assert_has_the_models_regions()

    def test_by_the_variable(self):
        self.execute(MODEL, env={"KOKKOS_PROFILE_LIBRARY": str(TOOL)})
        self.assert_has_the_models_regions()


if __name__ == "__main__":
    main()
