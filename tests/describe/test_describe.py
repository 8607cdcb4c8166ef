"""Throughput, what a run says of itself, and its reports for each interval."""

import json
import shlex

import harness

SYPD = 1800 / 365 / 0.1  # for steps of half an hour that take 100 ms
SCHEDULERS = ("SLURM_JOB_ID", "PBS_JOBID", "LSB_JOBID", "FLUX_JOB_ID")


class Case(harness.Case):
    def model(self, script, status=0, env=None, **settings):
        """Settings are TICKTREE_ variables."""
        variables = {f"TICKTREE_{name.upper()}": value for name, value in settings.items()}
        variables |= dict.fromkeys(SCHEDULERS, "") | (env or {})
        return self.execute(harness.program("describe_model"), *shlex.split(script), status=status, env=variables)

    def description(self, folder="timing"):
        return {fact["key"]: fact["value"] for fact in self.summary(folder)["description"]}

    def settings_found(self):
        return [finding["text"] for finding in harness.findings(self.summary(), "setting")]

    def words(self, *arguments, status=0):
        return " ".join(self.ticktree(*arguments, status=status).stdout.split())


class Throughput(Case):
    def assert_sypd(self, expected):
        throughput = self.summary()["throughput"]
        self.assertAlmostEqual(throughput["sypd"], expected)
        self.assertAlmostEqual(throughput["chsy"], 24 * throughput["cores"] / expected)

    def test_it_comes_from_the_time_loop_alone(self):
        result = self.model("work 9000 steps 1 700 steps 9 50 steps 1 550 work 9000", step_length="30min", report="on")
        self.assert_sypd(SYPD)
        line = "49.3 simulated years a day, 0.487 core hours a simulated year (steps of 30 min, 1 core)"
        self.assertIn(line, self.text("timing/summary.txt"))
        self.assertIn(line, result.stderr)

    def test_pauses_do_not_count(self):
        self.model("steps 3 100 pause work 400 resume steps 3 100 pause steps 5 100 resume steps 2 100",
                   step_length="1800")
        self.assert_sypd(SYPD)

    def test_the_length_may_come_late(self):
        self.model("steps 5 100 finalize set step_length 1h")
        self.assert_sypd(2 * SYPD)

    def test_cores_are_ranks_times_threads(self):
        self.model("steps 5 100", step_length="1800")
        rank = self.json("timing/rank-000000.json")
        (self.folder / "job").mkdir()
        for number in range(3):
            rank |= {"rank": number, "run": rank["run"] | {"ranks": 3}, "openmp_threads": 4}
            (self.folder / f"job/rank-{number:06}.json").write_text(json.dumps(rank))
        self.assertIn("5.84 core hours a simulated year (steps of 30 min, 12 cores)", self.words("report", "job"))

        (self.folder / "job/rank-000002.json").write_text(json.dumps(rank | {"step_length_us": 250000}))
        text = self.words("report", "job")
        self.assertIn("no throughput, since it is 0.25 s on rank 2 and 30 min on rank 0", text)
        self.assertNotIn("simulated", text)

    def test_a_length_without_steps_says_what_to_set(self):
        self.assertIn("set TICKTREE_STEP to the region", self.model("work 5", step_length="6h").stderr)
        self.assertNotIn("throughput", self.summary())
        self.model("work 5", step_length="6h", step="dinamics")
        (text,) = self.settings_found()
        self.assertIn("The nearest name is dynamics.", text)

    def test_a_bad_length_is_named(self):
        self.assertIn('"half an hour" is not a length', self.model("steps 3 1", step_length="half an hour").stderr)
        self.assertNotIn("throughput", self.summary())


class Description(Case):
    def test_the_command_the_job_and_the_threads(self):
        for scheduler in SCHEDULERS:
            self.model("""work 1 'two words' "it's" ''""", env={scheduler: "4711", "OMP_PROC_BIND": "close"})
            facts = self.description()
            self.assertEqual(shlex.split(facts["command"])[1:], ["work", "1", "two words", "it's", ""])
            self.assertEqual((facts["job"], facts["OMP_PROC_BIND"]), ("4711", "close"))
        self.assertRegex(facts["binding"], r"^\d[-,\d]*$")
        self.assertNotIn("mpi", facts)
        self.assertRegex(self.text("timing/summary.txt"),
                         r"\nStarted +20\d\d-\d\d-\d\d \d\d:\d\d UTC: .*\nWith +job=4711")

    def test_labels_as_people_type_them(self):
        for text, expected in (
            ("a=1,b=2", {"a": "1", "b": "2"}),
            (" a = 1 ; b = 2;\r\n", {"a": "1", "b": "2"}),
            ("a=1 b=2 a=3", {"a": "3", "b": "2"}),
            ("grid=360,180, time step=30 min", {"grid": "360,180", "time step": "30 min"}),
            ("flags=-O2 -march=native b=", {"flags": "-O2 -march=native", "b": ""}),
            ("""note="with dt=30, b=2" größe='%s'""", {"note": "with dt=30, b=2", "größe": "%s"}),
        ):
            with self.subTest(text):
                self.model("work 1", labels=text)
                self.assertEqual(dict(list(self.description().items())[:len(expected) + 1]),
                                 expected | {"command": self.description()["command"]})
        self.assertIn('"hires" is not a list', self.model("work 1", labels="hires").stderr)

    def test_calls_add_to_the_variable(self):
        self.model("label b 'x=1, y=2' work 1 finalize label job mine label c 3 label c 4", labels="a=1,b=2")
        self.assertLessEqual({"a": "1", "b": "x=1, y=2", "c": "4", "job": "mine"}.items(), self.description().items())

    def test_it_is_bounded_and_valid(self):
        many = " ".join(f"label k{number} v" for number in range(31))
        result = self.model(f"work 1 label long {'é' * 3000} label ' ' v {many} label late v", labels="raw=\udcff")
        self.assertEqual(result.stdout, "label: 1\nlabel: 3\n")
        facts = self.description()
        self.assertEqual((facts["long"], facts["raw"]), ("é" * 254 + "...", "\\xff"))
        self.assertLess(len(facts["command"].encode()), 512)
        self.assertLess(self.text("timing/summary.txt").count("é"), 200)

    def test_a_killed_run_has_it_too(self):
        self.model("steps 3 100 label b 2 kill", status=-15, labels="a=1", step_length="1800")
        self.assertRegex(self.words("report", "timing"), "49.3 simulated years.* a=1; b=2")


