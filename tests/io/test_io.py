"""ticktree-io on real programs: exact bytes, what is left out, and that it does no harm."""

import os
import stat
import unittest

import harness


class FileIO(harness.Case):
    def measure(self, program, *arguments, **options):
        if program in ("io_streams", "io_units") and not harness.program(program).exists():
            self.skipTest("this build has no compiler for it")
        result = self.execute(harness.program(program), *arguments, env={"TICKTREE_STRICT": "on"}, **options)
        self.look()
        return result

    def look(self):
        self.results = self.summary()
        self.regions = harness.regions_by_path(self.results)
        self.files = {os.path.basename(file["name"]): file for file in self.results.get("files", [])}

    def written(self):
        return {name: file["bytes_written"] for name, file in self.files.items()}

    def sizes(self):
        return {path.name: path.stat().st_size for path in self.folder.iterdir() if path.is_file()}

    def check_each_way(self, program):
        self.measure(program)
        self.assertEqual(len(self.sizes()), 15)
        self.assertEqual(self.written(), self.sizes())
        self.assertEqual({name: file["bytes_read"] for name, file in self.files.items()}, {**self.sizes(), "stdout": 0})
        self.assertEqual(self.regions["(file write)"]["bytes"], sum(self.sizes().values()))
        self.assertEqual(self.regions["(file sync)"]["calls"], 6)
        self.assertLess(self.files["putc"]["calls"], 100, "calls that stay in the buffer are not counted")
        self.assertEqual(stat.S_IMODE((self.folder / "write").stat().st_mode) & 0o700, 0o600)
        times = [file["ns"] for file in self.results["files"]]
        self.assertEqual(times, sorted(times, reverse=True))
        whole = self.results["whole"]
        self.assertAlmostEqual(whole["io_ns"]["max"] / sum(times), 1, delta=0.01)
        self.assertAlmostEqual(whole["ledger"]["useful"] + whole["ledger"]["io"], 1)

    def test_each_way_of_c(self):
        self.check_each_way("io_plain")

    def test_each_way_of_fortified_c(self):
        self.check_each_way("io_fortified")

    def test_streams_of_cpp(self):
        self.measure("io_streams")
        self.assertEqual(self.written(), self.sizes())
        self.assertEqual(self.files["stream"]["bytes_read"], self.sizes()["stream"])

    def test_units_of_fortran(self):
        self.measure("io_units")
        self.assertEqual(self.written(), self.sizes())
        self.assertEqual(self.files["unformatted"]["bytes_read"], 400000)

    def test_regions_pauses_and_own_files(self):
        self.execute("sh", "-c", f"exec {harness.program('io_cases')} regions 2>messages")
        self.look()
        self.assertEqual(self.written(), {"before": 7, "<b>\\xff\n%s": 100})
        self.assertEqual(self.regions["output > (file write)"]["bytes"], 100)
        self.assertEqual(self.regions["output > (file open and close)"]["calls"], 2)
        self.assertEqual(self.regions["output"]["io_bytes"]["max"], 100)
        self.assertEqual(self.regions["quiet"]["io_ns"]["max"], 0)
        self.assertIn("ticktree: ", self.text("messages"))
        self.assertNotIn("ticktree-io", self.text("timing/summary.txt"))

    def test_what_is_no_file_is_left_out(self):
        self.measure("io_cases", "not_files")
        self.assertEqual((self.files, list(self.regions)), ({}, ["talk"]))
        self.assertEqual(self.results["whole"]["ledger"], {"useful": 1, "io": 0})

    def test_descriptors_duplicated_and_closed_out_of_sight(self):
        self.measure("io_cases", "descriptors")
        self.assertEqual(self.written(), {"first": 1 + 4 + 8 + 16, "second": 2, "third": 64 + 128})

    def test_errors_are_the_programs_own(self):
        self.measure("io_cases", "errors")
        self.assertEqual(self.written(), {"file": 20})

    def test_children_are_not_counted(self):
        self.measure("io_cases", "children")
        self.assertEqual(self.written(), {"parent": 3, "child": 0})

    def test_a_child_that_starts_the_library_has_its_own(self):
        self.execute(harness.program("io_cases"), "timed_child")
        (path,) = self.folder.glob("timing/**/summary.json")
        self.assertEqual([file["bytes_written"] for file in self.json(path)["files"]], [2])

    def test_a_handler_may_write_at_any_moment(self):
        rounds = int(self.measure("io_cases", "handler").stdout)
        self.assertEqual(self.written(), self.sizes())
        self.assertEqual(sum(region["calls"] for region in self.regions.values() if region["name"] == "inner"), rounds)

    def test_threads_share_a_stream_or_are_cancelled(self):
        self.measure("io_cases", "threads")
        self.assertEqual(self.written()["shared"], self.sizes()["shared"])
        self.assertLess(self.regions["all"]["io_bytes"]["max"], self.sizes()["shared"] / 2)

    def test_gptl_has_its_own_table(self):
        self.measure("io_cases", "gptl")
        self.assertEqual(self.written(), {"file": 100})
        self.assertNotIn("(file", self.text("table"))

    def test_calls_before_the_constructors(self):
        self.measure("io_cases", "edges")
        self.assertEqual(self.written(), {"edges": 3})

    @unittest.skipUnless(harness.COMMAND.exists(), "this build has no command")
    def test_redirected_output_under_the_launcher(self):
        self.execute("sh", "-c", f"{harness.COMMAND} run seq 100000 >numbers")
        self.look()
        self.assertEqual(self.written(), self.sizes())
        self.assertRegex(self.text("timing/summary.txt"), r"\nnumbers +[\d.]+ .s +575 KiB")
        self.assertIn("file_mean_bytes", self.ticktree("report", "timing", "--format", "csv").stdout)


if __name__ == "__main__":
    harness.main()
