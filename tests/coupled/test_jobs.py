"""The command on coupled jobs, from made-up rank files with exact times."""

import copy
import json
import random
import shutil

import made_up_jobs
from harness import findings, main, regions_by_path
from synthetic import MS

TRIALS = 60
OCEAN_AND_AIR = (("ocean", 4, 100), ("air", 4, 300))


class Case(made_up_jobs.Case):
    def job(self, folder="timing"):
        return json.loads(self.report(folder, "--format", "json"))

    def column(self, key, summary=None):
        return [component.get(key) for component in (summary or self.job())["components"]]


class Figures(Case):
    def test_work_waiting_cost_and_advice_at_any_size(self):
        for scale in (1, 20, 80):
            with self.subTest(ranks=8 * scale):
                self.write_job(*((name, ranks * scale, work) for name, ranks, work in OCEAN_AND_AIR), folder=f"{scale}")
                job = self.job(f"{scale}")
                self.assertEqual(self.column("rank_list", job), [f"0-{4 * scale - 1}", f"{4 * scale}-{8 * scale - 1}"])
                self.assertEqual([stat["mean"] for stat in self.column("work_ns", job)], [100 * MS, 300 * MS])
                self.assertAlmostEqual(self.column("wait_ns", job)[0]["mean"], 200 * MS, delta=0.1 * MS)
                self.assertEqual(self.column("waits_for", job), ["air", None])
                self.assertEqual(self.column("suggested_ranks", job), [2 * scale, 6 * scale])
                self.assertAlmostEqual(job["coupling"]["predicted"], 200 * MS, delta=MS)
                self.assertAlmostEqual(job["coupling"]["cost"], 1 / 3, places=3)
                self.assertAlmostEqual(job["whole"]["ledger"]["wait"], 1 / 3, places=3)
                self.assertEqual(regions_by_path(job)["air > run"]["wall_ns"]["max_rank"], 4 * scale)
                self.assertEqual(job["run"]["hosts"], 2 * scale)

    def test_ranks_without_a_communicator_are_told_apart_by_name(self):
        self.write_job(("ocean", 150, 100), ("air", 150, 300), has_communicators=False)
        job = self.job()
        self.assertEqual(self.column("rank_list", job), ["0-149", "150-299"])
        self.assertEqual((self.column("suggested_ranks", job), self.column("folder", job)), ([75, 225], [".", "."]))
        self.assertIn("air's own", self.report("--rank", "200"))
        self.assertIn("air's own", self.report("--thread", "0"))
        self.assert_refused("report", "--per-rank", "--format", "csv", saying="is a coupled job")

    def test_components_that_take_turns(self):
        self.write_job(("ocean", 6, 50), ("air", 3, 400), time=450)
        job = self.job()
        self.assertAlmostEqual(job["coupling"]["in_turn"], 1, places=2)
        self.assertEqual(self.column("suggested_ranks", job), [3, 6])
        self.assertAlmostEqual(job["coupling"]["predicted"], 300 * MS, delta=MS)
        self.assertIn("still comes in turn", job["coupling"]["advice"])

    def test_a_server_is_known_by_its_name_or_its_idleness(self):
        self.write_job(("model", 4, 300), ("XIOS", 2, 100), ("coupler", 1, 3), ("observer", 1, 290))
        job = self.job()
        self.assertEqual(self.column("role", job), [None, "server", "server", None])
        self.assertEqual(self.column("suggested_ranks", job), [4, 2, 1, 1])
        self.assertEqual([finding["kind"] for finding in job["findings"]], ["idle-ranks"])

    def test_without_the_wrappers_waiting_is_said_to_be_unknown(self):
        self.write_job(*OCEAN_AND_AIR, wrapped=False)
        self.assertEqual(self.column("wait_ns"), [None, None])
        self.assertNotIn("cost", self.job()["coupling"])
        self.assertIn("was not measured: link or preload ticktree-pmpi", self.report())

    def test_a_large_ensemble(self):
        self.write_job(*((f"m{number}", 1, 200 + number) for number in range(40)))
        for path in self.folder.glob("timing/*/*.json"):
            path.write_text(path.read_text().replace(f"{path.parent.name}'s own", "step"))
        text = self.report()
        self.assertIn("40 components are alike", text)
        self.assertRegex(text, r"from 200 ms \(m0\) to 239 ms\s+\(m39\)")
        self.assertIn("(all 40 are in the details)", text)

    def test_folders_of_other_jobs_and_of_the_user_stay_out(self):
        self.write_job(("ice", 4, 100), ("land", 4, 100), started_at_ns=1, written_at_ns=2)
        self.write_job(*OCEAN_AND_AIR, started_at_ns=3, written_at_ns=4)
        self.write_run({"other": 1}, folder="timing/notes")
        shutil.copytree(self.folder / "timing/ocean", self.folder / "timing/ocean.copy")
        self.assertEqual(self.column("folder"), ["ocean", "air"])

    def test_a_damaged_file_is_named_and_the_rest_reported(self):
        self.write_job(*OCEAN_AND_AIR)
        (self.folder / "timing/air/rank-000002.json").write_text("{")
        result = self.ticktree("report", "--format", "json", status=2)
        self.assertIn("timing/air/rank-000002.json", result.stderr)
        job = json.loads(result.stdout)
        self.assertEqual((job["run"]["missing_ranks"], self.column("suggested_ranks", job)), ([6], [4, 4]))


