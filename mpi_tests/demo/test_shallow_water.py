"""The demo is a sound model, and its imbalance and the cure for it are real."""

import re

import harness

DEMO = harness.BUILD / "bin" / "shallow_water"
STEPS = 8


class ShallowWater(harness.Case):
    def run_model(self, *arguments, ranks, threads):
        """Gives the model's three results, and the summary's regions."""
        # Convection's CPU time shows the balance even on a loaded machine.
        env = {"OMP_NUM_THREADS": str(threads), "TICKTREE_CPU": "1"}
        output = self.execute(DEMO, "--steps", STEPS, *arguments, ranks=ranks, env=env).stdout
        self.assertLess(float(re.search(r"mass changed by +(\S+)", output)[1]), 1e-11)
        self.assertEqual(harness.findings(self.summary(), "unbalanced"), [])
        return re.findall(r"\d+\.\d{9}", output), harness.regions_by_path(self.summary())

    def convection_seconds(self, rank):
        profile = self.json(f"timing/rank-{rank:06}.json")
        return sum(
            (row["readings"]["user_ns"] + row["readings"]["system_ns"]) / 1e9
            for thread in profile["threads"]
            for row in thread["rows"]
            if profile["regions"][row["region"]]["name"] == "convection"
        )

    def test_balancing_evens_out_convection_and_keeps_the_result(self):
        by_latitude, regions = self.run_model(ranks=2, threads=2)
        self.assertEqual(len(by_latitude), 3)
        self.assertEqual(regions["step"]["calls"], 2 * STEPS)
        self.assertEqual(regions["step > physics > convection"]["calls"], 240 * STEPS)
        self.assertIn("step > dynamics > MOMENTUM", regions)
        self.assertGreater(self.convection_seconds(0), 3 * self.convection_seconds(1))

        by_longitude, _ = self.run_model("--balance", ranks=3, threads=1)
        self.assertEqual(by_longitude, by_latitude)
        seconds = [self.convection_seconds(rank) for rank in range(3)]
        self.assertLess(max(seconds), 3 * min(seconds))

    def test_unknown_argument(self):
        result = self.execute(DEMO, "--steps", "many", ranks=1, status=2)
        self.assertIn("--steps needs a whole number", result.stderr)


harness.main()
