"""IRPF90's timer routines, under an injected clock of 2 GHz; builders.c has the calls."""

import harness

TABLE = """\
the program's own output
                           Calls     Tot Cycles    Avge Cycles       Tot Secs      Avge Secs
--------------------------------------------------------------------------------------------
n                             1.            27.            27.     0.00000001     0.00000001
zeta                          4.       2662556.        665639.     0.00133128     0.00033282
"""


def rows(output):
    return [line.split() for line in output.rsplit("-\n", 1)[1].splitlines()]


class Providers(harness.Case):
    def output(self, case, program="irpf90_wrapped", **options):
        return self.execute(harness.program(program), case, **options).stdout

    def test_table_has_labels_true_seconds_and_headings_over_their_columns(self):
        self.assertEqual(self.output("table"), TABLE)

    def test_providers_reach_ticktrees_own_files(self):
        self.output("table")
        zeta = harness.regions_by_path(self.summary())["zeta"]
        self.assertEqual((zeta["calls"], zeta["wall_ns"]["max"]), (4, 1331278))

    def test_table_is_printed_with_ticktree_switched_off(self):
        self.assertEqual(self.output("table", env={"TICKTREE_ENABLE": "0"}), TABLE)

    def test_without_the_generated_objects_providers_are_numbered(self):
        printed = rows(self.output("table", "irpf90_plain"))
        self.assertEqual([row[:3] for row in printed], [["provider_1", "1.", "27."], ["provider_3", "4.", "2662556."]])

    def test_columns_grow(self):
        output = self.output("wide")
        cycles, seconds = "4000000000000000.", "2000000.00000000"
        self.assertEqual(rows(output), [["a_long_entity_16" * 4, "1.", cycles, cycles, seconds, seconds]])
        self.assertEqual(len({len(line) for line in output.splitlines()[1:]}), 1)

    def test_init_zeroes_and_bad_arguments_do_no_harm(self):
        self.assertEqual([row[:3] for row in rows(self.output("odd"))], [["n", "2.", "0."]])
        self.assertIn("IRPF90 provider index", harness.findings(self.summary(), "bad-call")[0]["text"])

    def test_threads_lose_nothing(self):
        printed = rows(self.output("threads"))
        self.assertEqual([row[:3] for row in printed], [["n", "20000.", "40000."], ["zeta", "20000.", "40000."]])
        self.assertEqual(harness.regions_by_path(self.summary())["n"]["calls"], 20000)

    def test_other_ranks_write_their_file_and_no_table(self):
        output = self.output("table", env={"OMPI_COMM_WORLD_RANK": "1", "OMPI_COMM_WORLD_SIZE": "2"})
        self.assertNotIn("zeta", output)
        self.assertIn("zeta", self.text("timing/rank-000001.json"))


if __name__ == "__main__":
    harness.main()
