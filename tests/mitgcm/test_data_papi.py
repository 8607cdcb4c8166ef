"""data.papi, as people type it. The events are ones that need no hardware counters."""

import harness
from timer_blocks import Case

FAULTS = "perf::PAGE-FAULTS"
CLOCK = "perf::TASK-CLOCK"
SCRIPT = 'CONTROL "" INIT; START A; BURN 0; STOP A; PRINTALL ""'


class DataPapi(Case):
    def read(self, content, script=SCRIPT):
        (self.folder / "data.papi").write_bytes(content.encode() if isinstance(content, str) else content)
        result = self.play(script, "real")
        # An event that was read is counted or, where it cannot be, named in a note.
        notes = self.json("timing/rank-000000.json").get("notes", [])
        named = [*result.blocks[0]["events"], *(note["subject"] for note in notes)]
        result.events = sorted(event.upper() for event in named if "data.papi" not in event)
        result.warnings = "".join(line for line in result.stderr.splitlines() if "WARNING" in line)
        return result

    def unavailable(self):
        return " ".join(finding["text"] for finding in harness.findings(self.summary(), "counter-unavailable"))

    def test_each_event_adds_a_line_of_rates(self):
        (block,) = self.read(f"1\n{FAULTS}\n", SCRIPT.replace("BURN 0", "BURN 60")).blocks
        if not block["events"]:
            self.skipTest(self.unavailable())
        per_user_second, per_wall_second, total = block["events"][FAULTS]
        self.assertGreater(total, 0)
        self.assertAlmostEqual(per_wall_second * block["Wall clock time"] / total, 1, places=5)
        self.assertAlmostEqual(per_user_second * block["User time"] / total, 1, places=5)
        self.assertEqual(self.summary()["regions"][0]["counters"][FAULTS]["total"], total)

    def test_as_people_type_it(self):
        for content in (
            f"2\n{FAULTS}\n{CLOCK}",
            f"\ufeff\r\n  2 \r\n\r\n\t{FAULTS.lower()}  \r\n{CLOCK.upper()}\r\n\r\n",
            f"2024 run_3: PAPI events\n# comment\n2 events\n'{FAULTS}' page faults (see papi_avail)\n{CLOCK} ! x_y",
            f"2.0;\r{FAULTS};\r{CLOCK};\r",
            f"2, {FAULTS}, {CLOCK}\n",
            f"{FAULTS}\n{CLOCK}\n",
        ):
            with self.subTest(content):
                result = self.read(content)
                self.assertEqual((result.events, result.warnings), ([FAULTS.upper(), CLOCK.upper()], ""))

    def test_smaller_count_switches_the_last_events_off(self):
        result = self.read(f"1\n{FAULTS}\n{CLOCK}\n")
        self.assertEqual(result.events, [FAULTS.upper()])
        self.assertRegex(result.warnings, f'count is 1, so "{CLOCK}"')

    def test_bad_events_and_a_larger_count_are_named(self):
        result = self.read(f"4\npapi_flops\nNO_SUCH_EVENT\n{FAULTS}\n")
        self.assertEqual(result.events, ["NO_SUCH_EVENT", "PAPI_FLOPS", FAULTS.upper()])
        self.assertRegex(result.warnings, "count is 4, but it lists 3")
        self.assertRegex(result.warnings, "papi_flops cannot be counted: it is a rate")
        self.assertIn("NO_SUCH_EVENT", self.unavailable())

    def test_unreadable_file_is_named_and_timing_goes_on(self):
        for content, cause in (
            (f"1\n{FAULTS}\n".encode("utf-16"), "not plain text"),
            ("1\n" * 40000, "64 KiB"),
            ("", "lists none"),
        ):
            result = self.read(content)
            self.assertEqual((result.events, result.blocks[0]["No. stops"]), ([], 1))
            self.assertRegex(result.warnings, f"data.papi .*{cause}")
            self.assertIn(cause, self.unavailable())

    def test_only_init_reads_it(self):
        result = self.read(f"2\n{FAULTS}\n", 'START A; STOP A; PRINTALL ""')
        self.assertEqual((result.events, result.warnings), ([], ""))


harness.main()
