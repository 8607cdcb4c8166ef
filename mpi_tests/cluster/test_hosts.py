"""One job on three hosts, under this build's MPI."""

import json
import unittest

import cluster
from cluster import MODEL, NEW_PROCESS_IDS, OVER_THE_NETWORK, REMOTE_SHELL, WRAPPED_MODEL, Host
from harness import MPIEXEC, findings, is_open_mpi, launcher_version
from timelines import assert_barriers_hold

HOSTS = ["node1", "node2", "node3"]
RANKS = 3
SNAPSHOTS = {"TICKTREE_SNAPSHOT": "0.2"}
BY_REMOTE_SHELL = {
    "OMPI_MCA_plm_rsh_agent": str(REMOTE_SHELL),
    "OMPI_MCA_plm_rsh_no_tree_spawn": "1",
    "PRTE_MCA_plm_ssh_agent": str(REMOTE_SHELL),
    "PRTE_MCA_plm_ssh_no_tree_spawn": "1",
    "HYDRA_LAUNCHER": "ssh",
    "HYDRA_LAUNCHER_EXEC": str(REMOTE_SHELL),
    "I_MPI_HYDRA_BOOTSTRAP": "ssh",
    "I_MPI_HYDRA_BOOTSTRAP_EXEC": str(REMOTE_SHELL),
}


class ThreeHosts(cluster.Case):
    def setUp(self):
        super().setUp()
        self.hosts = [Host(name) for name in HOSTS]
        for host in self.hosts:
            self.addCleanup(host.halt)

    def launch(self, *arguments):
        """Starts a rank on each host."""
        placed = ["-host", ",".join(HOSTS), "-N", 1] if is_open_mpi() else ["-hosts", ",".join(HOSTS), "-ppn", 1]
        return self.start(MPIEXEC, *placed, "-n", RANKS, *arguments, env={**OVER_THE_NETWORK, **BY_REMOTE_SHELL})

    def run_job(self, *arguments):
        self.finish(self.launch(*arguments))

    def assert_one_complete_run(self):
        for summary in (self.summary(), self.report()):
            self.assert_complete(summary, RANKS, HOSTS)

    def test_with_a_communicator(self):
        self.run_job(MODEL, "world", "finish")
        self.assert_one_complete_run()

    def test_without_a_communicator(self):
        self.run_job(MODEL, "none", "finish")
        self.assert_one_complete_run()

    def test_a_second_run_without_a_communicator(self):
        self.run_job(MODEL, "none", "finish", "first")
        self.run_job(MODEL, "none", "finish")
        self.assert_one_complete_run()

    @unittest.skipUnless("HYDRA build" in launcher_version(), "only MPICH's launcher has the option")
    def test_ranks_that_reach_the_launcher_by_a_port(self):
        self.run_job("-pmi-port", MODEL, "none", "finish")
        self.assert_one_complete_run()

    def test_waiting_is_found_though_the_clocks_differ(self):
        self.run_job(WRAPPED_MODEL, "world", "finish")
        self.assert_one_complete_run()
        summary = self.summary()
        finding = findings(summary, "imbalance")[0]
        self.assertEqual(summary["regions"][finding["region"]]["name"], "physics")
        self.assertIn("rank 2", finding["text"])

    def test_no_rank_leaves_a_barrier_of_the_timeline_early_though_the_clocks_differ(self):
        self.run_job("env", "TICKTREE_TRACE=on", "DATES_APART=100", WRAPPED_MODEL, "world", "finish")
        self.assert_one_complete_run()
        origins = [self.json(f"timing/rank-{rank:06}.json")["trace"]["origin_ns"] for rank in range(RANKS)]
        self.assertGreater(min(later - earlier for earlier, later in zip(origins, origins[1:])), 50 * 10**9)
        assert_barriers_hold(self, json.loads(self.ticktree("report", "--format", "perfetto").stdout), RANKS)

    def test_hosts_that_do_not_share_the_folder(self):
        for host in self.hosts[1:]:
            host.hide(self.folder)
        self.run_job(MODEL, "world", "finish")
        self.assertEqual([file.name for file in self.folder.glob("timing/rank-*.json")], ["rank-000000.json"])
        self.assert_one_complete_run()

    def test_a_job_that_is_ended_leaves_every_rank(self):
        job = self.launch(MODEL, "world", "hang")
        self.wait_until_stuck()
        job.terminate()
        self.finish(job, status=None)
        self.assert_all_seen_stuck(self.report(), RANKS)


class Containers(cluster.Case):
    """In a fresh PID namespace, a launcher gets the same process id each time, and may name its job after that."""

    def launch(self, *arguments, **options):
        return self.start("unshare", *NEW_PROCESS_IDS, MPIEXEC, "-n", 1 + RANKS, MODEL, *arguments, **options)

    def test_a_model_with_a_server_is_killed_and_run_again(self):
        first = self.launch("part", "hang", "first", env=SNAPSHOTS)
        self.wait_for_snapshots(RANKS)
        first.kill()
        self.finish(first, status=None)
        self.finish(self.launch("part", "finish", "second"))
        self.assert_second_attempt_replaced_the_first(RANKS, ["login"])


cluster.main()
