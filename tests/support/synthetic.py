"""Writes rank files with chosen times, so that the command's tests can expect exact figures."""

import json
import os
import pty
import subprocess

import harness

MS = 1_000_000


def profile(threads, rank=0, ranks=1, run="run-1", steps=None, written_at=1):
    """`threads` holds, for each thread, a map from "run > step" or ("run", "step") to milliseconds, or to
    (milliseconds, calls). With `steps`, regions under "run" share their time evenly among them."""
    numbers = {}
    written_threads = []
    for thread, times in enumerate(threads):
        rows = {}
        for path, value in times.items():
            path = tuple(path.split(" > ")) if isinstance(path, str) else path
            for length in range(1, len(path) + 1):
                numbers.setdefault(path[:length], len(numbers))
            milliseconds, calls = value if isinstance(value, tuple) else (value, 1)
            wall = round(milliseconds * MS)
            rows[path] = {"region": numbers[path], "starts": calls, "stops": calls, "calls": calls,
                          "wall_ns": wall, "self_ns": wall, "shortest_ns": wall // calls,
                          "longest_ns": wall // calls, "stddev_ns": 0, "ticks": wall}
            if path[:-1] in rows:
                rows[path[:-1]]["self_ns"] -= wall
        written_threads.append({"number": thread, "cpu": None, "core": None, "numa_node": None,
                                "package": None, "rows": list(rows.values())})

    regions = [{"name": path[-1], "parent": numbers.get(path[:-1])} for path in numbers]
    first_rows = written_threads[0]["rows"]
    elapsed = sum(row["wall_ns"] for row in first_rows if regions[row["region"]]["parent"] is None)
    document = {"format": "ticktree-rank", "version": 1, "ending": "exit",
                "run": {"id": run, "program": "model", "ranks": ranks}, "rank": rank,
                "host": f"node{rank // 2}", "written_at_ns": written_at, "elapsed_ns": elapsed, "clock": "tsc",
                "ticks_per_second": 10**9, "pair_cost_ps": 0, "placement": {}, "regions": regions,
                "threads": written_threads}
    if steps:
        in_run = {number for path, number in numbers.items() if path[0] == "run"}
        series = [{"region": row["region"], "mean_ns": row["wall_ns"] // steps, "stddev_ns": 0}
                  for row in first_rows if row["region"] in in_run]
        step = series[0]["mean_ns"]
        measured = list(range(2, steps + 1))
        document["steps"] = {"count": steps, "mean_ns": step, "stddev_ns": 0, "sampled": len(measured),
                             "numbers": measured, "durations_ns": [step] * len(measured), "bucket_width": 1,
                             "bucket_totals_ns": [step] * len(measured),
                             "bucket_longest_ns": [step] * len(measured), "series": series}
    return document


class Case(harness.Case):
    def write_json(self, name, document):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(document, separators=(",", ":")), encoding="utf-8")

    def write_run(self, *ranks, folder="timing", **options):
        """Each rank is one thread's times, or a list of them."""
        for rank, times in enumerate(ranks):
            threads = times if isinstance(times, list) else [times]
            self.write_json(f"{folder}/rank-{rank:06}.json", profile(threads, rank, len(ranks), **options))

    def report(self, *arguments, **options):
        return self.ticktree("report", *arguments, **options).stdout

    def on_terminal(self, *arguments, **settings):
        ours, theirs = pty.openpty()
        environment = {"TERM": "xterm", "LC_ALL": "C.UTF-8", **settings}
        with subprocess.Popen([harness.COMMAND, *arguments], cwd=self.folder, stdout=theirs, env=environment):
            os.close(theirs)
            output = b""
            try:
                while chunk := os.read(ours, 4096):
                    output += chunk
            except OSError:
                pass  # Linux's way to say that the other end is closed
        os.close(ours)
        return output.decode().replace("\r\n", "\n")

    def assert_refused(self, *arguments, saying):
        result = self.ticktree(*arguments, status=2)
        self.assertEqual(result.stdout, "")
        self.assertEqual(result.stderr.count("\n"), 1, result.stderr)
        self.assertIn(saying, result.stderr)

    def row(self, text, name):
        """The cells of the one row of a table that starts with that name."""
        rows = [line.strip() for line in text.splitlines() if line.strip().startswith(name + "  ")]
        self.assertEqual(len(rows), 1, f"{name} in\n{text}")
        return [cell.strip() for cell in rows[0][len(name):].split("  ") if cell.strip()]
