"""The Kokkos tool's entry points under the injected clock; events.c calls them."""

from harness import Case, findings, main, program, regions_by_path

STEPS = 11000


class Events(Case):
    def times(self, *arguments, **options):
        """Nanoseconds a call, by path, of a run without mistakes."""
        self.assertEqual(self.execute(program("kokkos_events"), *arguments, **options).stderr, "")
        self.assertEqual(findings(self.summary(), "unbalanced"), [])
        self.regions = regions_by_path(self.summary())
        return {path: region["wall_ns"]["max"] / region["calls"] for path, region in self.regions.items()}

    def test_every_event_is_a_region_and_none_is_dropped(self):
        copy = "step > deep_copy [now to before]"
        self.assertEqual(self.times(), {"step": 1111, "step > step": 1, "step > sum": 10, "step > by hand": 100,
                                        "step > by hand > offsets": 100, copy: 1000,
                                        f"{copy} > fence [after the copy]": 1000})
        self.assertEqual({region["calls"] for region in self.regions.values()}, {STEPS})

    def test_leaving_out(self):
        times = self.times(env={"TICKTREE_EXCLUDE": "step, deep_copy", "TICKTREE_DEPTH": "1", "TICKTREE_STEP": "step"})
        self.assertEqual(times, {"sum": 10, "by hand": 100, "fence [after the copy]": 1000})
        self.assertEqual(self.summary()["steps"]["count"], STEPS)

    def test_a_kernel_with_the_steps_label_ends_no_step(self):
        for depth in ("0", "1"):
            self.times(env={"TICKTREE_STEP": "step", "TICKTREE_DEPTH": depth})
            self.assertEqual(self.summary()["steps"]["count"], STEPS)

    def test_only_types_are_demangled(self):
        names = list(self.times("names"))
        self.assertEqual(names[:-1], ["sea::Fill", "sea::Fill/sea::Fill", "f", "3d/2d %s", "(unnamed)"])
        self.assertEqual(set(names[-1]), {"n"})

    def test_a_pop_without_a_push_is_a_finding(self):
        self.execute(program("kokkos_events"), "stray")
        self.assertIn("popRegion", findings(self.summary(), "unbalanced")[0]["text"])

    def test_switched_off(self):
        self.execute(program("kokkos_events"), env={"TICKTREE_ENABLE": "0"})
        self.assertFalse((self.folder / "timing").exists())


if __name__ == "__main__":
    main()
