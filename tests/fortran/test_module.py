"""The module `ticktree`, through the scenarios of calls.f90, which runs on the injected clock."""

import re

import harness

HEADER = (harness.SOURCE / "include/ticktree/ticktree.h").read_text()
MODULE = (harness.SOURCE / "fortran_bindings/ticktree.f90").read_text()
CONSTANTS = {
    name: int(value)
    for name, value in re.findall(r"TICKTREE_(OK|ERROR_\w+|MAX_\w+)(?: =)? (\d+)", HEADER)
}


class Module(harness.Case):
    def play(self, scenario):
        return self.execute(harness.program("fortran_calls"), scenario).stdout

    def calls_and_ms(self, folder="timing"):
        regions = harness.regions_by_path(self.summary(folder))
        return {path: (region["calls"], region["wall_ns"]["max"] / 1e6) for path, region in regions.items()}

    def test_only_trailing_blanks_are_dropped_and_handles_mix_with_names(self):
        self.play("names")
        expected = {
            "run": (1, 28),
            "run > tracer 1": (1, 1),
            "run > tracer 2": (1, 2),
            "run >  Leading blank": (1, 3),
            "run > halo": (4, 22),
        }
        self.assertEqual(self.calls_and_ms(), expected)

    def test_statuses(self):
        statuses = {call: int(status) for call, status in map(str.split, self.play("statuses").splitlines())}
        expected = {
            "start": "OK",
            "stop": "OK",
            "stray_stop": "ERROR_UNBALANCED",
            "empty_name": "ERROR_ARGUMENT",
            "blank_name": "ERROR_ARGUMENT",
            "long_name": "ERROR_LIMIT",
            "unregistered_start": "ERROR_ARGUMENT",
            "unregistered_stop": "ERROR_ARGUMENT",
            "blank_registration": "ERROR_ARGUMENT",
            "negative_time": "ERROR_ARGUMENT",
            "unknown_query": "ERROR_NOT_FOUND",
            "unknown_option": "ERROR_ARGUMENT",
            "communicator_without_mpi": "ERROR_STATE",
        }
        self.assertEqual(statuses, {call: CONSTANTS[name] for call, name in expected.items()})

    def test_option_reset_disable_step_query_and_finalize(self):
        calls, seconds, status, written = self.play("controls").split()
        self.assertEqual((int(calls), float(seconds), int(status), written), (3, 0.75, 0, "T"))
        self.assertEqual(self.calls_and_ms("chosen"), {"work": (3, 750), "late": (1, 1)})
        self.assertEqual(self.json("chosen/rank-000000.json")["steps"]["count"], 4)
        self.assertEqual(self.summary("chosen")["description"][0], {"key": "dir", "value": "chosen"})

    def test_threads_count_exactly(self):
        self.play("threads")
        calls = {path: count for path, (count, _) in self.calls_and_ms().items()}
        self.assertEqual(calls, {"loop": 1, "loop > by name": 4000, "loop > by handle": 4000})

    def test_texts_come_whole_and_unpadded(self):
        version, fine, failed = self.play("texts").splitlines()
        self.assertEqual(version, "[%s]" % ".".join(re.findall(r"#define TICKTREE_VERSION_\w+ (\d+)", HEADER)))
        self.assertRegex(fine, r"^\[\S.*\S\]$")
        self.assertRegex(failed, r"^\[.*MPI.*\S\]$")

    def test_the_module_keeps_up_with_the_header(self):
        in_module = {name: int(value) for name, value in re.findall(r"public :: TICKTREE_(\w+) = (\d+)", MODULE)}
        self.assertEqual(in_module, CONSTANTS)
        functions = set(re.findall(r"^TICKTREE_API .*?(ticktree_\w*[a-z])\(", HEADER, re.MULTILINE))
        public = set(re.findall(r"ticktree_\w+", " ".join(re.findall(r"public :: (.*)", MODULE))))
        # A Fortran string carries its length.
        self.assertEqual(functions - public, {"ticktree_start_n", "ticktree_stop_n"})


harness.main()
