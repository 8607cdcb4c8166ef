"""A real run's timeline, for Perfetto and on the page."""

import json
import re

from harness import Case, main, program
from timelines import assert_barriers_hold, assert_nested, slices_by_track

MODEL = program("timeline_model")
TRACED = {"TICKTREE_TRACE": "on"}
PHYSICS = '"physics" <b>'
RANKS = 3


def steps_on(page):
    return json.loads(re.search(r'<script id="timeline"[^>]*>(.*?)</script>', page, re.S).group(1))["steps"]


class Timeline(Case):
    def trace(self):
        return json.loads(self.ticktree("report", "--format", "perfetto").stdout)

    def shift_clock(self, rank, nanoseconds):
        name = f"timing/rank-{rank:06}.json"
        profile = self.json(name)
        profile["trace"]["origin_ns"] += nanoseconds
        (self.folder / name).write_text(json.dumps(profile, separators=(",", ":")))

    def test_ranks_threads_mpi_openmp_and_files_on_clocks_that_agree(self):
        self.execute(MODEL, ranks=RANKS, env={**TRACED, "TICKTREE_REPORT": "on"})
        self.check_page(self.text("timing/summary.html"))
        self.shift_clock(1, 3600 * 10**9)
        self.shift_clock(2, -5 * 10**6)
        trace = self.trace()
        assert_nested(self, trace)
        assert_barriers_hold(self, trace, RANKS)
        tracks = slices_by_track(trace)
        for rank in range(RANKS):
            categories = {event["cat"] for _, _, event in tracks[rank, "thread 0"]}
            self.assertEqual(categories, {"region", "mpi", "openmp", "io"})
            self.assertEqual({event["cat"] for _, _, event in tracks[rank, "thread 1"]}, {"openmp"})
            steps = [event["name"] for _, _, event in tracks[rank, "kept steps"]]
            self.assertIn("step 42 (among the slowest)", steps)
            self.assertEqual(sum("typical" in step for step in steps), 1)
        self.assertLess(max(end for slices in tracks.values() for _, end, _ in slices), 600 * 10**9)
        self.assertEqual(trace["otherData"]["ranks on their host's own clock"], 0)
        self.check_page(self.ticktree("report", "--format", "html").stdout)
        self.check_ranks_without_a_trace()

    def check_page(self, page):
        steps = steps_on(page)
        slow = next(step for step in steps if step["step"] == 42)
        self.assertEqual([lane["rank"] for lane in slow["ranks"]], list(range(RANKS)))
        regions = self.summary()["regions"]
        longest = [regions[max(lane["calls"], key=lambda call: call[2])[0]]["name"] for lane in slow["ranks"]]
        self.assertEqual(longest[-1], PHYSICS)
        self.assertTrue(all(name.startswith("MPI_") for name in longest[:-1]), longest)
        self.assertEqual(sum(step["why"] == "typical" for step in steps), 1)

    def check_ranks_without_a_trace(self):
        profile = self.json("timing/rank-000000.json")
        del profile["trace"]
        (self.folder / "timing/rank-000000.json").write_text(json.dumps(profile, separators=(",", ":")))
        steps = steps_on(self.ticktree("report", "--format", "html").stdout)
        self.assertEqual([lane["rank"] for step in steps if step["step"] == 42 for lane in step["ranks"]], [1, 2])
        damaged = self.folder / "timing/rank-000002.json"
        damaged.write_bytes(damaged.read_bytes()[:-100])
        result = self.ticktree("report", "--format", "perfetto", status=2)
        self.assertEqual({rank for rank, _ in slices_by_track(json.loads(result.stdout))}, {1})
        self.assertIn("the timeline has 1 of 3 ranks", result.stderr)

    def test_the_last_moments_before_a_crash(self):
        self.execute(MODEL, "abort", env=TRACED, status=None)
        trace = self.trace()
        _, _, last = max(slices_by_track(trace)[0, "thread 0"], key=lambda found: found[0])
        self.assertEqual((last["name"], last["args"]), (PHYSICS, {"still open": True}))
        self.assertIn("cut short by SIGABRT", trace["traceEvents"][0]["args"]["name"])

    def test_an_untraced_run_says_what_to_set(self):
        self.execute(MODEL)
        self.assertNotIn("trace", self.json("timing/rank-000000.json"))
        self.assertIn("TICKTREE_TRACE=on", self.ticktree("report", "--format", "perfetto", status=2).stderr)
        self.assertNotIn('<script id="timeline" type', self.ticktree("report", "--format", "html").stdout)


if __name__ == "__main__":
    main()
