"""What the tests of MITgcm's timers share: a reader of its output, and its recorded calls."""

import re
from collections import Counter

import harness

PREFIX = r"\(PID\.TID \d{4}\.\d{4}\) "
SKIPPED = 77


def read_blocks(output):
    """A list of dictionaries: the timer's "name", its numbers by label, and the three of each event."""
    blocks = []
    for line in re.findall(rf"^{PREFIX}(.*)$", output, re.MULTILINE):
        if heading := re.fullmatch(r'  Seconds in section "(.*)":', line):
            blocks.append({"name": heading[1], "events": {}})
        elif event := re.fullmatch(r"(\S+) per sec (.{13}) (.{13}), number (.{13})", line):
            blocks[-1]["events"][event[1]] = [float(number.replace("D", "E")) for number in event.groups()[1:]]
        else:
            label, number = line.split(":")
            blocks[-1][label.strip()] = float(number)
    return blocks


def counts(blocks):
    return [(block["name"], block["No. starts"], block["No. stops"]) for block in blocks]


def expected_from(recording):
    """From a file of strictly nested calls: the counts of thread 1's blocks, and the calls on each path."""
    starts, paths, stacks = Counter(), Counter(), {}
    for thid, verb, name in re.findall(r'(\d+) (START|STOP) "(.*)"', recording.read_text()):
        stack = stacks.setdefault(thid, [])
        if verb == "STOP":
            assert stack.pop() == name
            continue
        stack.append(name)
        paths[" > ".join(stack)] += 1
        starts[name] += thid == "1"
    return [(name, count, count) for name, count in starts.items()], paths


class Case(harness.Case):
    def run_player(self, *arguments, **options):
        result = self.execute(*arguments, status=None, **options)
        if result.returncode == SKIPPED:
            self.skipTest("this build has no OpenMP")
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def play(self, script, *arguments, **options):
        """Plays calls that are separated by semicolons or lines, and are thread 1's unless they say."""
        calls = [call.strip() for call in re.split(r"[;\n]", script) if call.strip()]
        lines = [call if call[0].isdigit() else f"1 {call}" for call in calls]
        (self.folder / "calls").write_text("\n".join(lines) + "\n", encoding="utf-8")
        result = self.run_player(harness.program("mitgcm_player"), "calls", *arguments, **options)
        result.blocks = read_blocks(result.stdout)
        return result

    def recording(self, name):
        path = harness.SHARED_DATA / "mitgcm" / name
        if not path.exists():
            self.skipTest(f"there is no {path}")
        return path

    def calls_by_path(self):
        return {path: region["calls"] for path, region in harness.regions_by_path(self.summary()).items()}
