"""A report for each interval, by every route to a summary; and the description over ranks."""

import shutil

from harness import Case, main, program, regions_by_path

DAYS = {"day-1": 3, "day-2": 4, "day-3": 5}  # with their steps


class Intervals(Case):
    def run_model(self, *arguments, **settings):
        for day in DAYS:
            shutil.rmtree(self.folder / day, ignore_errors=True)
        settings = {"TICKTREE_SNAPSHOT": "1ms", "TICKTREE_STEP_LENGTH": "1h"} | settings
        self.assertEqual(self.execute(program("interval_model"), *arguments, ranks=4, env=settings).stderr, "")

    def assert_interval(self, folder, ranks, steps):
        summary = self.summary(folder)
        self.assertEqual((summary["whole"]["ranks"], summary["steps"]["count"]), (ranks, steps), folder)
        self.assertEqual(regions_by_path(summary)["run > dynamics"]["calls"], ranks * steps)
        self.assertEqual(summary["throughput"]["step_length_us"], 3600e6)
        self.assertRegex({fact["key"]: fact["value"] for fact in summary["description"]}["mpi"], r"^[^\t,]*MPI.*\d")
        self.assertEqual(self.ticktree("report", folder, "--format", "json").stdout,
                         self.text(f"{folder}/summary.json"))
        self.assertNotIn("incomplete", [finding["kind"] for finding in summary["findings"]])

    def test_with_and_without_a_communicator(self):
        for arguments, settings in (
            (["comm"], {}),
            (["comm"], {"TICKTREE_RANK_FILES": "none"}),
            ([], {"TICKTREE_COMM": "world"}),
            ([], {}),
            (["in_turn"], {}),
        ):
            with self.subTest(arguments=arguments, settings=settings):
                self.run_model(*arguments, **settings)
                for day, steps in DAYS.items():
                    self.assert_interval(day, 4, steps)
                    self.assertEqual(list((self.folder / day).glob("[.e]*")), [])

    def test_components(self):
        for arguments in (["split"], ["split", "in_turn"], ["split", "in_turn", "reversed"]):
            with self.subTest(arguments):
                self.run_model(*arguments, TICKTREE_SNAPSHOT="0")
                for day, steps in DAYS.items():
                    self.assertEqual([component["ranks"] for component in self.summary(day)["components"]], [2, 2])
                    self.assert_interval(f"{day}/interval_model-0", 2, steps)
                    self.assert_interval(f"{day}/interval_model-2", 2, steps)


main()
