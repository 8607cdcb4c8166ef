"""Writes the rank files of coupled jobs with chosen times."""

import synthetic

JOB = "0123456700000001"


def rank_file(times, mpi=None, **options):
    """`mpi` milliseconds are spent in one barrier of the whole job; None is a rank without the wrappers."""
    document = synthetic.profile([{**times, **({} if mpi is None else {"MPI_Barrier": mpi})}], **options)
    if mpi is not None:
        document["mpi_wrapped"] = 1
        document["regions"][-1]["mpi"] = "all"
        barrier = {"key": 1, "region": len(document["regions"]) - 1, "ns": round(mpi * synthetic.MS)}
        document["call_samples"] = [barrier]
    return document


class Case(synthetic.Case):
    def write_job(self, *components, folder="timing", time=None, unmeasured=0, wrapped=True, steps=None,
                  has_communicators=True, **keys):
        """Each component is (name, ranks, milliseconds of work on each), and waits for the rest of `time`."""
        world = sum(ranks for _, ranks, _ in components) + unmeasured
        time = time or max(work for _, _, work in components)
        first = 0
        for name, ranks, work in components:
            for world_rank in range(first, first + ranks):
                place, run = folder, {"rank": world_rank, "ranks": world, "run": JOB}
                if has_communicators:
                    place = f"{folder}/{name}"
                    run = {"rank": world_rank - first, "ranks": ranks, "run": f"{JOB[:8]}{2 + first:08x}"}
                times = {"run": work, f"run > {name}'s own": work}
                document = rank_file(times, time - work if wrapped else None, steps=steps, **run)
                for sample in document.get("call_samples", []):
                    sample["members"] = world
                member = {"id": JOB, "ranks": world, "rank": world_rank, "component": name,
                          "has_communicator": int(has_communicators)}
                self.write_json(f"{place}/rank-{run['rank']:06}.json", {"job": member, **document, **keys})
            first += ranks

    def write_regions(self, layout, names, folder="timing", wrapped=True):
        """`layout` maps a region to (its ranks, milliseconds on each). Ranks wait for the slowest."""
        count = max(max(ranks) for ranks, _ in layout.values()) + 1
        times = [{name: work for name, (ranks, work) in layout.items() if rank in ranks} for rank in range(count)]
        longest = max(sum(own.values()) for own in times)
        for rank, own in enumerate(times):
            document = rank_file(own, longest - sum(own.values()) if wrapped else None, rank=rank, ranks=count)
            self.write_json(f"{folder}/rank-{rank:06}.json", {**document, "component_regions": names})
