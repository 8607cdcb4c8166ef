"""ticktree compare and ticktree scaling, on runs with chosen times."""

import json

import harness
import synthetic


def model(steps=10, solve=6, halo=2, init=50, rest=1, **more):
    """Milliseconds per step, but for init."""
    children = {"solve": solve, "halo": halo, "tiny": 0.01, **more}
    children = {name: time for name, time in children.items() if time}
    step = sum(children.values()) + rest
    times = {"init": init, "run": step * steps, "run > step": (step * steps, steps)}
    times.update({f"run > step > {name}": (time * steps, steps) for name, time in children.items()})
    return times


class Runs(synthetic.Case):
    def record(self, folder, steps=10, marked=True, ranks=1, **times):
        self.write_run(*[model(steps, **times)] * ranks, folder=folder, steps=steps if marked else None)


class Compare(Runs):
    def setUp(self):
        super().setUp()
        self.record("base")

    def compare(self, *arguments, status):
        return self.ticktree("compare", *(arguments or ("base", "new")), status=status).stdout

    def compare_with_three(self, status):
        return self.compare("base", "base", "base", "new", status=status)

    def assert_blames(self, text, *starts):
        lines = [line for line in text.splitlines() if line.startswith("Regression: ")]
        self.assertEqual([line[12:].split(" is ")[0] for line in lines], list(starts), text)

    def test_names_the_deepest_region(self):
        self.record("new", solve=9)
        text = self.compare(status=1)
        self.assert_blames(text, "run > step > solve")
        self.assertEqual(self.row(text, "solve"),
                         ["step", "6.00 ms", "9.00 ms", "+3.00 ms", "+50.0%", "~30%", "SLOWER"])
        self.assertEqual(self.row(text, "step")[-1], "slower")
        self.assertIn("+30.0 ms over the run", text)

    def test_faster_passes(self):
        self.record("new", solve=3)
        text = self.compare(status=0)
        self.assertEqual(self.row(text, "solve")[-1], "faster")
        self.assertIn("No regression.", text)

    def test_a_parent_is_blamed_for_its_own_time(self):
        self.record("new", rest=5, halo=2.5)
        self.assert_blames(self.compare_with_three(status=1), "run > step", "run > step > halo")

    def test_one_slow_rank_among_many(self):
        self.record("base", ranks=32)
        self.write_run(*[model()] * 31, model(solve=7), folder="new", steps=10)
        self.assert_blames(self.compare_with_three(status=1), "run > step > solve")

    def test_threshold_and_floor(self):
        self.record("new", solve=6.5)
        self.assertIn("Undecided: run > step > solve changed by +5.00 ms", self.compare(status=0))
        self.compare("base", "new", "--threshold", "5%", status=1)
        self.compare_with_three(status=1)
        self.compare("base", "base", "base", "new", "--threshold", "10", status=0)
        self.record("new", tiny=0.02)
        self.assertIn("1 region below the floor", self.compare(status=0))
        self.assert_blames(self.compare("base", "new", "--floor=20 us", status=1), "run > step > tiny")

    def test_the_time_at_stake_is_judged_for_the_whole_run(self):
        self.record("base", small=0.2)
        self.record("new", small=0.3)
        self.assertEqual(self.row(self.compare_with_three(status=0), "small")[-1], "little at stake")
        self.record("new", small=0.2, solve=2, halo=3.5)
        text = self.compare(status=0)
        self.assertEqual(self.row(text, "halo")[-1], "outweighed")
        self.assertIn("the whole run gained 25.0 ms", text)
        self.record("new", small=0.2, solve=3, halo=5)
        self.assert_blames(self.compare(status=1), "run > step > halo")

    def test_untimed_start_up_counts(self):
        self.record("new")
        profile = self.json("new/rank-000000.json")
        self.write_json("new/rank-000000.json", {**profile, "elapsed_ns": 2 * profile["elapsed_ns"]})
        self.assert_blames(self.compare(status=1), "the whole run")

    def test_new_work_is_a_regression(self):
        self.record("new", chemistry=4)
        self.assert_blames(self.compare(status=1), "run > step > chemistry")

    def test_a_renamed_region_is_not(self):
        self.record("new", solve=0, solver=6)
        text = self.compare(status=0)
        self.assertEqual((self.row(text, "solve")[-1], self.row(text, "solver")[-1]), ("gone", "new"))
        self.record("new", solve=0, solver=6, rest=2)
        self.assert_blames(self.compare_with_three(status=1), "run > step")

    def test_different_numbers_of_steps(self):
        self.record("new", steps=40)
        self.assertEqual(self.row(self.compare(status=0), "init")[:3], ["call", "50.0 ms", "50.0 ms"])
        self.record("new", steps=6, solve=9)
        self.assert_blames(self.compare(status=1), "run > step > solve")
        self.record("new", steps=1)
        self.assert_refused("compare", "base", "new", saying="a run of one step")

    def test_a_single_call_gets_a_wide_margin_unless_told(self):
        self.record("new", init=55)
        self.assertEqual(self.row(self.compare(status=0), "init")[-2:], ["~70%", "within noise"])
        self.compare("base", "new", "--threshold", "5%", status=1)
        self.record("new", init=100)
        self.assert_blames(self.compare(status=1), "init")
        self.record("base", init=3)
        self.record("new", init=7)
        self.compare(status=0)

    def test_a_longer_run_without_steps_gets_a_hint(self):
        self.record("base", marked=False)
        self.record("new", steps=20, marked=False)
        self.assertIn("TICKTREE_STEP", self.compare(status=1))

    def test_several_baselines(self):
        self.record("new", solve=6.8)
        self.record("other", solve=6.6)
        self.compare("base", "base", "new", status=1)
        self.assertEqual(self.row(self.compare("base", "other", "new", status=0), "solve")[-1], "within noise")

    def test_waiting_is_not_blamed(self):
        for folder, solve, wait in (("base", 6, 2), ("new", 9, 5), ("late", 6, 5)):
            self.record(folder, solve=solve, halo=wait)
            self.report(folder, "-o", f"{folder}.json")
            summary = self.json(f"{folder}.json")
            halo = harness.regions_by_path(summary)["run > step > halo"]
            halo["wait_ns"] = halo["wall_ns"]
            halo["work_ns"] = dict.fromkeys(halo["wall_ns"], 0)
            self.write_json(f"{folder}.json", summary)
        text = self.compare("base.json", "new.json", status=1)
        self.assert_blames(text, "run > step > solve")
        self.assertEqual(self.row(text, "halo")[-1], "waits longer")
        self.assertIn("Ranks wait longer in run > step > halo.", self.compare("base.json", "late.json", status=1))

        solve = [region["name"] for region in summary["regions"]].index("solve")
        summary["findings"] = [{"kind": "imbalance", "region": solve, "stake": 1, "text": ""}]
        self.write_json("late.json", summary)
        report = self.compare("base.json", "late.json", status=1)
        self.assertIn("The new run is uneven over ranks in run > step > solve.", report)

    def test_waiting_is_not_blamed_without_the_wrappers(self):
        self.record("base", ranks=3)
        self.write_run(model(halo=12), model(solve=16), model(halo=12), folder="new", steps=10)
        text = self.compare(status=1)
        self.assert_blames(text, "run > step > solve")
        self.assertEqual(self.row(text, "halo")[-1], "seems to wait")

    def test_a_slower_exchange_is_blamed_beside_uneven_work(self):
        self.write_run(model(halo=12), model(solve=16), model(halo=12), folder="base", steps=10)
        self.write_run(model(solve=9, halo=14), model(solve=19, halo=4), model(solve=9, halo=14),
                       folder="new", steps=10)
        self.assert_blames(self.compare_with_three(status=1), "run > step > solve", "run > step > halo")

    def test_json(self):
        self.record("new", solve=9, halo=2.4, tiny=0, **{'a "b" %s': 0.5})
        found = json.loads(self.compare("base", "new", "--format", "JSON", status=1))
        regions = {region["name"]: region for region in found["regions"]}
        self.assertEqual((found["format"], found["regression"], found["warnings"]), ("ticktree-compare", True, []))
        self.assertEqual([(run["path"], run["steps"]) for run in found["runs"]], [("base", 10), ("new", 10)])
        self.assertEqual([found["regions"][index] for index in found["responsible"]], [
            {"name": "solve", "parent": 3, "path": "run > step > solve", "per": "step", "base_ns": 6_000_000,
             "new_ns": 9_000_000, "noise_ns": 1_800_000, "noise_assumed": True, "stake_ns": 30_000_000,
             "verdict": "slower",
             "runs_ns": [6000000, 9000000]}])
        self.assertEqual([found["regions"][index]["name"] for index in found["undecided"]], ["halo"])
        self.assertEqual((regions["tiny"]["verdict"], regions['a "b" %s']["verdict"]), ("gone", "new"))
        self.assertEqual(self.compare("base", "new", "-o", "out.json", status=1), "")
        self.assertEqual(self.json("out.json"), found)

    def warnings(self, status=0):
        result = self.ticktree("compare", "base", "new", "-f", "json", status=status)
        warnings = json.loads(result.stdout)["warnings"]
        for warning in warnings:
            self.assertIn(warning["text"], result.stderr)
            self.assertIn("Warning: " + warning["text"], self.compare(status=status))
        return [(warning["kind"], warning["run"]) for warning in warnings]

    def test_runs_that_are_cut_short_or_unlike(self):
        self.write_run({"init": 50}, folder="new")
        self.assertEqual(self.warnings(), [("regions", 1), ("steps", 1)])
        self.record("new")
        profile = self.json("new/rank-000000.json")
        self.write_json("new/rank-000000.json", {**profile, "ending": "abort"})
        self.assertEqual(self.warnings(), [("incomplete", 1)])
        self.assertNotIn("No regression.", self.compare(status=0))
        self.write_json("new/rank-000000.json", {**profile, "run": {**profile["run"], "program": "tool"}})
        self.assertEqual(self.warnings(), [("program", 0)])
        self.record("new", ranks=2)
        self.assertEqual(self.warnings(), [("size", 0)])

    def test_want_of_a_core_is_no_regression(self):
        self.record("new", solve=18, halo=6, rest=3, init=150)
        self.report("new", "-o", "new.json")
        self.compare("base", "new.json", status=1)
        summary = self.json("new.json")
        for starved, status in ((280, 0), (100, 1)):
            summary["run"]["starved_ns"] = starved * synthetic.MS
            self.write_json("new.json", summary)
            self.assertRegex(self.compare("base", "new.json", status=status), "Warning: .* waiting for a core")

    def test_an_error_outranks_a_regression(self):
        self.record("new", ranks=2, solve=9)
        (self.folder / "new/rank-000001.json").write_text("{")
        text = self.compare(status=2)
        self.assertIn("INCOMPLETE", text)
        self.assertIn("ticktree scaling", text)
        self.assert_refused("compare", "base", "absent", saying="absent")
        self.write_run({}, folder="empty")
        self.assert_refused("compare", "base", "empty", saying="empty timed no region")
        self.assert_refused("compare", "base", saying="BASE... NEW")
        self.assert_refused("compare", "base", "base", "--threshold", "0.05", saying="such as 5%")


