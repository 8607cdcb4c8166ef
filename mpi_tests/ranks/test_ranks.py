"""Ranks that differ, with and without a communicator."""

import shutil

from harness import Case, findings, main, program, regions_by_path

SCENARIOS = program("rank_scenarios")
WORLD = {"TICKTREE_COMM": "world"}


class Ranks(Case):
    def assert_command_agrees(self, folder="timing"):
        for form, name in (("json", "summary.json"), ("text", "summary.txt")):
            self.assertEqual(self.ticktree("report", folder, "--format", form).stdout, self.text(f"{folder}/{name}"))

    def ranks_by_region(self, folder="timing"):
        return {path: region["ranks"] for path, region in regions_by_path(self.summary(folder)).items()}

    def test_differing_regions_by_every_route(self):
        # Rank 2 never calls ticktree, so under TICKTREE_COMM=world it stays away from the reduction.
        for arguments, settings in ((["comm"], {}), ([], {}), ([], WORLD)):
            with self.subTest(arguments=arguments, settings=settings):
                result = self.execute(SCENARIOS, "differing_regions", *arguments, ranks=5, env=settings)
                summary = self.summary()
                self.assertEqual((summary["run"]["ranks"], summary["run"]["missing_ranks"]), (5, []))
                self.assertEqual(
                    self.ranks_by_region(), {"first": 4, "second": 4, "uneven count": 4, "skipped by one": 3}
                )
                regions = regions_by_path(summary)
                self.assertEqual(regions["uneven count"]["calls"], 10 + 11 + 13 + 14)
                wall = regions["second"]["wall_ns"]
                self.assertEqual((wall["min_rank"], wall["max_rank"]), (0, 4))
                for key, expected in {"min": 1e6, "max": 5e6, "mean": 3e6, "stddev": 1581139}.items():
                    self.assertAlmostEqual(wall[key], expected, delta=50)
                self.assertIn("on ranks 1,3-4", findings(summary, "unbalanced")[0]["text"])
                self.assertEqual(result.stderr.count("ticktree:"), 1, result.stderr)
                self.assertLessEqual(max(map(len, self.text("timing/summary.txt").splitlines())), 120)
                self.assert_command_agrees()
                shutil.rmtree(self.folder / "timing")

    def test_a_pending_wildcard_receive_is_untouched(self):
        for arguments, settings in ((["comm"], {}), ([], WORLD)):
            result = self.execute(SCENARIOS, "pending_wildcard", *arguments, ranks=3, env=settings)
            self.assertEqual(result.stdout, "status 0, summary 1, message 1\n" * 3)
            self.assertEqual(self.ranks_by_region(), {"work": 3, "afterwards": 3})
            self.assert_command_agrees()
            shutil.rmtree(self.folder / "timing")

    def test_ranks_that_finalize_unequally_often_do_not_hang(self):
        self.execute(SCENARIOS, "finalize_unequally", "comm", ranks=7)  # so that one passes on others' merges
        self.assertEqual(self.ranks_by_region(), {"work": 7, "afterwards": 7})

    def test_a_smaller_run_follows_a_larger_one(self):
        self.execute(SCENARIOS, "plain", ranks=4)
        self.execute(SCENARIOS, "plain", ranks=2, env={"TICKTREE_SNAPSOHT": "1"})
        self.assertEqual(self.summary()["run"]["ranks"], 2)
        self.assertEqual(self.ranks_by_region(), {"work": 2})
        self.assert_command_agrees()

    def test_regions_round_init_and_finalize(self):
        for arguments in (["comm"], []):
            self.execute(SCENARIOS, "plain", *arguments, ranks=2, env={"WRAP_MPI": "1"})
            regions = regions_by_path(self.summary())
            self.assertEqual({name: (row["calls"], row["open"]) for name, row in regions.items()},
                             {"init": (2, 0), "work": (2, 0), "finalize": (2, 0)})
            self.assertEqual(self.json("timing/rank-000001.json")["rank"], 1)
            self.assert_command_agrees()

    def test_components_of_one_job_are_kept_apart(self):
        others = [":", "-n", 1, program("coupler"), "split", ":", "-n", 1, SCENARIOS, "component"]
        self.execute(SCENARIOS, "component", *others, ranks=2)
        folders = [path.parent.relative_to(self.folder) for path in self.folder.glob("timing/*/summary.json")]
        self.assertCountEqual([self.ranks_by_region(folder) for folder in folders], [{"ocean": 2}, {"air": 1}])
        for folder in folders:
            self.assert_command_agrees(folder)

    def test_an_executable_without_the_library_is_missing_and_no_hang(self):
        self.execute(SCENARIOS, "plain", ":", "-n", 1, program("coupler"), ranks=2)
        self.assertEqual(self.summary()["run"]["missing_ranks"], [2])

    def test_one_rank_switched_off_is_no_hang(self):
        others = [":", "-n", 1, "env", "TICKTREE_ENABLE=0", SCENARIOS, "plain", "comm"]
        self.execute(SCENARIOS, "plain", "comm", *others, ranks=1)
        self.assertEqual(self.ranks_by_region(), {"work": 1})

    def test_an_unwritable_folder_and_a_bad_setting_are_said_once(self):
        (self.folder / "file").touch()
        settings = {"TICKTREE_DIR": "file/timing", "TICKTREE_MEMROY": "1"}
        result = self.execute(SCENARIOS, "pending_wildcard", "comm", ranks=3, env=settings)
        self.assertEqual(result.stdout, "status 7, summary 0, message 1\n" * 3)
        self.assertEqual(result.stderr.count("Not a directory"), 1)
        self.assertEqual(result.stderr.count("did you mean TICKTREE_MEMORY"), 1)
        self.assertRegex(result.stderr, r"(?m)^afterwards +3 ")


main()