class Regions(Case):
    def e3sm(self, scale=1):
        def ranks(first, end):
            return range(first * scale, end * scale)

        return {"atm": (ranks(0, 4), 200), "lnd": (ranks(0, 2), 100), "sea ice": (ranks(2, 4), 60),
                "ocn": (ranks(4, 8), 100), "cpl": (ranks(0, 8), 10)}

    def test_components_that_share_ranks_move_together(self):
        for scale, wrapped in ((1, True), (1, False), (40, True)):
            with self.subTest(scale=scale, wrapped=wrapped):
                self.write_regions(self.e3sm(scale), "atm,lnd,sea ice,ocn,cpl", f"{scale}{wrapped}", wrapped)
                job = self.job(f"{scale}{wrapped}")
                self.assertEqual(self.column("group", job), [0, 0, 0, 1, None])
                self.assertEqual(self.column("waits_for", job), [None, None, None, "atm", None])
                self.assertEqual(self.column("suggested_ranks", job), [scale * ranks for ranks in (6, 3, 3, 2, 8)])
                self.assertAlmostEqual(job["coupling"]["predicted"], 210 * MS, delta=MS)
                self.assertEqual([finding["kind"] for finding in job["findings"]], ["component-imbalance"])

    def test_the_list_as_people_type_it(self):
        for names in ("atm,ocn", " atm , ocn ,\r\n", "atm ocn", "ATM;Ocn", "atm,ocn,atm", '"atm,ocn"'):
            with self.subTest(names=names):
                self.write_regions(self.e3sm(), names)
                job = self.job()
                self.assertEqual((self.column("name", job), findings(job, "setting")), (["atm", "ocn"], []))
        self.write_regions(self.e3sm(), "sea ice")
        self.assertEqual(self.column("name"), ["sea ice"])

    def test_a_name_that_is_no_region(self):
        self.write_regions(self.e3sm(), "atm,ocm")
        self.assertIn("names ocm, which is no region; did you mean ocn?", self.report())


class Commands(Case):
    def setUp(self):
        super().setUp()
        self.write_job(*OCEAN_AND_AIR)

    def test_views_of_single_ranks_name_the_subfolder(self):
        self.assert_refused("report", "--rank", "5", saying="ticktree report timing/air --rank 1")
        for arguments in (["--thread", "0"], ["--per-rank", "--format", "csv"], ["--rank", "8"]):
            self.assert_refused("report", *arguments, saying="such as timing/ocean")
        self.assertIn("air's own", self.report("timing/air", "--rank", "1"))

    def test_the_other_views_cover_the_job(self):
        spread = self.report("--spread", "air's own")
        self.assertEqual([line.split()[0] for line in spread.splitlines()[4:]], list("4567"))
        self.assertIn('"air > run > air\'s own"', self.report("--format", "csv"))
        self.assertIn("air;run;air's own ", self.report("--format", "folded"))
        self.assertNotIn("ocean's own", self.report("--subtree", "air"))

    def test_compare_names_the_slower_region_and_not_the_wait_for_it(self):
        self.write_job(("ocean", 4, 100), ("air", 4, 900), folder="slower")
        found = json.loads(self.ticktree("compare", "timing", "slower", "--format", "json", status=1).stdout)
        self.assertEqual([found["regions"][index]["path"] for index in found["responsible"]], ["air > run > air's own"])

    def test_compare_warns_of_another_division_or_length(self):
        self.write_job(("ocean", 2, 100), ("air", 6, 300), folder="moved")
        self.assertIn("has 4 ranks for ocean, not 2", self.ticktree("compare", "timing", "moved").stdout)
        self.write_job(*OCEAN_AND_AIR, folder="short", steps=5)
        self.write_job(*OCEAN_AND_AIR, folder="long", steps=10)
        self.assertIn("has 5 steps of ocean, not 10", self.ticktree("compare", "short", "long").stdout)