class History(Runs):
    def keep(self, name, program="model", **options):
        self.record("scratch/" + name, **options)
        self.report("scratch/" + name, "-o", "scratch/kept.json")
        summary = self.json("scratch/kept.json")
        summary["run"].update(id=name, program=program)
        self.write_json(f"timing/earlier/{name}/summary.json", summary)

    def test_the_newest_run_is_compared_with_the_earlier_ones(self):
        self.keep("000002")
        self.keep("any name")
        self.record("timing")
        text = self.ticktree("compare").stdout
        self.assertRegex(text, "Base +timing/earlier/000002: .*\nBase +timing/earlier/any name: .*\nNew +timing: ")
        self.record("timing", solve=12)
        (self.folder / "timing").rename(self.folder / "elsewhere")
        self.assertIn("solve is slower", self.ticktree("compare", env={"TICKTREE_DIR": "elsewhere\r"}, status=1).stdout)

    def test_unlike_and_incomplete_runs_are_passed_over(self):
        self.record("timing")
        self.assert_refused("compare", saying="timing holds no earlier run")
        self.keep("1", program="tool", solve=1)
        self.keep("2", ranks=2, solve=1)
        self.keep("3", steps=1)
        self.write_json("timing/earlier/4/rank-000000.json",
                        {**synthetic.profile([model(solve=1)], run="killed"), "ending": "snapshot"})
        self.write_json("timing/earlier/5/summary.json", [])
        lines = self.ticktree("compare", status=2).stderr.splitlines()
        sayings = ("is of tool", "has 2 ranks", "one step", "is incomplete", "not a ticktree", "holds no earlier run")
        self.assertEqual(len(lines), len(sayings), lines)
        for line, saying in zip(lines, sayings):
            self.assertIn(saying, line)
        self.keep("6")
        self.assertEqual(self.ticktree("compare").stdout.count("Base "), 1)

    def test_no_results(self):
        self.assert_refused("compare", saying="timing")


