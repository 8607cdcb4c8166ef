"""The page, as `ticktree report --format html` writes it, in a browser."""

import json
import re
import unittest

import harness
import made_up_jobs
import summaries
from browser import CHROMIUM, Browser

NAMES = "#table bdi"
CHOSEN = "#details h3"
CELLS = "#icicle button span"


def contrast(one, other):
    """WCAG's ratio of two colours such as "rgb(1, 2, 3)"."""

    def luminance(colour):
        parts = [int(part) / 255 for part in re.findall(r"\d+", colour)]
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@unittest.skipUnless(CHROMIUM, "needs chromium on PATH")
class Page(made_up_jobs.Case):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def show(self, summary, **options):
        (self.folder / "summary.json").write_text(json.dumps(summary))
        self.ticktree("report", "summary.json", "--format", "html", "-o", "page.html")
        self.browser.open(self.folder / "page.html", **options)
        return self.browser

    def tearDown(self):
        page = self.browser
        self.assertEqual(page.errors(), [])
        requested = {event["request"]["url"] for event in page.seen("Network.requestWillBeSent")}
        self.assertEqual(requested - {"data:,"}, {(self.folder / "page.html").as_uri()})
        drawn = page.evaluate("document.querySelector('main').outerHTML")
        self.assertIsNone(re.search(r"NaN|undefined|Infinity", drawn))
        self.assertEqual(page.evaluate("document.documentElement.scrollWidth <= window.innerWidth"), True)

    def sections(self):
        return self.browser.texts("section:not([hidden]) h2")

    def test_throughput_and_the_description(self):
        throughput = {"sypd": 0.04931, "chsy": 12345.6, "step_length_us": 1, "step_time": 1, "cores": 4}
        description = [{"key": "<b>case", "value": "</script>" + "x" * 500}]
        page = self.show(summaries.ocean() | {"throughput": throughput, "description": description})
        self.assertEqual(page.texts("#figures .figure")[1:3], ["0.0493 SYPD", "12346 CHSY"])
        self.assertEqual(page.texts("#description > *"), list(description[0].values()))

    def test_findings_and_efficiencies_come_first(self):
        page = self.show(summaries.ocean())
        self.assertEqual(page.texts("#figures .figure"), ["10.0 s", "63%", "70%", "90%", "100 ms"])
        self.assertEqual(self.sections()[:3], ["Findings", "Call tree", "Regions"])
        self.assertEqual(len(page.texts("#findings li")), 4)
        page.click("#more-findings")
        self.assertEqual(len(page.texts("#findings li")), 6)
        page.click("#findings button")
        self.assertEqual(page.texts(CHOSEN), ["step › physics"])
        self.assertIn("2.75 s, from 2.00 s (rank 0) to 5.00 s (rank 2)", page.texts("#details dd"))

    def test_multiplexed_counts_are_estimates(self):
        summary = summaries.ocean()
        counter = {"total": 4, "ranks": 4, **summaries.stat(dict.fromkeys(range(4), 1))}
        for region in summary["regions"]:
            region["counters"] = {"exact": counter, "shared": {**counter, "estimated": 1}}
        page = self.show(summary)
        page.click("#findings button")
        self.assertEqual(page.texts("#details dd")[-2:], ["4 in all", "4 in all (an estimate: multiplexed)"])

    def test_icicle_is_to_scale_and_zooms(self):
        page = self.show(summaries.ocean())

        def widths():
            return dict(page.each(CELLS, "[element.textContent, parseFloat(element.parentNode.style.width)]"))

        self.assertAlmostEqual(widths()["dynamics"], 20)
        page.click(CELLS, "step")
        self.assertAlmostEqual(widths()["dynamics"], 25)
        page.click(CELLS, "dynamics")
        self.assertEqual(widths(), {"dynamics": 100, "advect": 75})
        self.assertEqual(page.texts('[aria-selected="true"] bdi'), ["dynamics"])
        self.assertEqual(page.texts("#heat .label, #heat .chosen"), ["dynamics", "advect"])
        page.click("#trail button", "whole run")
        self.assertIn("setup", widths())

    def test_table_sorts_folds_and_searches(self):
        page = self.show(summaries.ocean())
        self.assertEqual(page.texts(NAMES)[:4], ["step", "halo", "MPI_Allreduce", "physics"])
        page.click("#table th button", "Region")
        self.assertEqual(page.texts(NAMES)[:4], ["output", "setup", "step", "dynamics"])
        page.click("#region-1 .twist")
        self.assertEqual(page.texts(NAMES), ["output", "setup", "step"])
        page.click("#flat")
        page.click("#table th button", "Uneven")
        self.assertEqual(page.texts(NAMES)[0], "physics")
        self.assertEqual(page.texts("#region-4 td")[1:], ["28%", "2.75 s", "5.00 s", "+82%", "2.75 s", "400"])
        page.click("#search")
        page.type(" ICS ")
        self.assertEqual(page.texts(NAMES), ["physics", "dynamics"])
        page.click(NAMES, "dynamics")
        self.assertEqual(page.texts(CHOSEN), ["step › dynamics"])

    def test_charts_group_ranks_by_host(self):
        page = self.show(summaries.ocean())
        self.assertEqual(page.texts("#heat text")[-6:], ["0", "2", "1", "3", "node0", "node1"])
        page.click("#heat rect.above-3")
        self.assertEqual(page.texts(CHOSEN), ["step › physics"])
        page.hover("#heat rect.above-3")
        tip = ["step › physics", "Rank 2 on node0", "5.00 s, +2.25 s (+82%) from the mean"]
        self.assertEqual(page.texts("#tip div"), tip)

        work = page.each("#ranks rect.work", "element.height.baseVal.value")
        self.assertEqual([round(6 * height / work[0], 3) for height in work], [6, 9, 6, 6])
        page.hover("#ranks rect.wait")
        self.assertEqual(page.texts("#tip div")[2:], ["Waiting: 3.20 s (32%)", "Transfer: 800 ms (8.0%)"])
        page.hover("#steps circle")
        self.assertEqual(page.texts("#tip div")[::2], ["Step 57", "Step 57: +300 ms in physics on rank 2"])

    def test_message_sizes_and_traffic(self):
        sizes = [{"min_bytes": 0, "max_bytes": 0, "messages": 1, "bytes": 0},
                 {"min_bytes": 2048, "max_bytes": 4095, "messages": 3, "bytes": 9216}]
        links = [{"from_bin": 0, "to_bin": 63, "messages": 3, "bytes": 9216},
                 {"from_bin": 2, "to_bin": 1, "messages": 1, "bytes": 0}]
        page = self.show(summaries.ocean() | {"traffic": {"world_ranks": 200, "sizes": sizes, "links": links}})
        page.hover("#sizes rect.wait:last-of-type")
        self.assertEqual(page.texts("#tip div"), ["2 KiB to under 4 KiB", "3 messages (75%)", "9.00 KiB (100%)"])
        page.hover("#traffic rect.below-3")
        self.assertEqual(page.texts("#tip div"), ["From ranks 0–3 to ranks 197–199", "9.00 KiB in 3 messages"])

    def test_file_calls_are_not_transfer(self):
        summary = summaries.ocean()
        for group in summary["bins"]:
            group["io"] = 500_000_000
        page = self.show(summary)
        self.assertEqual(page.texts("#ranks-legend li"), ["Work", "Waiting", "Transfer", "File I/O"])
        page.hover("#ranks rect.io")
        self.assertEqual(page.texts("#tip div")[3:], ["Transfer: 300 ms (3.0%)", "File I/O: 500 ms (5.0%)"])

    def test_keyboard_alone(self):
        page = self.show(summaries.ocean())

        def tab_to(selector):
            for _ in range(20):
                page.press("Tab")
                if page.evaluate(f"document.activeElement.matches('{selector}')"):
                    return
            self.fail(f"Tab does not reach {selector}")

        tab_to("#icicle button")
        page.press("ArrowDown", "ArrowRight", "ArrowDown", "Enter")
        self.assertEqual(page.texts(CELLS), ["dynamics", "advect"])
        page.press("Escape")
        tab_to("#table")
        page.press("ArrowDown", "ArrowLeft")
        self.assertEqual(page.texts(NAMES), ["step", "setup", "output"])
        page.press("End")
        self.assertEqual(page.texts(CHOSEN), ["output"])
        tab_to("#heat svg")
        page.press("Home", "ArrowDown", "ArrowRight")
        self.assertEqual(page.texts("#tip div")[:2], ["step", "Rank 2 on node0"])
        page.press("Enter")
        self.assertEqual(page.texts(CHOSEN), ["step"])

    def test_text_is_legible_in_light_and_dark(self):
        page = self.show(summaries.ocean(), scheme="dark")
        grounds = []
        for _ in ("dark", "light"):
            style = "getComputedStyle(element)"
            pairs = page.each("#icicle button, .kind, body", f"[{style}.color, {style}.backgroundColor]")
            pairs += page.each("#heat .value", f"[{style}.fill, getComputedStyle(element.previousSibling).fill]")
            self.assertGreaterEqual(min(contrast(*pair) for pair in pairs), 4.5)
            grounds.append(contrast(pairs[0][1], "rgb(0, 0, 0)"))
            page.click("#theme")
        self.assertLess(grounds[0], 2)
        self.assertGreater(grounds[1], 15)

    def test_4096_ranks_and_1000_regions(self):
        page = self.show(summaries.large())
        self.assertLess((self.folder / "page.html").stat().st_size, 10_000_000)
        self.assertLess(page.evaluate("document.querySelectorAll('*').length"), 4000)
        page.hover("#heat rect.above-2, #heat rect.above-3")
        self.assertEqual(page.texts("#tip div")[1], "Ranks 896–959 on node07")
        self.assertIn("node07", page.texts("#hosts-note")[0])
        page.click("#findings button")
        self.assertIn("straggler", page.each('#icicle [aria-current="true"]', "element.ariaLabel")[0])
        page.click("#flat")
        page.evaluate("document.getElementById('table-view').scrollTop = 1e6")
        page.settle()
        self.assertEqual(page.texts(NAMES)[-1], "straggler")

    def test_one_rank_without_steps_or_mpi_on_a_narrow_screen(self):
        page = self.show(summaries.serial(), width=400)
        self.assertEqual(self.sections(), ["Findings", "Call tree", "Regions"])
        self.assertEqual(page.texts("#table th"), ["Region", "Share", "Time", "Self", "Calls"])
        self.assertEqual(page.texts("#findings li"), ["Nothing stands out."])

    def test_threads_are_rated_or_said_to_be_unmeasured(self):
        summary = summaries.serial()
        summary["run"]["threads"] = 4
        self.assertIn("use ticktree-openmp", self.show(summary).texts("#figures .note"))
        for region in (summary["whole"], summary["regions"][0]):
            region["openmp_ns"] = region["openmp_serial_ns"] = summaries.stat({0: 750_000_000})
            region["efficiency"] = {"openmp": 0.25}
        page = self.show(summary)
        self.assertEqual(page.texts("#figures .figure"), ["2.00 s", "25%"])
        page.click(NAMES)
        self.assertIn("750 ms", page.texts("#details dd"))

    def test_no_regions(self):
        page = self.show(summaries.serial(names=()))
        self.assertEqual(page.texts("#table-note"), ["No region was timed."])

    def test_hot_spots_follow_the_chosen_region(self):
        page = self.show(summaries.sampled(summaries.ocean(), region=4))
        self.assertEqual(len(page.texts("#spots tbody tr")), 10)
        first = ["<b>kernelinlined in convect", "50%", "1.00 s", "4.00 s (rank 2)", "model", "a.f90:7 (75%), :9 (25%)"]
        self.assertEqual(page.texts("#spots td")[:6], first)
        self.assertEqual(page.texts("#spots td")[8], "~10.0 ms")
        self.assertIn("Fewer than 25 samples", page.texts("#spots-note")[0])
        page.click("#more-spots")
        self.assertEqual(len(page.texts("#spots tbody tr")), 12)
        page.click(NAMES, "physics")
        self.assertEqual(page.texts("#spots-title, #spots .share"), ["Hot spots in step › physics", "100%"])
        page.click(NAMES, "halo")
        self.assertIn("No sample fell", page.texts("#spots-note")[0])
        page.click("#spots-whole button")
        self.assertEqual(page.texts("#spots-title"), ["Hot spots"])

    def test_hot_spots_without_regions(self):
        page = self.show(summaries.sampled(summaries.serial(names=())), width=400)
        self.assertEqual(page.texts("#spots th"), ["Function", "Share", "CPU time", "Where", "Lines"])
        self.assertEqual(page.each("#search, #icicle", "element.offsetHeight"), [0, 0])

    def test_slowest_files(self):
        summary = summaries.ocean()
        large = {"name": "/<b>history", "ns": 2 * 10**9, "calls": 8, "ranks": 4}
        large.update(bytes_read=0, bytes_written=2**30)
        summary["files"] = [large] + [{**large, "name": f"/{number}", "ns": 2 * 10**8} for number in range(10)]
        page = self.show(summary)
        first = ["/<b>history", "50%", "2.00 s", "", "1.00 GiB", "512 MiB/s", "8", "4"]
        self.assertEqual(page.texts("#files td")[:8], first)
        self.assertEqual(len(page.texts("#files tbody tr")), 10)
        page.click("#more-files")
        self.assertEqual(len(page.texts("#files tbody tr")), 11)

    def test_missing_rank(self):
        summary = summaries.ocean()
        summary["run"]["missing_ranks"] = [3]
        summary["bins"][3].update(ranks=0, host="", work=0, wait=0, transfer=0)
        for region in summary["regions"]:
            region["by_bin"][3] = 0
        page = self.show(summary)
        self.assertIn("1 rank missing", page.texts("#run")[0])
        page.hover("#heat text", "×")
        self.assertEqual(page.texts("#tip div"), ["setup", "Rank 3: no results"])

    def show_job(self, **options):
        return self.show(json.loads(self.report("--format", "json")), **options)

    def test_components_lead_into_the_tree(self):
        self.write_job(("coupler", 1, 3), ("<i>ocean#", 4, 100), ("air", 4, 300), unmeasured=1)
        page = self.show_job(width=400)
        self.assertEqual(self.sections()[:3], ["Findings", "Components", "Call tree"])
        self.assertEqual(page.texts("#components tr:nth-child(2) td"),
                         ["<i>ocean#", "4", "1-4", "", "100 ms", "200 ms", "33%", "air", "2", "<i>ocean#"])
        self.assertIn("(a server)", page.texts("#components tr:nth-child(1) td"))
        self.assertEqual(page.texts("#components tr:nth-child(4) td")[:2], ["(not measured here)", "1"])
        self.assertIn("the job would take about 200 ms", page.texts("#advice")[0])
        self.assertIn("Coupling cost", page.texts("#figures dt"))
        self.assertEqual(page.texts("#components a"), [])
        page.click("#components button", "air")
        self.assertEqual((page.texts(CHOSEN), page.texts(CELLS)[0]), (["air"], "air"))

        linking = self.text("page.html").replace('{"threads":', '{"component_pages":true,"threads":')
        (self.folder / "page.html").write_text(linking)
        page.open(self.folder / "page.html")
        self.assertEqual(page.each("#components a", "element.href")[1],
                         (self.folder / "<i>ocean#/summary.html").as_uri())

    def test_many_components_without_the_wrappers(self):
        self.write_job(*((f"m{number}", 1, 100) for number in range(20)), wrapped=False)
        page = self.show_job()
        self.assertEqual(page.texts("#components th"), ["Component", "Ranks", "Which", "Folder"])
        self.assertIn("was not measured", page.texts("#components-note")[0])
        page.click("#more-components")
        self.assertEqual(len(page.texts("#components tbody tr")), 20)

    def test_very_deep_tree(self):
        page = self.show(summaries.chain(12000))
        page.click("#findings button")
        self.assertEqual(page.texts(CELLS), ["level11999", "level12000"])
        self.assertEqual(page.texts('[aria-selected="true"] bdi'), ["level12000"])

    def test_names_stay_text(self):
        plain = ["</script><img src=x onerror=a()>", "<!--<script>", "&lt;\"'\\ %s $& @SUMMARY@", "Übung 海洋"]
        page = self.show(summaries.named([*plain, "two\nlines\u202e", "x" * 100_000]))
        self.assertEqual(page.texts(NAMES), [*plain, "two\\x0alines\\u202e", "x" * 299 + "…"])
        self.assertEqual(page.texts("h1, #findings p"), [plain[0]] * 2)
        page.click(CELLS, "xxx")
        page.hover("#heat rect")
        self.assertEqual(page.texts("#tip div")[:2], [plain[0], f"Rank 0 on {plain[0]}"])
        self.assertEqual(page.each("img, script", "element.type"), ["application/json", "module"])


if __name__ == "__main__":
    harness.main()
