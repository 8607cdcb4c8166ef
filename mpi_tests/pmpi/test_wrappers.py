"""ticktree-pmpi counts each call once, with its bytes, from every binding."""

import re

import harness
from harness import program, regions_by_path

LIBRARY = harness.BUILD / "lib" / "libticktree-pmpi.so"
INT = 4

# For calls.c: region, call, then calls and integers moved, both summed over the three ranks.
C_CALLS = {
    "messages": {
        "Sendrecv": (3, 3 * 4), "Irecv": (3, 3 * 3), "Issend": (3, 3 * 3), "Waitall": (3, 0),
        "Isend": (3, 3 * 5), "Probe": (3, 0), "Mprobe": (3, 0), "Mrecv": (3, 3 * 5), "Wait": (3, 0),
    },
    "nobody": {"Send": (3, 0), "Recv": (3, 0), "Sendrecv_replace": (3, 2 * 4), "Mprobe": (3, 0), "Mrecv": (3, 0)},
    "persistent": {
        "Recv_init": (600, 0), "Send_init": (600, 0), "Startall": (6, 3 * 200 * (1 + 2)),
        "Start": (12, 3 * 2 * (1 + 2)), "Waitall": (12, 0), "Request_free": (1200, 0),
    },
    "collectives": {
        "Barrier": (3, 0), "Bcast": (3, 3 * 2), "Reduce": (3, 3 * 2 + 2), "Allreduce": (3, 3 * 4),
        "Gather": (3, 6 + 6), "Gatherv": (3, 6 + 6), "Scatter": (3, 6 + 6), "Scatterv": (3, 6 + 6),
        "Allgatherv": (3, 6 + 3 * 6), "Alltoallv": (3, 2 * 3 * 6), "Alltoallw": (3, 2 * 3 * 6),
        "Reduce_scatter": (3, 3 * 6 + 6), "Reduce_scatter_block": (3, 3 * 6 + 6),
        "Scan": (3, 3 * 4), "Exscan": (3, 3 * 4 - 2), "Iallgather": (3, 6 + 3 * 6), "Wait": (3, 0),
    },
    "in place": {
        "Allreduce": (3, 3 * 4), "Gather": (3, 6 + 6), "Scatterv": (3, 6 + 6),
        "Allgatherv": (3, 6 + 3 * 6), "Alltoall": (3, 2 * 3 * 6),
    },
    "inter": {
        "Bcast": (3, 2 + 2), "Reduce": (3, 2 + 2), "Gather": (3, 2 + 2), "Allgather": (3, 6 + 2 + 2 + 4),
        "Comm_split": (3, 0), "Intercomm_create": (3, 0), "Comm_free": (6, 0),
    },
    "neighbors": {
        "Neighbor_alltoall": (3, 4 * 4), "Neighbor_alltoallv": (3, 6 + 6), "Neighbor_allgather": (3, 4 * 2),
        "Cart_create": (3, 0), "Dist_graph_create_adjacent": (3, 0), "Graph_create": (3, 0), "Comm_free": (9, 0),
    },
    "window": {
        "Win_fence": (6, 0), "Put": (3, 3 * 3), "Win_lock": (3, 0), "Fetch_and_op": (3, 3), "Win_unlock": (3, 0),
        "Win_allocate": (3, 0), "Win_free": (3, 0),
    },
    "file": {
        "File_open": (3, 0), "File_set_view": (3, 0), "File_write_at_all": (3, 3 * 4),
        "File_read_at": (3, 3), "File_close": (3, 0),
    },
    "paused": {"Bcast": (3, 3)},
    "failing": {"Send": (3, 0), "Bcast": (3, 0), "Comm_dup": (3, 0), "Comm_free": (3, 0)},
}

FORTRAN_CALLS = {
    "Barrier": (2, 0), "Sendrecv": (2, 2 * 4), "Recv_init": (2, 0), "Send_init": (2, 0), "Startall": (2, 2 * 6),
    "Waitall": (2, 0), "Request_free": (4, 0), "Allgather": (2, 2 * 6), "Alltoallw": (2, 2 * 8),
    "File_open": (2, 0), "File_write_at": (2, 2), "File_close": (2, 0), "Comm_split": (2, 0), "Comm_free": (2, 0),
    "Iprobe": (2, 0), "Irecv": (2, 2), "Send": (2, 2), "Waitany": (2, 0),
}

