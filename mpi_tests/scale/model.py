"""The known answer for model.c."""

import statistics

STEPS = 4
KERNELS = 64
MILLISECOND = 10**6
IDLE_RANK = 1


def slowest_rank(ranks):
    return ranks - 2


def rank_times(rank, ranks):
    """Maps a path to its calls and time on one rank."""
    if rank == IDLE_RANK:
        return {}
    in_step = {
        f"step > kernel {kernel}": MILLISECOND + 1000 * ((rank * 7 + kernel * 13) % 101)
        for kernel in range(KERNELS)
        if (rank + kernel) % 4 != 0
    }
    in_step["step > physics"] = MILLISECOND * (90 if rank == slowest_rank(ranks) else 30)
    in_step["step"] = sum(in_step.values())
    times = {path: (STEPS, STEPS * time) for path, time in in_step.items()}
    return {**times, "output": (1, MILLISECOND)} if rank == ranks - 1 else times


def expected_regions(ranks):
    by_path = {}
    for rank in range(ranks):
        for path, (calls, time) in rank_times(rank, ranks).items():
            by_path.setdefault(path, []).append((rank, calls, time))
    regions = {}
    for path, rows in by_path.items():
        entered, calls, times = zip(*rows)
        regions[path] = {
            "calls": sum(calls),
            "ranks": len(entered),
            "min": min(times),
            "min_rank": entered[times.index(min(times))],
            "max": max(times),
            "max_rank": entered[times.index(max(times))],
            "mean": statistics.fmean(times),
            "stddev": statistics.pstdev(times),
        }
    return regions


def differences(summary, ranks):
    """Lists each way in which a summary is not the answer."""
    found = {}
    paths = []
    for region in summary["regions"]:
        parent = region["parent"]
        paths.append(region["name"] if parent is None else f"{paths[parent]} > {region['name']}")
        found[paths[-1]] = {**region, **region["wall_ns"]}
    expected = expected_regions(ranks)
    found["the run"] = {**summary["run"], "missing": len(summary["run"]["missing_ranks"]), "regions": len(paths)}
    expected["the run"] = {
        "ranks": ranks,
        "missing": 0,
        "regions": len(expected),
        "slowest_rank": slowest_rank(ranks),
        "fastest_rank": IDLE_RANK,
    }
    return [
        f"{path}: {key} is {found.get(path, {}).get(key)}, not {value}"
        for path, values in expected.items()
        for key, value in values.items()
        if path not in found or abs(found[path][key] - value) >= 1
    ]


def ranks_with_files(folder):
    """Each rank that has a file must have both."""
    data, text = (sorted(path.stem for path in folder.glob(f"rank-*.{kind}")) for kind in ("json", "txt"))
    assert data == text, (data, text)
    return [int(stem[len("rank-") :]) for stem in data]
