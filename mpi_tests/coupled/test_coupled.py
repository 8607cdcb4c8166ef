"""Real coupled jobs: how components get their names and folders. Exact figures are in tests/coupled."""

import itertools
import os
import re
import shutil
import time

from harness import BUILD, Case, findings, is_open_mpi, main, program, regions_by_path

WRAPPED, UNWRAPPED, UNMEASURED = (program(f"component{ending}") for ending in ("", "_unwrapped", "_unmeasured"))


def part(*words, ranks=1, executable=WRAPPED, name=None):
    return ranks, (["env", f"TICKTREE_COMPONENT={name}"] if name else []) + [executable, *words]


class Coupled(Case):
    def launch(self, *parts, **options):
        """Each part gets a colour of its own."""
        line = []
        for colour, (ranks, words) in enumerate(parts):
            line += [*([":", "-n", ranks] if line else []), *words, f"colour={colour}"]
        return self.start(*line, ranks=parts[0][0], **options)

    def run_job(self, *parts, **options):
        result = self.finish(self.launch(*parts, **options))
        for form, name in (("json", "summary.json"), ("text", "summary.txt")):
            report = self.ticktree("report", "--format", form)
            self.assertEqual((report.stdout, report.stderr), (self.text(f"timing/{name}"), ""))
        return result

    def components(self, summary=None):
        listed = (summary or self.summary())["components"]
        return [(component["name"], component["ranks"], component.get("folder")) for component in listed]

    def assert_folders_hold_their_components(self):
        for _, ranks, folder in self.components():
            self.assertEqual(self.summary(f"timing/{folder}")["run"]["ranks"], ranks)
            self.assertEqual(len(list(self.folder.glob(f"timing/{folder}/rank-*.json"))), ranks)

    def program_named(self, name):
        (self.folder / name).symlink_to(WRAPPED)
        return f"./{name}"

    def test_each_way_of_naming_with_and_without_a_communicator(self):
        land = self.program_named("land")
        for comm, land_folder in ((["comm"], "land-3"), ([], "land")):
            with self.subTest(comm=comm):
                self.run_job(part("ms=1", *comm, ranks=2, name="ocean"), part("ms=1", "name=air", *comm),
                             part("ms=1", *comm, executable=land))
                self.assertEqual(self.components(),
                                 [("ocean", 2, "ocean"), ("air", 1, "air"), ("land", 1, land_folder)])
                self.assert_folders_hold_their_components()
                self.assertEqual(regions_by_path(self.summary())["ocean > work"]["calls"], 6)
                shutil.rmtree(self.folder / "timing")

    def test_a_reduction_over_the_whole_world_still_tells_components_apart(self):
        self.run_job(part("ms=1", name="ocean"), part("ms=1", ranks=2, name="air"), env={"TICKTREE_COMM": "world"})
        self.assertEqual(self.components(), [("ocean", 1, "ocean"), ("air", 2, "air")])

    def test_the_ocean_waits_for_the_air_and_the_coupler_serves(self):
        settings = {"TICKTREE_STEP_LENGTH": "1d", "TICKTREE_LABELS": "case=demo", "TICKTREE_REPORT": "on"}
        result = self.run_job(part(name="server"), part("comm", "ms=100", ranks=2, name="ocean"),
                              part("comm", "ms=700", name="air"), env=settings)
        summary = self.summary()
        coupler, ocean, air = summary["components"]
        self.assertEqual((coupler.get("role"), ocean.get("role"), ocean["waits_for"]), ("server", None, "air"))
        self.assertEqual(findings(summary, "incomplete"), [])
        self.assertIn("ocean waits", findings(summary, "component-imbalance")[0]["text"])
        row = summary["regions"][ocean["region"]]
        self.assertGreater(ocean["wait_ns"]["mean"], max(1e9, 0.99 * row["mpi_ns"]["mean"]))
        self.assertEqual([each["suggested_ranks"] for each in (coupler, ocean, air)], [1, 1, 2])

        own = [self.summary(f"timing/{name}")["throughput"]["sypd"] for name in ("ocean", "air")]
        self.assertEqual((summary["throughput"]["sypd"], summary["throughput"]["cores"]), (min(own), 4))
        facts = {fact["key"]: fact["value"] for fact in summary["description"]}
        self.assertEqual((facts["case"], facts["command"].count(" : ")), ("demo", 2))
        self.assertEqual(result.stderr.count("ticktree summary of"), 1, result.stderr)
        self.assertTrue((self.folder / "timing/air/summary.html").exists())
        self.assertIn('"component_pages":true', self.text("timing/summary.html"))

    def test_folders_do_not_depend_on_who_comes_first(self):
        expected = [(f"component-{first}", ranks, f"component-{first}") for first, ranks in ((0, 1), (1, 2), (3, 1))]
        for late in ((["late"], []), ([], ["late"])):
            self.run_job(part(), part("comm", "ms=1", *late[0], ranks=2), part("comm", "ms=1", *late[1]))
            self.assertEqual(self.components(), expected)
            self.assert_folders_hold_their_components()
            self.assertEqual(sorted(path.name for path in self.folder.glob("timing/[!.]*") if path.name != "earlier"),
                             [folder for _, _, folder in expected] + ["summary.json", "summary.txt"])

    def test_a_rerun_takes_no_stale_folder_and_keeps_the_last_job(self):
        ocean, air = part("comm", "ms=1", name="ocean"), part("comm", "ms=1", name="air")
        for comm in (["comm"], []):
            self.run_job(ocean, air)
            self.run_job(ocean, part("ms=1", *comm, name="ice"))
            self.assertEqual(self.components(), [("ocean", 1, "ocean"), ("ice", 1, "ice")])
        self.run_job(ocean, air)
        compared = self.ticktree("compare", "--threshold", "100000%")
        self.assertEqual(compared.stdout.count("Base  "), 2, compared.stdout)
        self.assertEqual(compared.stderr.count("it has a component ice"), 2, compared.stderr)

        self.run_job(part("ms=1", ranks=2))
        self.assertNotIn("components", self.summary())

    def test_equal_and_odd_names(self):
        names = ["../up", "earlier", 'é "%s" <b>', "summary.json"]
        odd = list(zip(names, [1] * 4, ["_.._up", "_earlier", 'é_"%s"_<b>', "_summary.json"]))
        apart, together = [("twin-0", 1, "twin-0"), ("twin-1", 1, "twin-1")], [("twin", 2, "twin")]
        for comm, twins in ((["comm"], apart), ([], together)):
            self.run_job(*(part("ms=1", *comm, name=name) for name in ["twin", "twin", *names]))
            self.assertEqual(self.components(), twins + odd)
            self.assert_folders_hold_their_components()
            self.assertEqual(os.listdir(self.folder), ["timing"])
            shutil.rmtree(self.folder / "timing")

    def test_a_component_without_the_library_is_not_measured(self):
        for comm, name in itertools.product((["comm"], []), ("ocean", None)):
            if not (comm or name or is_open_mpi()):
                continue  # other launchers do not tell a rank that the job has several programs
            with self.subTest(comm=comm, name=name):
                self.run_job(part("ms=300", executable=UNMEASURED), part("ms=1", *comm, ranks=2, name=name))
                summary = self.summary()
                self.assertEqual([(each["name"], each["ranks"], each.get("role")) for each in summary["components"]],
                                 [(name or "component", 2, None), ("(not measured here)", 1, "not-measured")])
                self.assertEqual(summary["components"][0]["waits_for"], "(not measured here)")
                self.assertEqual(findings(summary, "incomplete"), [])
                self.assertNotIn("advice", summary["coupling"])
                shutil.rmtree(self.folder / "timing")

    def test_one_component_leaves_the_files_of_any_run(self):
        expected = [f"{stem}.{ending}" for stem in ("rank-000000", "rank-000001", "summary")
                    for ending in ("json", "txt")]
        for comm, name in itertools.product((["comm"], []), ("ocean", None)):
            self.run_job(part("ms=1", *comm, ranks=2, name=name))
            self.assertEqual(sorted(os.listdir(self.folder / "timing")), expected)
            self.assertNotIn("components", self.summary())
            shutil.rmtree(self.folder / "timing")

    def test_an_ensemble_shows_its_spread(self):
        for executable in (WRAPPED, UNWRAPPED):
            with self.subTest(executable=executable.name):
                self.run_job(*(part("comm", "alone", f"ms={ms}", executable=executable) for ms in (300, 60, 600)))
                ensemble = self.summary()["coupling"]["ensemble"]
                busy = ensemble["busy_ns"]
                self.assertEqual((ensemble["members"], busy["min_rank"], busy["max_rank"]), (3, 1, 2))
                self.assertGreater(busy["max"], 2 * busy["min"])
                self.assertIn("3 components are alike", self.text("timing/summary.txt"))

    def test_members_that_have_components_of_their_own_make_one_job(self):
        env = {"TICKTREE_COMPONENTS": "work", "TICKTREE_REPORT": "on"}
        for comm, names in ((["comm"], (None, None)), (["comm"], ("a", "b")), ([], ("a", "b"))):
            with self.subTest(comm=comm, names=names):
                result = self.run_job(*(part("ms=1", *comm, ranks=2, name=name) for name in names), env=env)
                self.assertEqual([name for name, _, _ in self.components()],
                                 [names[0] or "component-0", names[1] or "component-2"])
                self.assert_folders_hold_their_components()
                for _, _, folder in self.components():
                    self.assertEqual(self.components(self.summary(f"timing/{folder}")), [("work", 2, None)])
                self.assertEqual(re.findall(r"ticktree summary of .*: (\d+) ranks", result.stderr), ["4"])
                shutil.rmtree(self.folder / "timing")

    def test_a_lone_measured_member_with_components_of_its_own_prints_its_lines_once(self):
        result = self.finish(self.launch(part("ms=1", executable=UNMEASURED), part("ms=1", "comm", ranks=2),
                                         env={"TICKTREE_COMPONENTS": "work", "TICKTREE_REPORT": "on"}))
        self.assertEqual(self.components(), [("work", 2, None)])
        self.assertEqual(result.stderr.count("ticktree summary of"), 1)

    def test_a_killed_job_is_reported_from_where_its_files_are(self):
        job = self.launch(part("stay"), part("comm", "ms=1", "stay", ranks=2), part("comm", "ms=1", "stay", name="air"))
        for _ in range(4):
            self.assertEqual(job.stdout.readline(), "staying\n")
        job.terminate()
        self.finish(job, status=None)
        self.ticktree("report", "-o", "job.json")
        summary = self.json("job.json")
        self.assertEqual(self.components(summary),
                         [("component-0", 1, "component"), ("component-1", 2, "."), ("air", 1, "air")])
        self.assertEqual(len(findings(summary, "incomplete")), 3)
        self.assertNotIn("advice", summary["coupling"])

    def test_a_component_of_one_rank_leaves_the_others_time_to_write(self):
        """MPICH's launcher kills all ranks as soon as one has died."""
        job = self.launch(*(part("comm", "ms=1", "stay", name=name) for name in ("coupler", "air")))
        for _ in range(2):
            self.assertEqual(job.stdout.readline(), "staying\n")
        ended_at = time.monotonic()
        job.terminate()
        self.finish(job, status=None)
        self.assertGreater(time.monotonic() - ended_at, 0.5)
        self.assertEqual(len(list(self.folder.glob("timing/*/rank-000000.json"))), 2)

    def test_the_demo(self):
        demo = BUILD / "bin" / "coupled"
        self.execute(demo, "ocean", ":", "-n", 2, demo, "atmosphere", ranks=4)
        ocean, atmosphere = self.summary()["components"]
        self.assertEqual(ocean["waits_for"], "atmosphere")
        self.assertGreater(atmosphere["suggested_ranks"], 2)


main()
