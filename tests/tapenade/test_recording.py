"""The recording calls: the log that they write, and their regions."""

import harness
from logs import BEGIN, BEGINSNAP, CHECKPOINTED, END, ENDFWD, ENDSNAP, unpack


class Recording(harness.Case):
    def record(self, *calls, **options):
        words = [call if isinstance(call, str) else ":".join(map(str, call)) for call in calls]
        return self.execute(harness.program("tapenade_adjoint"), *words, **options)

    def log(self, name="tapenade.prof"):
        return unpack((self.folder / name).read_bytes())

    def test_log_and_regions(self):
        self.record(*[(kind, name, time + 2**33, size) for kind, name, time, size in CHECKPOINTED], "print")
        self.assertEqual(self.log(), CHECKPOINTED)
        times = {path: region["wall_ns"]["max"] for path, region in harness.regions_by_path(self.summary()).items()}
        self.assertEqual(times, {"top_b": 100, "top_b > f (snapshot)": 7, "top_b > f": 30})

    def test_what_is_open_ends_at_the_dump(self):
        calls = [(BEGIN, "a_b", 0, 0), (BEGINSNAP, "f", 2**32 + 5, 8)]
        self.record("print", calls[0], "print", calls[1], "print")
        self.assertEqual(self.log(), calls + [(ENDSNAP, "f", 2**32 + 5, 8), (END, "a_b", 2**32 + 5, 8)])

    def test_mistakes_leave_a_sound_log(self):
        self.record((BEGIN, "a_b", 0, 0), (BEGIN, "a", 5, 0), (END, "stray", 6, 0), (END, "a_b", 3, 0),
                    (ENDFWD, "a_b", 9, 0), "print")
        self.assertEqual(self.log(), [(BEGIN, "a_b", 0, 0), (BEGIN, "a", 5, 0), (END, "a", 5, 0), (END, "a_b", 5, 0)])
        self.assertEqual(len(harness.findings(self.summary(), "unbalanced")), 2)

    def test_a_file_for_each_thread_and_rank(self):
        launch = {"OMPI_COMM_WORLD_RANK": "3", "OMPI_COMM_WORLD_SIZE": "4"}
        other = [(BEGIN, "g_b", 0, 0), (END, "g_b", 4, 0)]
        self.record(*CHECKPOINTED, "thread", *other, "print", env=launch)
        self.assertEqual(self.log("tapenade.prof.000003"), CHECKPOINTED)
        self.assertEqual(self.log("tapenade.prof.000003.thread1"), other)

    def test_no_log_unless_asked_for_and_enabled(self):
        self.record(*CHECKPOINTED)
        self.record(*CHECKPOINTED, "print", env={"TICKTREE_ENABLE": "0"})
        self.assertEqual(list(self.folder.glob("tapenade*")), [])

    def test_an_unwritable_log_does_not_end_the_program(self):
        (self.folder / "tapenade.prof").mkdir()
        self.assertIn("cannot write tapenade.prof: Is a directory", self.record(*CHECKPOINTED, "print").stderr)


harness.main()
