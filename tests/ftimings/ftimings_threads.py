"""One timer_t that threads share."""

import harness
from ftimings import TimerCase, rows


class Threads(TimerCase):
    def test_plain_threads_are_all_counted(self):
        result = self.run_case("pthreads")
        self.assertEqual(rows(result.stdout), [(0, "outer  (8000x)", 8000), (1, "inner  (8000x)", 8000)])
        self.assertEqual(self.regions()["outer > inner"]["calls"], 8000)

    def test_openmp_workers_are_silently_left_out(self):
        result = self.run_case("openmp")
        self.assertEqual(rows(result.stdout), [(0, "parallel", 1)])
        self.assertEqual(result.stderr, "")
        calls = {path: region["calls"] for path, region in self.regions().items()}
        self.assertEqual(calls, {"serial": 1, "serial > parallel": 1})


if __name__ == "__main__":
    harness.main()
