"""For the tests of perf_mod: runs player.F90, and reads the statistics that t_prf writes."""

import re
from collections import namedtuple

import harness

Row = namedtuple("Row", "on processes threads count total most most_at least least_at")
EXTREME = r" +(\d+\.\d{3}) \( *(\d+) +(\d+)\)"
ROW = re.compile(rf'^"(.*)" +([y-]) +(\d+) +(\d+) (\S+) +(\S+){EXTREME}{EXTREME}$', re.MULTILINE)


class Case(harness.Case):
    player = "perfmod_player"

    def play(self, calls, namelist="", **options):
        """`calls` are separated by semicolons. `namelist` is the file "nl": bytes, or what &prof_inparm holds."""
        (self.folder / "calls").write_text("".join(f"{call.strip()}\n" for call in calls.split(";")))
        whole = namelist if isinstance(namelist, bytes) else f"&prof_inparm\n{namelist}\n/\n".encode()
        (self.folder / "nl").write_bytes(whole)
        return self.execute(harness.program(self.player), **options)

    def rows(self, path="timing_stats"):
        return {
            name: Row(on, int(ranks), int(threads), float(count), round(float(total), 5),
                      float(ends[0]), (int(ends[1]), int(ends[2])), float(ends[3]), (int(ends[4]), int(ends[5])))
            for name, on, ranks, threads, count, total, *ends in ROW.findall(self.text(path))
        }

    def counts(self, path="timing_stats"):
        return [(name, row.count) for name, row in self.rows(path).items() if not name.startswith("t_prf")]

    def files(self):
        return sorted({path.name for path in self.folder.iterdir() if path.is_file()} - {"calls", "nl"})
