"""Runs the model on a simulated cluster. As a script, it checks one run, and prints its cost for the benchmark:

    simulation.py MODULE RANKS RANKS_PER_HOST
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import model

SMPIRUN = shutil.which("smpirun")

PLATFORM = """<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <cluster id="cluster" prefix="node" suffix="" radical="0-{last_host}" speed="1Gf" bw="12.5GBps" lat="1us"/>
</platform>
"""

# mmap privatization would share thread-local variables between ranks. Only messages take simulated time.
SETTINGS = [
    "--cfg=smpi/privatization:dlopen",
    "--cfg=smpi/simulate-computation:no",
    "--cfg=smpi/reduce:binomial",
    "--cfg=smpi/bcast:binomial_tree",
    "--cfg=smpi/allreduce:rdb",
    "--cfg=contexts/stack-size:256",
    "--log=root.thres:warning",
]


def simulate(module, folder, ranks, ranks_per_host, **options):
    """Leaves the results in folder/timing, and returns the cost that simulated_ranks.c prints."""
    folder.mkdir(exist_ok=True)
    (folder / "cluster.xml").write_text(PLATFORM.format(last_host=(ranks - 1) // ranks_per_host))
    (folder / "hosts").write_text("".join(f"node{rank // ranks_per_host}\n" for rank in range(ranks)))
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("TICKTREE_")}
    result = subprocess.run(
        [SMPIRUN, "-np", str(ranks), "-platform", "cluster.xml", "-hostfile", "hosts", *SETTINGS, module],
        cwd=folder,
        env={**inherited, "TICKTREE_SIGNALS": "off", "TICKTREE_SNAPSHOT": "0", **options},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )
    if result.returncode != 0:
        raise RuntimeError(f"smpirun ended with {result.returncode}\n{result.stdout}\n{result.stderr[-4000:]}")
    return json.loads(result.stdout)


def main():
    module, ranks, ranks_per_host = Path(sys.argv[1]).resolve(), int(sys.argv[2]), int(sys.argv[3])
    with tempfile.TemporaryDirectory(prefix="ticktree-scale-") as name:
        cost = simulate(module, Path(name), ranks, ranks_per_host, TICKTREE_RANK_FILES="few")
        results = Path(name) / "timing"
        wrong = model.differences(json.loads((results / "summary.json").read_text()), ranks)
        if wrong:
            sys.exit("\n".join(wrong[:20]))
        print(cost["seconds"], cost["memory"], cost["message"], len(model.ranks_with_files(results)))


if __name__ == "__main__":
    main()