class Intervals(Case):
    def assert_calls(self, **expected):
        for folder, calls in expected.items():
            (region,) = self.summary(folder)["regions"]
            self.assertEqual(region["calls"], calls, folder)
            self.assertEqual(self.ticktree("report", folder, "--format", "json").stdout,
                             self.text(f"{folder}/summary.json"))
            self.assertEqual(sorted(path.name for path in (self.folder / folder).iterdir()),
                             ["rank-000000.json", "rank-000000.txt", "summary.json", "summary.txt"])

    def test_each_has_its_report_and_the_rest_goes_to_the_last_folder(self):
        result = self.model("steps 3 100 finalize reset set dir b steps 4 50 finalize set dir c reset work 1",
                            dir="a", step_length="1800")
        self.assertEqual((result.stdout, result.stderr), ("", ""))
        self.assert_calls(a=3, b=4, c=1)
        self.assertAlmostEqual(self.summary("b")["throughput"]["sypd"], 2 * SYPD)

    def test_without_a_reset_they_add_up(self):
        self.model("steps 3 1 finalize set dir b steps 4 1 finalize set dir b work 1", dir="a")
        self.assert_calls(a=3, b=8)

    def test_snapshots_and_the_end_spoil_none(self):
        late = "work 1 snapshot reset work 1 snapshot"
        self.model(f"steps 3 1 finalize {late} reset set dir b steps 4 1 finalize {late}", dir="a")
        self.assert_calls(a=3, b=4)

    def test_a_kill_leaves_the_interval_that_has_a_folder(self):
        start = "steps 3 1 finalize reset set dir b steps 4 1 finalize reset"
        self.model(f"{start} work 1 kill", dir="a", status=-15)
        self.assertEqual(self.json("b/rank-000000.json")["ending"], "finalize")
        self.model(f"{start} set dir c steps 2 1 kill", dir="a", status=-15)
        self.assertEqual(self.json("c/rank-000000.json")["steps"]["count"], 2)
        self.assertEqual(self.summary("b/earlier/000001")["steps"]["count"], 4)

    def test_the_folder_changes_only_after_finalize(self):
        result = self.model("work 1 set dir b finalize set dir c set dir d", dir="a")
        self.assertEqual(result.stdout, "set: 6\nset: 6\n")
        self.assertRegex(result.stderr, "after ticktree_finalize, so results still go to .*/a\n.*/c\n")
        self.assertEqual(self.model("work 1 finalize set dir b", enable="off").stdout, "")

    def test_a_run_that_keeps_its_folder_writes_its_end_there(self):
        self.model("steps 3 1 finalize reset work 1", dir="a")
        self.assert_calls(a=1)


class SeveralRuns(Case):
    def setUp(self):
        super().setUp()
        for folder, job, level in (("a", "1", "O2"), ("b", "2", "O2"), ("c", "3", "O3, lto=on")):
            self.model("steps 5 100", dir=folder, step_length="1h" if folder == "c" else "1800",
                       labels=f"case=same, opt={level}", env={"SLURM_JOB_ID": job, "OMP_NUM_THREADS": job})

    def test_compare_shows_throughput_and_what_differs(self):
        text = self.words("compare", "a", "b", "c")
        self.assertRegex(text, "49.3 SYPD, .* New .* 98.6 SYPD")
        self.assertIn("Differs step length: 30 min in a, b; 1 h in c opt: O2 in a, b; O3 in c", text)
        self.assertIn("lto: none in a, b; on in c", text)
        report = json.loads(self.ticktree("compare", "a", "c", "--format", "json").stdout)
        self.assertAlmostEqual(report["runs"][0]["throughput"]["sypd"], SYPD)
        self.assertEqual({found["key"]: found["values"] for found in report["differences"]},
                         {"step length": ["30 min", "1 h"], "opt": ["O2", "O3"], "lto": ["", "on"],
                          "OMP_NUM_THREADS": ["1", "3"]})

    def test_a_run_of_an_earlier_release_differs_in_nothing(self):
        old = {key: value for key, value in self.summary("a").items() if key not in ("description", "throughput")}
        (self.folder / "old.json").write_text(json.dumps(old))
        self.assertNotIn("Differs", self.words("compare", "old.json", "c"))

    def test_scaling_expects_other_threads(self):
        larger = self.summary("c")
        larger["run"]["openmp_threads"] = 3
        (self.folder / "larger.json").write_text(json.dumps(larger))
        text = self.words("scaling", "a", "larger.json")
        self.assertRegex(text, "49.3 SYPD.* 98.6 SYPD.* opt: O2 in a; O3 in larger.json")
        self.assertNotIn("OMP_NUM_THREADS", text)


harness.main()
