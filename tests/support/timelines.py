"""What must hold of any timeline that `ticktree report --format perfetto` writes."""

from collections import defaultdict

MEETINGS = ("MPI_Barrier", "MPI_Allreduce")


def slices_by_track(trace):
    """Maps (rank, track's name) to its slices, as (start, end, event) in nanoseconds."""
    events = trace["traceEvents"]
    names = {event["tid"]: event["args"]["name"] for event in events if event["name"] == "thread_name"}
    tracks = defaultdict(list)
    for event in events:
        if event["ph"] == "X":
            start = round(1000 * event["ts"])
            tracks[event["pid"], names[event["tid"]]].append((start, start + round(1000 * event["dur"]), event))
    return tracks


def assert_nested(case, trace):
    for track, slices in slices_by_track(trace).items():
        ends = []
        for start, end, _ in sorted(slices, key=lambda found: (found[0], -found[1])):
            ends = [outer for outer in ends if outer > start]
            case.assertLessEqual(end, min(ends, default=end), track)
            ends.append(end)


def assert_barriers_hold(case, trace, ranks):
    """For a run that is kept whole, and whose barriers are all on MPI_COMM_WORLD."""
    tracks = slices_by_track(trace)
    by_rank = [sorted(found[:2] for found in tracks[rank, "thread 0"] if found[2]["name"].startswith(MEETINGS))
               for rank in range(ranks)]
    case.assertEqual(len({len(barriers) for barriers in by_rank}), 1)
    case.assertGreater(len(by_rank[0]), 0)
    for barrier in zip(*by_rank):
        case.assertGreaterEqual(min(end for _, end in barrier), max(start for start, _ in barrier))
