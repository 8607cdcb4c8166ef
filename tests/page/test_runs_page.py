"""The pages of `ticktree compare` and `ticktree scaling`, in a browser."""

import harness
import page_case
from page_case import TIP, as_in_text

HOSTILE = "</script><b>halo"


class RunsPage(page_case.Case):
    def record(self, folder, ranks=1, **milliseconds):
        """The times are per step."""
        times = {("run",): 10 * sum(milliseconds.values())}
        times.update({("run", name): (10 * time, 10) for name, time in milliseconds.items()})
        self.write_run(*[times] * ranks, folder=folder, steps=10)
        return folder

    def test_a_regression_against_its_noise_and_over_many_runs(self):
        runs = [self.record(f"base{number}", solve=6 + number % 3 / 10, old=1, **{HOSTILE: 3}) for number in range(20)]
        runs.append(self.record("new", solve=9, fresh=0.05, **{HOSTILE: 2}))
        page = self.show_output("compare", *runs, status=1)
        text = self.ticktree("compare", *runs, status=1).stdout
        title, sentence = page.texts("#verdict > *")[:2]
        self.assertIn(f"{title}: {sentence}", text)
        rows = {row[0]: [as_in_text(cell) for cell in row[1:]] for row in self.rows("#regions tbody tr")}
        for name in ("solve", HOSTILE):
            in_text = self.row(text, name)
            self.assertEqual(rows[f"run > {name}"][:5] + rows[f"run > {name}"][6:], in_text[:3] + in_text[4:])
        self.assertEqual((rows["run > old"][-1], rows["run > fresh"][-1]), ("gone", "new"))

        edge, dot = page.each("#changes rect.even, #changes circle", "element.getBoundingClientRect().right")[2:4]
        self.assertGreater(dot, edge + 20)
        self.assertEqual(len(page.texts("#trend circle")), 21)
        page.click("#changes circle.work")
        self.assertEqual(page.texts(TIP)[:2], [f"run > {HOSTILE}", "3.00 ms to 2.00 ms a step"])
        page.reload()
        self.assertEqual(page.texts("#trend-title"), [f"Run by run: run > {HOSTILE}"])
        page.click("#regions button", "run > old")
        page.hover("#trend text", "new")
        self.assertEqual(page.texts(TIP), ["new", "Not in this run"])

    def test_a_change_off_the_axis_stays_beyond_its_noise(self):
        runs = [self.record(f"base{time}", solve=time) for time in (1, 2, 20)]
        page = self.show_output("compare", *runs, self.record("new", solve=900), status=1)
        self.assertGreater(int(self.rows("#regions tbody tr")[0][5].strip("%")), 220)
        band = page.each("#changes rect.even", "element.getBoundingClientRect().right")[0]
        self.assertGreater(page.each("#changes circle", "element.getBoundingClientRect().left")[0], band)

    def test_no_regression_on_a_phone(self):
        for folder in ("base", "new"):
            self.record(folder, solve=5)
        self.ticktree("compare", "base", "new", "-o", "page.html")
        self.assertEqual(self.open(width=400).texts("#verdict h2"), ["No regression"])

    def test_speed_up_curves(self):
        runs = [self.record(f"on{ranks}", ranks, solve=64 / ranks, halo=4 / min(ranks, 2)) for ranks in (1, 2, 4, 8)]
        page = self.show_output("scaling", *runs)
        text = self.ticktree("scaling", *runs).stdout
        self.assertEqual(page.texts("#verdict h2"), ["A region stops scaling at 4 ranks"])
        self.assertIn("First to stop: run > halo. At 4 ranks it has an efficiency of 50%", page.texts("#verdict p")[0])
        rows = {row[0]: as_in_text(" ".join(row[1:])).split() for row in self.rows("#regions tbody tr")}
        for name in ("solve", "halo"):
            self.assertEqual(rows[f"run > {name}"], " ".join(self.row(text, name)).split())

        page.click("#speedup text", "solve")
        self.assertEqual(page.texts(TIP), ["run > solve", "8 ranks: 8.00 ms a step", "Speed-up 8.00×, efficiency 100%"])
        ideal, solve = page.each("#speedup polyline:is(.dashed, .wait)", "element.getAttribute('points')")
        self.assertEqual(solve, ideal)

    def test_weak_scaling_on_a_phone(self):
        runs = [self.record(f"on{ranks}", ranks, solve=8) for ranks in (2, 8)]
        page = self.show_output("scaling", "--weak", *runs, width=400)
        self.assertEqual(page.texts("#verdict h2"), ["Every region scales"])
        ideal, whole = page.each("#speedup polyline:is(.dashed, .wait)", "element.getAttribute('points')")
        self.assertEqual(whole, ideal)

    def test_a_coupled_job_divided_in_two_ways(self):
        self.write_job(("sea", 4, 100), ("air", 4, 300), folder="even")
        self.write_job(("sea", 3, 133), ("air", 5, 240), folder="better")
        page = self.show_output("scaling", "even", "better")
        self.assertEqual(self.sections()[1:], ["Components", "The runs"])
        self.assertIn(page.texts("#advice")[0], " ".join(self.ticktree("scaling", "even", "better").stdout.split()))
        self.assertEqual([row[2] for row in self.rows("#components tbody tr")], ["2", "6"])


if __name__ == "__main__":
    harness.main()
