"""GPTL names events by PAPI's codes, so its test of them runs again in an environment where PAPI counts."""

import counting
import harness


class Gptl(counting.Case):
    def test_an_event_becomes_a_column(self):
        result = self.execute(harness.program("test_gptl"), env=self.papi)
        self.assertIn("OK ] an_event_becomes_a_column", result.stdout)


harness.main()
