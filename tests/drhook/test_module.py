"""The module yomhook under the injected clock; model.f90 has the cases."""

from harness import Case, findings, main, program, regions_by_path


class Module(Case):
    def calls(self, case, mistakes=0, **options):
        """By path, without the regions that every case has."""
        self.assertEqual(self.execute(program("drhook_model"), case, **options).stderr.count("\n"), mistakes)
        self.assertEqual(len(findings(self.summary(), "unbalanced")), mistakes)
        self.regions = regions_by_path(self.summary())
        calls = {path.removeprefix("MODEL > "): region["calls"] for path, region in self.regions.items()}
        self.assertEqual((calls.pop("MODEL"), calls.pop("LAST")), (1, 1))
        return calls

    def test_every_form_of_the_call(self):
        names = ("OCEAN:STEP", "ICE", "SIZED", "TEAM", "LONG", "MISSPELT", "COPIED")
        self.assertEqual(self.calls("forms"), dict.fromkeys(names, 1))
        self.assertEqual(self.regions["MODEL > ICE"]["wall_ns"]["max"], 3000000)

    def test_tiny_hot_routines_are_dropped(self):
        self.assertEqual(self.calls("hot"), {"TINY": 10001, "LARGE": 30000})
        self.assertTrue(any("dropped" in each["text"] and "TINY" in each["text"]
                            for each in findings(self.summary(), "overhead")))

    def test_workers_are_under_the_routine_that_forks(self):
        self.assertEqual(self.calls("threads"), {"COLUMN": 6})

    def test_a_missing_exit_is_a_finding(self):
        self.assertEqual(self.calls("early", mistakes=1), {"OUTER": 1, "OUTER > EARLY": 1})
        self.assertIn("EARLY", findings(self.summary(), "unbalanced")[0]["text"])

    def test_leaving_out(self):
        self.assertEqual(self.calls("early", env={"TICKTREE_DEPTH": "2"}), {"OUTER": 1})
        self.assertEqual(self.calls("hot", env={"TICKTREE_EXCLUDE": "tiny,large", "TICKTREE_STEP": "large"}), {})
        self.assertEqual(self.summary()["steps"]["count"], 30000)

    def test_switched_off(self):
        self.execute(program("drhook_model"), "forms", env={"TICKTREE_ENABLE": "0"})
        self.assertFalse((self.folder / "timing").exists())


if __name__ == "__main__":
    main()
