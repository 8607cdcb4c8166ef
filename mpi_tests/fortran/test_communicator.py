"""ticktree_init_mpi takes a communicator of each of MPI's three Fortran bindings."""

import harness


class Communicator(harness.Case):
    def check(self, binding):
        program = harness.program(f"fortran_with_{binding}")
        if not program.exists():
            self.skipTest("this compiler cannot use the binding")
        self.execute(program, ranks=2)
        work = harness.regions_by_path(self.summary())["run > work"]
        self.assertEqual((work["calls"], work["ranks"]), (2, 2))
        self.assertEqual((work["wall_ns"]["max_rank"], work["wall_ns"]["min_rank"]), (0, 1))
        self.assertAlmostEqual(work["wall_ns"]["max"] / 1e9, 2, places=3)

    def test_mpif_h(self):
        self.check("f77_header")

    def test_use_mpi(self):
        self.check("f90_module")

    def test_use_mpi_f08(self):
        self.check("f08_module")


harness.main()