class Curves(Case):
    def write_division(self, ocean, air, names=("ocean", "air"), **options):
        folder = f"{ocean}+{air}"
        self.write_job((names[0], ocean, 100 + 240 / ocean), (names[1], air, 20 + 1200 / air), folder=folder, **options)
        return folder

    def scale(self, *folders):
        return json.loads(self.ticktree("scaling", *folders, "--format", "json").stdout)

    def assert_fitted(self, found):
        for component, curve in zip(found["components"], ((100, 240), (20, 1200))):
            self.assertAlmostEqual(component["fixed_ns"], curve[0] * MS, delta=MS)
            self.assertAlmostEqual(component["divided_ns"], curve[1] * MS, delta=MS)
        self.assertEqual(self.column("suggested_ranks", found), [4, 8])
        self.assertAlmostEqual(found["coupling"]["predicted_ns"], 170 * MS, delta=MS)

    def test_divisions_of_the_same_ranks(self):
        folders = [self.write_division(8, 4), self.write_division(1, 11), self.write_division(6, 6)]
        found = self.scale(*folders)
        self.assert_fitted(found)
        self.assertEqual(found["runs"][found["coupling"]["run"]]["path"], "6+6")
        text = " ".join(self.ticktree("scaling", *folders).stdout.split())
        self.assertIn("ocean is busy for 100 ms + 240 ms / ranks, from 130 ms on 8 ranks, 340 ms on 1", text)
        self.assertIn("With 4 ranks for ocean and 8 for air, the job would take about 170 ms, not 220 ms, "
                      "if each component keeps to its curve.", text)

    def test_a_regions_speed_up_goes_by_its_components_ranks(self):
        found = self.scale(self.write_division(1, 3), self.write_division(6, 6))
        self.assert_fitted(found)
        air = next(region for region in found["regions"] if region["path"] == "air > run")
        self.assertAlmostEqual(air["runs"][1]["efficiency"], 420 / 220 / 2, places=3)

    def test_names_that_end_in_the_first_rank_are_matched(self):
        folders = self.write_division(1, 3, ("m-0", "m-1")), self.write_division(6, 6, ("m-0", "m-6"))
        self.assert_fitted(self.scale(*folders))

    def test_a_component_whose_ranks_never_changed_is_taken_to_scale(self):
        folders = self.write_division(6, 3), self.write_division(6, 6)
        self.assertEqual(self.column("fitted", self.scale(*folders)), [False, True])
        self.assertIn("its ranks never changed", self.ticktree("scaling", *folders).stdout)

    def test_runs_that_give_no_curve_say_why(self):
        base = self.write_division(6, 6, steps=5)
        self.assertIn("not equally long", self.scale(base, self.write_division(4, 8, steps=10))["no_curves"])
        self.assertIn("not on ranks of its own", self.scale(base, self.write_division(2, 8, ("a", "b")))["no_curves"])
        unwrapped = self.write_division(1, 2, wrapped=False), self.write_division(2, 1, wrapped=False)
        self.assertIn("ticktree-pmpi", self.ticktree("scaling", *unwrapped).stdout.split("None were fitted")[1])
        self.assert_refused("scaling", base, base, saying="have the same size")


class Damage(Case):
    EXTREMES = (0, 1, 2, 63, 65, 2**31, 2**63 - 1, -1, None, "")

    def damaged(self, document, chance):
        """With a few values replaced by extremes."""
        document = copy.deepcopy(document)
        places, pending = [], [document]
        while pending:
            part = pending.pop()
            for key, value in part.items() if isinstance(part, dict) else enumerate(part):
                if isinstance(value, (dict, list)):
                    pending.append(value)
                else:
                    places.append((part, key))
        for part, key in chance.sample(places, 3):
            part[key] = chance.choice(self.EXTREMES[:7] if chance.random() < 0.9 else self.EXTREMES)
        return document

    def assert_survives(self, *arguments):
        result = self.ticktree(*arguments, status=None)
        self.assertIn(result.returncode, (0, 2), result.stderr)

    def test_extreme_values_crash_nothing(self):
        self.write_job(("ocean", 1, 100), ("air", 2, 300), steps=3)
        self.write_job(("ocean", 2, 50), ("air", 1, 600), folder="other", steps=3)
        own, job = self.job("timing/ocean"), self.job()
        (self.folder / "timing/ocean/rank-000000.json").unlink()
        for seed in range(TRIALS):
            chance = random.Random(seed)
            with self.subTest(seed=seed):
                head = {**own, "run": self.damaged(own["run"], chance)} if seed % 2 else self.damaged(own, chance)
                self.write_json("timing/ocean/summary.json", head)
                self.assert_survives("report")
                coupling = {key: job[key] for key in ("components", "coupling")}
                self.write_json("job.json", {**job, **self.damaged(coupling, chance)})
                self.assert_survives("scaling", "job.json", "other")
                self.assert_survives("report", "job.json")

    def test_extreme_values_in_files_with_world_numbers_crash_nothing(self):
        self.write_job(("ocean", 1, 100), ("air", 2, 300), has_communicators=False)
        own = self.json("timing/rank-000001.json")
        for seed in range(TRIALS):
            with self.subTest(seed=seed):
                place = {key: own[key] for key in ("job", "run", "rank", "elapsed_ns")}
                self.write_json("timing/rank-000001.json", {**own, **self.damaged(place, random.Random(seed))})
                self.assert_survives("report")


main()