class Scaling(Runs):
    def record_sizes(self, *sizes, halo=lambda ranks: 1):
        for ranks in sizes:
            self.record(f"on{ranks}", ranks=ranks, solve=64 / ranks, halo=halo(ranks), rest=0, init=0.1)

    def test_names_the_region_that_stops_first(self):
        self.record_sizes(1, 2, 4, 8, halo=lambda ranks: 4 / min(ranks, 2))
        self.report("on4", "-o", "on4.json")
        text = self.ticktree("scaling", "on8", "on1", "on4.json", "on2").stdout
        self.assertEqual(self.row(text, "solve"), ["step", "64.0 ms", "2.00x 100%", "4.00x 100%", "8.00x 100%"])
        self.assertEqual(" ".join(self.row(text, "halo")), "step 4.00 ms 2.00x 100% 2.00x 50% 2.00x 25% 4 ranks")
        self.assertIn("Stops scaling first: run > step > halo, at 4 ranks, with an efficiency of 50%", text)
        self.assertIn("at 8 ranks", self.ticktree("scaling", "on1", "on4", "on8", "--efficiency", "40").stdout)

    def test_the_deepest_and_costliest_of_those_that_stop_together(self):
        self.record("small", solve=8, halo=4, output=1)
        self.record("large", ranks=2, solve=4, halo=5, output=1, init=25)
        text = self.ticktree("scaling", "small", "large").stdout
        self.assertEqual([self.row(text, name)[-1] for name in ("step", "halo", "output")], ["2 ranks"] * 3)
        self.assertIn("Stops scaling first: run > step > halo,", text)

    def test_weak_scaling_and_different_lengths(self):
        self.record("small", ranks=2)
        self.record("large", ranks=8, steps=30)
        text = self.ticktree("scaling", "--weak", "small", "large").stdout
        self.assertEqual(self.row(text, "solve")[-1], "4.00x 100%")
        self.assertIn("Every region scales.", text)

    def test_many_runs_fit_the_page(self):
        self.record_sizes(*range(1, 8))
        text = self.ticktree("scaling", *[f"on{ranks}" for ranks in range(1, 8)]).stdout
        self.assertIn("7.00x 100%", text)
        self.assertLessEqual(max(map(len, text.splitlines())), 120)

    def mark_mpi(self, folder, name):
        for path in (self.folder / folder).glob("rank-*.json"):
            profile = self.json(path)
            for region in profile["regions"]:
                region["mpi"] = "all" if region["name"] == name else "none"
            self.write_json(path, {**profile, "mpi_wrapped": 1})

    def test_a_call_that_grows_from_nothing_and_the_time_outside_mpi(self):
        self.record("on1", solve=16, halo=0, rest=0, tiny=0, init=0.1)
        self.record("on4", ranks=4, steps=20, solve=4, halo=0, rest=0, tiny=0, init=0.1, MPI_Allreduce=6.5)
        self.assertIn("link ticktree-pmpi", self.ticktree("scaling", "on1", "on4").stdout)
        self.mark_mpi("on4", "MPI_Allreduce")
        text = self.ticktree("scaling", "on1", "on4").stdout
        self.assertEqual(self.row(text, "outside MPI, on the mean rank"), ["step", "16.0 ms", "4.00x 100%"])
        self.assertEqual(self.row(text, "MPI_Allreduce"), ["step", "-", "+6.50 ms", "4 ranks"])
        self.assertIn("run > step > MPI_Allreduce, at 4 ranks, where it grows from nothing; that costs 130 ms", text)

        found = json.loads(self.ticktree("scaling", "on4", "on1", "--format", "json").stdout)
        call = found["regions"][found["first_to_stop"]]
        self.assertEqual((call["name"], call["from_nothing"], call["stops_at"]), ("MPI_Allreduce", True, 1))
        self.assertEqual(call["runs"], [None, {"ns": 6_500_000, "speedup": 0, "efficiency": 0, "lost_ns": 130_000_000}])
        self.assertEqual([run["speedup"] for run in found["outside_mpi"]["runs"]], [1, 4])

    def test_what_costs_most_is_named_beside_what_stops_first(self):
        for ranks, gather in ((1, 0), (2, 0), (8, 20)):
            self.record(f"on{ranks}", ranks=ranks, solve=64 / ranks, halo=1, rest=0, init=0.1, gather=gather)
        text = self.ticktree("scaling", "on1", "on2", "on8").stdout
        self.assertIn("Stops scaling first: run > step > halo, at 2 ranks", text)
        self.assertIn("Costs most at 8 ranks: run > step > gather, which grows from nothing", text)

    def test_a_new_timer_round_old_work_is_no_growth(self):
        self.record("on1", solve=16, halo=0, rest=16, init=0.1)
        self.record("on4", ranks=4, solve=4, halo=0, rest=0, init=0.1, timed=4)
        self.assertIn("Every region scales.", self.ticktree("scaling", "on1", "on4").stdout)

    def test_a_run_that_aborted_is_not_judged(self):
        self.record_sizes(1, 2, halo=lambda ranks: 0)
        self.write_json("on4/rank-000000.json", {**synthetic.profile([{"init": 0.1}], ranks=4), "ending": "abort"})
        text = self.ticktree("scaling", "on1", "on2", "on4").stdout
        self.assertIn("Warning: on4 is incomplete", text)
        self.assertEqual(self.row(text, "the whole run")[-2:], ["2.00x 100%", "-"])
        self.assertNotIn("Every region scales", text)

    def test_threads_without_timers_count(self):
        for folder, threads, key in (("two", 2, "busy"), ("four", 4, "openmp")):
            profile = synthetic.profile([model(solve=16 / threads)], steps=10)
            profile.update({"placement": {"busy_threads": threads}} if key == "busy" else {"openmp_threads": threads})
            self.write_json(f"{folder}/rank-000000.json", profile)
        text = self.ticktree("scaling", "four", "two").stdout
        self.assertEqual(self.row(text, "Speed-up and efficiency")[1:3], ["1 x 2", "1 x 4"])
        self.assertEqual(self.row(text, "solve")[-1], "2.00x 100%")

    def test_needs_different_sizes(self):
        self.record_sizes(2)
        self.assert_refused("scaling", "on2", "on2", saying="the same size")
        self.assert_refused("scaling", "on2", saying="at least two runs")


if __name__ == "__main__":
    harness.main()
