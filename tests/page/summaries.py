"""Made-up summaries whose every figure is known."""

import statistics

import synthetic

SECOND = 10**9
MILLISECOND = 10**6
MAX_BINS = 64


def stat(values):
    """`values` maps ranks to times."""
    least = min(values, key=values.get)
    most = max(values, key=values.get)
    return {
        "min": values[least],
        "min_rank": least,
        "max": values[most],
        "max_rank": most,
        "mean": sum(values.values()) // len(values),
        "stddev": round(statistics.pstdev(list(values.values())[:MAX_BINS])) if least != most else 0,
    }


class Run:
    """The ranks of a bin are all alike, so a time is given for the first rank of each."""

    def __init__(self, ranks, host_of=lambda rank: "node0", program="ocean"):
        self.ranks = ranks
        self.width = max(1, ranks // MAX_BINS)
        self.firsts = range(0, ranks, self.width)
        self.host_of = host_of
        self.program = program
        self.regions = []

    def region(self, name, parent, seconds, **fields):
        """`seconds` is a number or a function of the rank, and 0 where a rank did not enter."""
        times = [round(SECOND * (seconds(rank) if callable(seconds) else seconds)) for rank in self.firsts]
        entered = {rank: time for rank, time in zip(self.firsts, times) if time > 0}
        wall = stat(entered)
        counts = {"calls": 100 * self.ranks, "ranks": len(entered) * self.width, "open": 0, "threads": 1}
        calls = {"min_thread": 0, "max_thread": 0, "shortest_call": 1000, "longest_call": 2000}
        times_of = {"wall_ns": wall, "self_ns": wall, "by_bin": times}
        return {"name": name, "parent": parent, **counts, **calls, **times_of, **fields}

    def add(self, *arguments, **fields):
        self.regions.append(self.region(*arguments, **fields))
        return len(self.regions) - 1

    def bins_and_hosts(self, elapsed, work):
        bins = []
        hosts = {}
        for rank in self.firsts:
            worked = round(SECOND * work(rank))
            in_mpi = elapsed * SECOND - worked
            place = {"first_rank": rank, "last_rank": rank + self.width - 1, "host": self.host_of(rank)}
            times = {"work": worked, "wait": in_mpi - in_mpi // 5, "transfer": in_mpi // 5}
            bins.append({"ranks": self.width, **place, **times})
            hosts.setdefault(place["host"], {})[rank] = worked
        return bins, [
            {
                "name": name,
                "ranks": len(worked) * self.width,
                "rank_list": ",".join(map(str, worked)),
                "first_rank": min(worked),
                "work_ns": stat(worked),
            }
            for name, worked in hosts.items()
        ]

    def summary(self, elapsed, work=None, findings=(), **fields):
        """With `work`, a function of the rank, the run has MPI times."""
        bins, hosts = self.bins_and_hosts(elapsed, work or (lambda rank: elapsed))
        whole = self.region("", None, elapsed)
        if work:
            whole["work_ns"] = stat({item["first_rank"]: item["work"] for item in bins})
            whole["mpi_ns"] = stat({item["first_rank"]: item["wait"] + item["transfer"] for item in bins})
            whole["efficiency"] = {"load_balance": 0.7, "communication": 0.9, "parallel": 0.63}
        run = {"id": "made-up", "program": self.program, "ranks": self.ranks, "missing_ranks": [], "threads": 1}
        run.update(written_at=1_700_000_000 * SECOND, hosts=len(hosts))
        run.update(slowest_rank=0, slowest_host=hosts[0]["name"], fastest_rank=0)
        listed = [{"kind": kind, "region": region, "stake": 1, "text": text} for kind, region, text in findings]
        parts = {"run": run, "whole": whole, "findings": listed, "regions": self.regions}
        return {"format": "ticktree-summary", "version": 1, **parts, "bins": bins, "hosts": hosts, **fields}


def steps(count, slow_step, slow_region):
    """Steps of 0.1 s, and one of 0.4 s."""
    usual = SECOND // 10
    times = [4 * usual if step == slow_step else usual for step in range(2, count + 1)]
    slow = {"step": slow_step, "duration": 4 * usual, "region": slow_region, "rank": 2, "excess": 3 * usual}
    figures = {"count": count, "mean": usual, "stddev": usual // 3, "median": usual, "p10": usual, "p90": usual}
    timeline = {"bucket_width": 1, "bucket_means": times, "bucket_longest": times}
    sample = {"sample_numbers": [2, slow_step], "sample_imbalances": [usual // 4, 3 * usual // 2]}
    return {**figures, "drift": 0, "slowest": [slow], **timeline, **sample}


def ocean():
    """Four ranks dealt round two hosts. Rank 2 is slow in "physics", and the others wait in "halo"."""
    run = Run(4, lambda rank: f"node{rank % 2}")
    run.add("setup", None, 1, calls=4)
    step = run.add("step", None, 8)
    dynamics = run.add("dynamics", step, 2)
    run.add("advect", dynamics, 1.5)
    physics = run.add("physics", step, lambda rank: 5 if rank == 2 else 2)
    halo = run.add("halo", step, lambda rank: 1 if rank == 2 else 4)
    run.add("MPI_Allreduce", halo, lambda rank: 1 if rank == 2 else 4, mpi="all")
    run.add("output", None, lambda rank: 1 if rank == 0 else 0)
    findings = [("imbalance", physics, "physics is slow on rank 2")]
    findings += [("overhead", None, f"finding {number}") for number in range(2, 7)]
    return run.summary(10, lambda rank: 9 if rank == 2 else 6, findings, steps=steps(100, 57, physics))


def ocean_timeline():
    """Its slow step and a typical one. Rank 3 kept neither."""

    def traced(step, why, length):
        ranks = []
        for rank in range(3):
            physics = length - 50 if rank == 2 else 50
            halo = [10 + physics, length - 20 - physics]
            calls = [[1, 0, length], [4, 10, physics], [5, *halo], [6, *halo]]
            calls = [[region, start * MILLISECOND, time * MILLISECOND] for region, start, time in calls]
            ranks.append({"rank": rank, "start": 0, "duration": length * MILLISECOND, "left_out": 5, "calls": calls})
        return {"step": step, "why": why, "duration": length * MILLISECOND, "ranks": ranks}

    return {"steps": [traced(9, "typical", 100), traced(57, "slow", 400)]}


def traced_rank(rank, is_traced):
    """The file of one of three ranks, which kept step 5 as a sample, and steps 4 and 8 for their output."""
    document = synthetic.profile([{"run": 100, "run > output": 20}], rank=rank, ranks=3, steps=10)
    if is_traced:
        lengths = {4: 19 * MILLISECOND, 5: 10 * MILLISECOND, 8: 20 * MILLISECOND}
        kept = [{"number": step, "start_ns": step * SECOND, "ns": length, "is_sampled": int(step == 5)}
                for step, length in lengths.items()]
        document["trace"] = {"origin_ns": 1, "steps": kept}
        calls = {"regions": [1], "starts_ns": [8 * SECOND], "durations_ns": [5 * rank * MILLISECOND]}
        document["threads"][0]["trace"] = calls
    return document


def twins():
    """Two long chains that differ only at the top, and a region that is too small to be kept by rank."""
    run = Run(2)
    for top in ("air", "sea"):
        parent = run.add(top, None, 1)
        for level in range(15):
            parent = run.add(f"level_{level}", parent, 1)
    del run.regions[run.add("tiny", None, 1e-6)]["by_bin"]
    return run.summary(2)


def large():
    """4,096 ranks and 1,000 regions, with every statistic. node07 is slow in one small region."""
    run = Run(4096, lambda rank: f"node{rank // 128:02}")
    for component in range(10):
        top = run.add(f"component{component}", None, 9900)
        for part in range(9):
            middle = run.add(f"part{component}{part}", top, 1090)
            for kernel in range(10):
                run.add(f"kernel{component}{part}{kernel}", middle, lambda rank: 100 + rank // 64 % 3)
    run.regions[-1] = run.region("straggler", middle, lambda rank: 900 if rank // 128 == 7 else 10)
    for region in run.regions:
        for name in ("mpi", "work", "wait", "thread_mean", "call_stddev", "overhead", "step", "user", "system"):
            region[f"{name}_ns"] = region["wall_ns"]
    findings = [("imbalance", 999, "straggler is slow on node07")]
    return run.summary(100_000, lambda rank: 90_000 if rank // 128 == 7 else 70_000, findings)


def serial(names=("solve",)):
    run = Run(1)
    for name in names:
        run.add(name, None, 1)
    return run.summary(len(names) + 1)


def sampled(summary, region=None):
    """Adds 2 s of samples, half of which are in one function, and in `region`."""
    lines = [{"file": "a.f90", "line": 7, "ns": SECOND * 3 // 4}, {"file": "a.f90", "line": 9, "ns": SECOND // 4}]
    place = {"object": "model", "max": 4 * SECOND, "max_rank": min(2, summary["run"]["ranks"] - 1)}
    large = {"function": "<b>kernel", "inlined_in": "convect", **place, **lines[0], "ns": SECOND, "samples": 999}
    large["lines"] = lines
    names = ["std::vector<int>::" * 2 * number + "small" for number in range(11)]
    small = [{"function": name, **place, "ns": SECOND // 100, "samples": 10} for name in names]
    summary["whole"].update(hot_spots=[large, *small], sampled_ns=stat({0: 2 * SECOND}))
    if region is not None:
        summary["regions"][region].update(hot_spots=[large], sampled_ns=stat({0: SECOND}))
    return summary


def chain(depth):
    run = Run(2)
    for level in range(depth):
        run.add(f"level{level + 1}", level - 1 if level else None, 1)
    return run.summary(1, findings=[("unbalanced", depth - 1, "the deepest")])


def named(names):
    """Has the first name wherever a user's text can be."""
    run = Run(2, lambda rank: names[rank], program=names[0])
    for name in names:
        run.add(name, None, 1)
    findings = [(names[0], 0, names[0])]
    return run.summary(len(names), findings=findings, steps=steps(10, 5, 0))
