"""Known delays come out as waiting, through the wrappers, the reduction and the files."""

import json

import harness
from harness import findings, program, regions_by_path

RANKS = 4
STEPS = 40
POLLS = 50
TRUE_WAITING = STEPS * 10_000_000 * (RANKS - 1) // RANKS


class Waiting(harness.Case):
    def run_model(self, *arguments, sites="off"):
        settings = {"TICKTREE_COMM": "world", "TICKTREE_SITES": sites}
        self.execute(program("late_rank"), *arguments, ranks=RANKS, env=settings)
        summary = self.summary()
        if harness.COMMAND.exists():
            self.assertEqual(json.loads(self.ticktree("report", "timing", "--format", "json").stdout), summary)
            self.assertEqual(self.ticktree("report", "timing").stdout, self.text("timing/summary.txt"))
        return summary

    def check(self, late_rank, call, words):
        summary = self.run_model(late_rank, call)
        self.assertEqual(regions_by_path(summary)["halo"]["wait_ns"]["mean"], TRUE_WAITING)
        (finding,) = findings(summary, "imbalance")
        self.assertEqual(summary["regions"][finding["region"]]["name"], "physics")
        self.assertIn(words, finding["text"])
        return regions_by_path(summary)

    def test_a_fixed_late_rank_in_a_reduction(self):
        self.check("fixed", "reduce", "in halo > MPI_Allreduce; rank 1 works")
        self.assertRegex(self.text("timing/summary.txt"), r"halo > MPI_Allreduce .* 300 ms +20\.0 ms +1 \(100%\)")

    def test_a_moving_late_rank_in_a_reduction(self):
        self.check("moving", "reduce", "the slow rank changes from step to step")

    def test_a_moving_late_rank_in_an_exchange(self):
        self.check("moving", "halo", "in halo > MPI_Sendrecv_replace")

    def test_a_late_rank_where_communicators_are_made(self):
        self.check("moving", "split", "in halo > MPI_Comm_split")

    def test_a_late_rank_at_a_fence(self):
        self.check("moving", "fence", "in halo > MPI_Win_fence")

    def test_a_late_rank_in_a_collective_file_call(self):
        self.check("moving", "file", "in halo > MPI_File_write_at_all")

    def test_a_loop_that_only_polls_is_waiting_gaps_and_all(self):
        regions = self.check("moving", "poll", "in halo > MPI_Test")
        self.assertEqual(regions["halo"]["work_ns"]["max"], 0)
        self.assertEqual(regions["halo > MPI_Test"]["calls"], STEPS * (2 * RANKS + POLLS * (RANKS - 1)))
        self.assertEqual(regions["halo > MPI_Test > polling"]["calls"], STEPS * RANKS)

    def test_work_between_polls_stays_work(self):
        halo = regions_by_path(self.run_model("fixed", "overlap"))["halo"]
        self.assertEqual(halo["work_ns"]["max"], STEPS * POLLS * 1000)
        self.assertEqual(halo["wait_ns"]["max"], 0)

    def test_a_gap_is_the_loops_if_the_scheduler_made_it_and_not_if_the_thread_slept(self):
        regions = regions_by_path(self.run_model("fixed", "preempted"))
        polling, own = regions["halo > MPI_Test > polling"]["wall_ns"], regions["halo"]["self_ns"]
        self.assertGreater(polling["min"], STEPS * 8e9)
        self.assertGreater(own["max"], STEPS * 0.8e9)

    def test_call_sites_change_no_waiting_and_no_verdict(self):
        def verdicts(summary):
            calls = [row for row in summary["regions"] if row.get("wait_ns", {}).get("max") and "mpi" in row]
            return {
                "findings": [(f["kind"], f["stake"], f.get("ranks")) for f in findings(summary, "imbalance")],
                "kinds": {f["kind"] for f in summary["findings"]} - {"overhead"},
                "halo": regions_by_path(summary)["halo"]["wait_ns"],
                "ledger": summary["whole"]["ledger"],
                "calls wait for ms": round(sum(row["wait_ns"]["mean"] * row["ranks"] for row in calls) / 1e6),
                "last ranks": {(row["mpi"], json.dumps(row.get("last_ranks"))) for row in calls},
            }

        for arguments in (("fixed", "branches"), ("moving", "poll")):
            plain, with_sites = self.run_model(*arguments), self.run_model(*arguments, sites="on")
            self.assertEqual(verdicts(with_sites), verdicts(plain))
            self.assertRegex(findings(with_sites, "imbalance")[0]["text"], r"in halo > MPI_\w+ in \w+")

    def test_no_late_rank(self):
        summary = self.run_model("none", "reduce")
        self.assertEqual(regions_by_path(summary)["halo"]["wait_ns"]["max"], 0)
        self.assertEqual(findings(summary, "imbalance"), [])


if __name__ == "__main__":
    harness.main()