# For mpi4.c, by the part that it prints.
MPI_4_CALLS = {
    "isendrecv": {"Isendrecv": (2, 2 * 4)},
    "persistent": {"Allreduce_init": (2, 0), "Start": (4, 4 * 6), "Request_free": (2, 0)},
    "large": {"Allgatherv_c": (2, 4 + 2 * 4), "Bcast_c": (2, 2 * 2**33 // INT)},
}


def expected_rows(calls, prefix=""):
    return {f"{prefix}MPI_{name}": (count, integers * INT) for name, (count, integers) in calls.items()}


class Wrappers(harness.Case):
    maxDiff = None

    def run_job(self, *arguments, ranks):
        return self.execute(*arguments, ranks=ranks, env={"TICKTREE_COMM": "world"})

    def mpi_rows(self):
        return {
            path: (region["calls"], region.get("bytes", 0))
            for path, region in regions_by_path(self.summary()).items()
            if region["name"].startswith("MPI_")
        }

    def preloaded(self, *arguments):
        if not LIBRARY.exists():
            self.skipTest("a static build has nothing to preload")
        return ["env", f"LD_PRELOAD={LIBRARY}", program("pmpi_plain"), *arguments]

    def bytes_by_key(self, rank):
        samples = self.json(f"timing/rank-{rank:06}.json")["call_samples"]
        return {sample["key"]: sample.get("bytes", 0) for sample in samples}

    def test_calls_from_c(self):
        self.run_job(program("pmpi_calls"), ranks=3)
        expected = {}
        for region, calls in C_CALLS.items():
            expected.update(expected_rows(calls, f"{region} > "))
        self.assertEqual(self.mpi_rows(), expected)

        profile = self.json("timing/rank-000000.json")
        rows = {profile["regions"][row["region"]]["name"]: row for row in profile["threads"][0]["rows"]}
        self.assertGreater(rows["start-up"].get("mpi_startup_ns", 0), 0)
        self.assertGreater(rows["paused"].get("paused_ns", 0), 0)

    def check_binding(self, name):
        if not program(name).exists():
            self.skipTest("this MPI lacks the binding")
        self.run_job(program(name), ranks=2)
        self.assertEqual(self.mpi_rows(), expected_rows(FORTRAN_CALLS))
        self.assertEqual((self.folder / "fortran-data").stat().st_size, 2 * INT)

    def test_mpif_h(self):
        self.check_binding("pmpi_mpif")

    def test_use_mpi(self):
        self.check_binding("pmpi_mpi")

    def test_use_mpi_f08(self):
        self.check_binding("pmpi_mpi_f08")

    def test_calls_of_mpi_4(self):
        printed = self.run_job(program("pmpi_mpi4"), ranks=2).stdout
        parts = [part for part in MPI_4_CALLS if part in printed]
        if not parts:
            self.skipTest("this MPI has none")
        expected = {"Allreduce": (2, 2 * 2)}
        for part in parts:
            expected.update(MPI_4_CALLS[part])
        rows = self.mpi_rows()
        rows.pop("MPI_Wait", None)
        self.assertEqual(rows, expected_rows(expected))

    def test_a_program_with_only_a_session(self):
        if "sessions" not in self.execute(program("pmpi_mpi4"), "session", ranks=2).stdout:
            self.skipTest("this MPI has no sessions")
        names = [region["name"] for region in self.json("timing/rank-000001.json")["regions"]]
        self.assertEqual(names, ["MPI_Comm_create_from_group", "MPI_Allreduce", "MPI_Comm_free"])
        self.assertEqual(sorted(self.bytes_by_key(0).values()), [0, 0, 2 * INT])
        self.assertEqual(self.bytes_by_key(0), self.bytes_by_key(1))

    def test_no_wrapped_call_has_to_exist_for_the_library_to_load(self):
        if not LIBRARY.exists():
            self.skipTest("a static build is not loaded")
        symbols = self.execute("nm", "--dynamic", LIBRARY).stdout
        wrapped = set(re.findall(r" T mpi_(\w+)", symbols, re.IGNORECASE))
        needed = set(re.findall(r" U p?mpir?_(\w+)", symbols, re.IGNORECASE))
        self.assertIn("Allreduce", wrapped)
        self.assertIn("Comm_rank", needed)
        self.assertEqual(wrapped & needed, set())

    def test_threads_of_a_preloaded_program_agree_on_which_call_is_which(self):
        self.run_job(*self.preloaded("threads"), ranks=2)
        calls = {"Barrier": (2, 0), "Comm_dup": (6, 0), "Allreduce": (120, 2 * 20 * 2 * 6)}
        self.assertEqual(self.mpi_rows(), expected_rows(calls))
        first, second = self.bytes_by_key(0), self.bytes_by_key(1)
        self.assertEqual(len(first), 1 + 3 + 60)
        self.assertEqual(first, second)

    def test_the_rank_that_aborts_leaves_its_results(self):
        self.execute(*self.preloaded("abort"), status=3)
        self.assertEqual(self.json("timing/rank-000000.json")["ending"], "abort")
        self.assertIn("MPI_Barrier", self.text("timing/rank-000000.json"))

    def test_wrappers_behind_mpi_say_so_once(self):
        command = self.preloaded()
        self.assertNotIn("ticktree:", self.execute(*command, ranks=2).stderr)
        loaded = self.execute("ldd", program("pmpi_plain")).stdout
        mpi = " ".join(re.findall(r"=> (\S*/libmpi\S*)", loaded))
        command[1] = f"LD_PRELOAD={mpi} {LIBRARY}"
        self.assertEqual(self.execute(*command, ranks=2).stderr.count("ahead of the MPI library"), 1)

    def test_switched_off_it_writes_nothing(self):
        self.execute(*self.preloaded("threads"), ranks=2, env={"TICKTREE_ENABLE": "0"})
        self.assertFalse((self.folder / "timing").exists())


if __name__ == "__main__":
    harness.main()
