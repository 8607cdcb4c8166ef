"""What a run's page shows, as `ticktree report --format html` writes it, in a browser."""

import json
import re

import harness
import made_up_jobs
import page_case
import summaries
import synthetic
from page_case import TIP, as_in_text, contrast

NAMES = "#table bdi"
CHOSEN = "#path"
CELLS = "#icicle bdi"


class Page(page_case.Case):
    """One class, so that the browser starts once."""

    # Figures

    def write_uneven_run(self):
        for rank in range(6):
            times = {"run": (700.5 + 31 * rank, 1), "run > solve": (100.05 * (1 + rank), 1200), "run > io": 0.1005}
            times.update({"run > io > pack": 0.0004 * rank} if rank > 3 else {})
            self.write_json(f"timing/rank-{rank:06}.json",
                            made_up_jobs.rank_file(times, 160 - 31 * rank, rank=rank, ranks=6, steps=10))

    def test_figures_are_those_of_the_text(self):
        self.write_uneven_run()
        page = self.show_output("report")
        text = self.report("--all")
        self.assertEqual(page.texts("#table th"),
                         ["Region", "% run", "Mean", "Self", "Max", "Imbal", "Waiting", "Calls"])
        tree = text[text.index("\nRegion "):]
        rows = self.rows("#table [aria-level]")
        self.assertEqual(len(rows), 5)
        for name, *cells in rows:
            share, mean, own, most, imbalance, _, calls = map(as_in_text, cells)
            row = self.row(tree, name)
            self.assertEqual([calls, share, mean, own, most, imbalance], [*row[:4], row[7], row[10]], name)

        words = " ".join(text.split())
        accounts = page.each("#ledger li", "[...element.children].map(part => part.textContent.trim())")
        self.assertIn("Ledger " + ", ".join(f"{share} {name}" for share, name, _ in accounts), words)
        self.assertIn("Mean rank " + ", ".join(f"{as_in_text(time)} {name}" for _, name, time in accounts), words)
        elapsed, parallel, balance, communication, step = page.texts("#figures .figure")
        self.assertIn(f"6 ranks, {elapsed}", words)
        self.assertIn(f"{parallel} parallel = {balance} load balance x {communication} communication", words)
        self.assertIn(f"typically {step} ({page.texts('#figures .note')[-1]})", words)

        page.click("#table th button", "Self")
        top = text[text.index("Top regions by self time"):].split("\n\n")[0].splitlines()[1:]
        self.assertEqual(len(top), 3)
        for line, (_, share, _, own, most, *_) in zip(top, self.rows("#table [aria-level]")):
            self.assertEqual([own, share, most], re.split(r"  +", line)[1:4])

    def test_waiting_outside_all_regions_is_explained(self):
        for rank in range(2):
            self.write_json(f"timing/rank-{rank:06}.json",
                            made_up_jobs.rank_file({"run": 100 + 200 * rank}, 1, rank=rank, ranks=2))
        sentence = "100 ms of the waiting is for the last rank to end"
        self.assertIn(sentence, " ".join(self.report().split()))
        self.assertIn(sentence, self.show_output("report").texts("#ledger-note")[0])

    def test_a_region_of_some_ranks_has_one_time(self):
        page = self.show(summaries.ocean())
        page.click(NAMES, "output")
        self.assertEqual(page.each('#icicle [aria-current="true"]', "element.ariaLabel"),
                         ["output: 1.00 s, 10% of the run"])
        self.assertEqual(self.rows("#region-7")[0][:3], ["output", "10%", "1.00 s"])
        self.assertEqual(self.rows("#measures tbody tr")[0], ["Time", "1.00 s"])

    def test_throughput_and_the_description(self):
        throughput = {"sypd": 0.04931, "chsy": 12345.6, "step_length_us": 1, "step_time": 1, "cores": 4}
        description = [{"key": "<b>case", "value": "</script>" + "x" * 500}]
        summary = summaries.ocean() | {"throughput": throughput, "description": description}
        summary["whole"]["efficiency"]["openmp"] = 0.5
        summary["run"]["peak_resident_bytes"] = summaries.stat({0: 25 * 2**20})
        page = self.show(summary, width=1280)
        self.assertEqual(page.texts("#figures dt")[3], "MPI efficiency")
        self.assertEqual(len(set(page.each("#figures .figure", "element.offsetHeight"))), 1)
        self.assertEqual(page.texts("#figures .figure")[1:3], ["0.0493", "12346"])
        self.assertEqual(page.texts("#description > *"), list(description[0].values()))

    def test_findings_and_efficiencies_come_first(self):
        page = self.show(summaries.ocean())
        self.assertEqual(page.texts("#figures .figure"), ["10.0 s", "63%", "70%", "90%", "100 ms"])
        self.assertEqual(self.sections()[:3], ["Findings", "Call tree", "Regions"])
        self.assertEqual(len(page.texts("#findings li")), 4)
        page.click("#findings .more")
        self.assertEqual(len(page.texts("#findings li")), 6)
        page.click("#findings button")
        self.assertEqual(page.texts(CHOSEN), ["step › physics"])
        self.assertEqual(self.rows("#measures tbody tr")[0], ["Time", "2.75 s", "2.00 s", "0", "5.00 s", "2"])

    def test_multiplexed_counts_are_estimates(self):
        summary = summaries.ocean()
        counter = {"total": 4, "ranks": 4, **summaries.stat(dict.fromkeys(range(4), 1))}
        for region in summary["regions"]:
            region["counters"] = {"exact": counter, "shared": {**counter, "estimated": 1}}
        page = self.show(summary)
        page.click("#findings button")
        self.assertEqual([(row[0], row[1], row[-1]) for row in self.rows("#measures tr")[-2:]],
                         [("exact", "1", "4"), ("shared (an estimate)", "1", "4")])

    def test_threads_are_rated_or_said_to_be_unmeasured(self):
        summary = summaries.serial()
        summary["run"]["threads"] = 4
        self.assertIn("idle threads (ticktree-openmp)", self.show(summary).texts("#ledger-note")[0])
        for region in (summary["whole"], summary["regions"][0]):
            region["openmp_ns"] = region["openmp_serial_ns"] = summaries.stat({0: 750_000_000})
            region["efficiency"] = {"openmp": 0.25}
        page = self.show(summary)
        self.assertEqual(page.texts("#figures .figure"), ["2.00 s", "25%"])
        self.assertEqual(page.texts("#losses"), ["Lost in OpenMP, by the mean thread: serial 750 ms."])
        page.click(NAMES)
        self.assertIn(["Serial", "750 ms"], self.rows("#measures tr"))

    def test_one_rank_shows_only_what_applies(self):
        self.write_json("timing/rank-000000.json", made_up_jobs.rank_file({"run": 100}, 1, steps=10))
        page = self.show_output("report", width=400)
        self.assertEqual(page.texts("#figures dt"), ["Elapsed", "Typical step"])
        self.assertEqual(page.texts("#table th")[:4], ["Region", "% run", "Time", "Self"])
        self.assertNotIn("Waiting", page.texts("#table th"))
        self.assertEqual(self.sections()[1:], ["Findings", "Call tree", "Regions", "whole run", "Time per step"])

    def test_no_regions(self):
        page = self.show(summaries.serial(names=()))
        self.assertEqual(page.texts("#details-note"), ["No region was timed."])
        self.assertEqual(self.sections(), ["Findings", "whole run"])
        self.assertEqual(page.texts("#findings li"), ["Nothing stands out."])

    # Runs that ended badly

    def test_a_crash_comes_first(self):
        for rank in range(4):
            crashed = rank == 2
            times = {"run": 100, "run > solve for x": 50} if crashed else {"run": 100}
            document = made_up_jobs.rank_file(times, 0 if crashed else 300, rank=rank, ranks=4)
            for row in document["threads"][0]["rows"][:2] if crashed else document["threads"][0]["rows"][1:]:
                row.update(stops=0, calls=0, open=1, unstopped_ns=row["wall_ns"])
            ending = {"ending": "signal", "signal": 6 if crashed else 15}
            self.write_json(f"timing/rank-{rank:06}.json", document | ending)
        page = self.show_output("report")
        self.assertEqual(self.sections()[0], "Rank 2 aborted in run › solve for x (SIGABRT)")
        marks = page.each("#figures dt, .heading h2", "getComputedStyle(element, '::after').content")
        self.assertEqual(set(marks), {'"partial"'})
        self.assertEqual(page.texts("#heat [class^=below-], #heat [class^=above-]"), [])
        page.hover("#ranks rect.after")
        self.assertEqual(page.texts(TIP), ["Rank 0 on node0", "Work: 100 ms (25%)", "After the crash: 300 ms (75%)"])
        page.click("#ending button", "Rank 2")
        self.assertEqual(page.texts("#rank h3"), ["Rank 2 on node1, which crashed"])

    def test_missing_rank(self):
        summary = summaries.ocean()
        summary["run"]["missing_ranks"] = [3]
        summary["bins"][3].update(ranks=0, host="", work=0, wait=0, transfer=0)
        for region in summary["regions"]:
            region["by_bin"][3] = 0
        page = self.show(summary)
        self.assertIn("1 rank missing", page.texts("#facts")[0])
        self.assertEqual(self.sections()[0], "The run is incomplete")
        page.hover("#heat text", "×")
        self.assertEqual(page.texts(TIP)[:2], ["setup", "Rank 3: no results"])

    # The view

    def test_the_view_is_in_the_address(self):
        page = self.show(summaries.ocean())

        def seen():
            controls = page.evaluate("[document.getElementById('search').value, document.documentElement.className]")
            return [controls, page.texts(f"{CHOSEN}, {CELLS}, {NAMES}, #rank h3, [aria-sort]")]

        first = seen()
        page.click(CELLS, "step", times=2)
        page.click("#ranks rect.work")
        page.click("#table th button", "Max")
        page.click("#theme")
        before_search = seen()
        page.click("#search")
        page.type("ics")
        harness.wait_until(lambda: self.view().get("search") == "ics", "the address")
        self.assertEqual(self.view(),
                         {"theme": "dark", "region": "1", "zoom": "1", "rank": "0", "search": "ics", "sort": "max"})
        last = seen()
        page.reload()
        self.assertEqual(seen(), last)
        for steps, expected in ((-1, before_search), (-5, first), (6, last)):
            page.travel(steps)
            self.assertEqual(seen(), expected)
        self.open(view=page.evaluate("location.hash.slice(1)"))
        self.assertEqual(seen(), last)
        self.open(view="region=99&zoom=-1&rank=4&step=x&sort=%&folds=.&theme=constructor&scale=1")
        self.assertEqual(seen(), first)

    def test_icicle_is_to_scale_and_zooms(self):
        page = self.show(summaries.ocean())

        def widths():
            return dict(page.each(CELLS, "[element.textContent, parseFloat(element.parentNode.style.width)]"))

        self.assertAlmostEqual(widths()["dynamics"], 20)
        page.click(CELLS, "step")
        self.assertAlmostEqual(widths()["dynamics"], 20)
        page.click(CELLS, "step")
        self.assertAlmostEqual(widths()["dynamics"], 25)
        page.click(CELLS, "dynamics", times=2)
        self.assertEqual(widths(), {"dynamics": 100, "advect": 75})
        self.assertEqual(page.texts('[aria-selected="true"] bdi'), ["dynamics"])
        self.assertEqual(page.texts("#heat .label, #heat .chosen"), ["dynamics", "advect", "Chosen: dynamics"])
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
        page.click("#table th button", "Max")
        self.assertEqual(page.texts(NAMES)[:2], ["step", "physics"])
        self.assertEqual(page.texts("#region-4 td")[1:], ["28%", "2.75 s", "2.75 s", "5.00 s", "45%", "400"])
        page.click("#search")
        page.type(" ICS ")
        self.assertEqual(page.texts(NAMES), ["physics", "dynamics"])
        page.click(NAMES, "dynamics")
        self.assertEqual(page.texts(CHOSEN), ["step › dynamics"])
        self.assertEqual(page.texts("#icicle .even"), ["dynamics2.00 s", "advect1.50 s"])

    def test_deep_namesakes_are_told_apart_and_found_by_path(self):
        page = self.show(summaries.twins(), view="search=level_14")
        self.assertEqual(page.texts("#table small"), ["in air › …", "in sea › …"])
        self.open(view="search=Sea > ... > level_13 > level_14")
        self.assertEqual(page.texts("#table small"), ["in sea › …"])
        page.click(NAMES)
        self.assertEqual(page.texts("#path button"), ["sea", *(f"level_{level}" for level in range(14))])
        page.click("#path button", "level_2")
        self.assertEqual(page.texts(CHOSEN), ["sea › level_0 › level_1 › level_2"])

    def test_the_heat_map_skips_chains_and_owns_up_to_small_regions(self):
        page = self.show(summaries.twins(), view="region=32")
        self.assertEqual(page.texts("#heat .label, #heat .chosen"), ["air", "sea", "Chosen: tiny"])
        self.assertIn("Too small to be kept by rank", page.texts("#heat text"))

    def test_nothing_moves_under_the_pointer(self):
        page = self.show(summaries.sampled(summaries.ocean(), region=4), view="zoom=1", width=900)
        for mark in ("#heat rect.above-3", "#heat .label", "#ranks rect.work", "#steps circle", "#region-3"):
            point = page.point_of(mark)
            rows, view = page.texts("#heat .label, #heat .chosen")[:-1], self.view()
            page.click_at(*point, 2)
            self.assertNotEqual(self.view(), view, mark)
            box = page.each(mark.replace(".label", ".chosen"), "element.getBoundingClientRect().toJSON()")
            self.assertAlmostEqual(box[0]["y"] + box[0]["height"] / 2, point[1], delta=2, msg=mark)
            self.assertEqual(page.texts("#heat .label, #heat .chosen")[:-1], rows, mark)

    def test_keyboard_alone(self):
        page = self.show(summaries.ocean(), width=900)

        def tab_to(selector):
            for _ in range(30):
                page.press("Tab")
                if page.evaluate(f"document.activeElement.matches('{selector}')"):
                    return
            self.fail(f"Tab does not reach {selector}")

        def assert_in_sight(selector):
            box = page.each(selector, "element.getBoundingClientRect().toJSON()")[0]
            self.assertTrue(0 <= box["top"] and box["bottom"] <= page.evaluate("innerHeight"), box)

        tab_to("#icicle button")
        page.press("ArrowDown", "ArrowRight", "ArrowDown", "Enter")
        self.assertEqual(page.texts(CELLS), ["dynamics", "advect"])
        page.press("Escape")
        tab_to("#table")
        self.assertEqual(page.each("#table-view", "getComputedStyle(element).outlineStyle"), ["solid"])
        page.press("ArrowDown", "ArrowLeft")
        self.assertEqual(page.texts(NAMES), ["step", "setup", "output"])
        page.evaluate("scrollTo(0, 0)")
        page.press("End")
        self.assertEqual(page.texts(CHOSEN), ["output"])
        assert_in_sight("#region-7")
        tab_to("#heat svg")
        page.press("ArrowDown", "ArrowRight", "ArrowRight")
        self.assertEqual(page.texts(TIP)[:2], ["step", "Rank 2 on node0"])
        assert_in_sight("#heat .cursor")
        page.press("Enter")
        self.assertEqual(page.texts(f"{CHOSEN}, #rank h3"), ["step", "Rank 2 on node0"])
        back = "new KeyboardEvent('keydown', {key: 'ArrowLeft', altKey: true, cancelable: true})"
        self.assertEqual(set(page.each("#icicle, #table, svg", f"element.dispatchEvent({back})")), {True})

    # Charts

    def test_charts_group_ranks_by_host(self):
        page = self.show(summaries.ocean())
        self.assertEqual(page.texts("#heat text")[-6:], ["0", "2", "1", "3", "node0", "node1"])
        page.click("#heat rect.above-3")
        self.assertEqual(page.texts(CHOSEN), ["step › physics"])
        page.hover("#heat rect.above-3")
        tip = ["step › physics", "Rank 2 on node0", "5.00 s, +2.25 s (+82%)", "Mean over ranks: 2.75 s"]
        self.assertEqual(page.texts(TIP), tip)

        work = page.each("#ranks rect.work", "element.height.baseVal.value")
        self.assertEqual([round(6 * height / work[0], 3) for height in work], [6, 9, 6, 6])
        page.hover("#ranks rect.wait")
        self.assertEqual(page.texts(TIP)[2:], ["Waiting: 3.20 s (32%)", "Transfer: 800 ms (8.0%)"])
        self.assertEqual(page.texts("#rank button"), ["step › physics"])

    def test_one_slow_rank_among_80_is_named(self):
        for rank in range(80):
            document = synthetic.profile([{"run": 900 if rank == 5 else 100}], rank=rank, ranks=80)
            self.write_json(f"timing/rank-{rank:06}.json", document | {"host": f"node{rank // 40}.example.org"})
        page = self.show_output("report")
        page.click("#heat rect.above-3")
        self.assertEqual(page.texts(TIP)[3:],
                         ["Rank 5, the slowest: 900 ms, +790 ms (+718%)", "Mean over ranks: 110 ms"])
        self.assertEqual(self.view()["rank"], "5")
        self.assertEqual(page.texts("#heat text")[-2:], ["node0", "node1"])
        self.assertEqual(page.texts("#hosts-note"),
                         ["Rank 5 on node0.example.org works most: 900 ms, against a mean of 110 ms."])
        page.hover("#heat rect.neutral:nth-of-type(2)")
        self.assertEqual(page.texts(TIP)[1], "Rank 2 on node0.example.org")

    def test_a_slow_step_leads_to_its_region_and_says_how_to_trace(self):
        page = self.show(summaries.ocean(), width=400)
        self.assertIn("step 57", page.texts("#steps .label")[0])
        page.tap("#steps circle")
        harness.wait_until(self.view, "the tap")
        self.assertEqual(page.texts(TIP), ["Step 57", "400 ms", "Lost to imbalance: 150 ms",
                                           "Step 57: +300 ms in physics on rank 2"])
        self.assertEqual(page.texts("#choice button"), ["step › physics", "rank 2", "step 57", "Clear"])
        self.assertIn("TICKTREE_TRACE=on", page.texts("#step-note")[0])

    def test_a_traced_run_says_where_its_timelines_are(self):
        summary = summaries.ocean()
        summary["run"]["traced_ranks"] = 4
        note = self.show(summary).texts("#step-note")[0]
        self.assertIn("the folder of results: ticktree report FOLDER -o run.html", note)
        self.assertNotIn("TICKTREE_TRACE", note)

    def test_periodic_work_leads_to_a_timeline(self):
        for rank in range(3):
            self.write_json(f"timing/rank-{rank:06}.json", summaries.traced_rank(rank, is_traced=rank > 0))
        summary = json.loads(self.report("--format", "json"))
        summary["run"]["few_rank_files"] = 1  # so that it stands for the rank files
        summary["steps"].update(periodic=[{"region": 1, "period": 4, "first_step": 4, "count": 2, "extra": 10**7}])
        summary["steps"].update(drift=summary["steps"]["median"] // 2)
        summary["findings"] = [{"kind": "periodic", "region": 1, "stake": 1, "text": "Every 4th step"}]
        self.write_json("timing/summary.json", summary)
        (self.folder / "timing/rank-000000.json").unlink()
        page = self.show_output("report")
        self.assertIn("drift by +50%. Every 4 steps, run › output takes 10.0 ms more, as in step 8.",
                      page.texts("#steps-note")[0])
        self.assertEqual(page.texts("#step-buttons button"), ["8 (periodic)", "5 (typical)"])
        self.assertEqual(page.texts("#calls-title, #timeline-calls .value.uneven"), ["All calls on rank 2", "output"])
        page.click("#findings button", "Show step")
        self.assertEqual(self.view(), {"region": "1", "step": "8"})
        page.click("#ranks rect.work")
        self.assertIn("2 of 3 ranks are shown. Rank 0 is not among them.", page.texts("#step-note")[0])

    def test_a_slow_step_opens_its_timeline(self):
        page = self.show(summaries.ocean(), summaries.ocean_timeline(), view="step=9")
        self.assertEqual(page.texts("#step-title, #step"), ["Step 9", "It took 100 ms, against a typical 100 ms."])
        page.click("#steps circle")
        self.assertEqual(page.texts("#step-title, #calls-title"), ["Step 57", "All calls on rank 2"])
        self.assertIn("3 of 4 ranks are shown. Left out: 15 calls", page.texts("#step-note")[0])
        self.assertEqual(page.texts("#timeline-calls .value.uneven"), ["physics"])
        page.click("#timeline-ranks .value", "MPI_Allreduce")
        self.assertEqual(page.texts(TIP)[:3],
                         ["step › halo › MPI_Allreduce", "Rank 0: 330 ms", "From 60.0 ms to 390 ms"])
        self.assertEqual(page.texts(f"{CHOSEN}, #calls-title"), ["step › halo › MPI_Allreduce", "All calls on rank 0"])
        page.click("#timeline-calls .value", "physics")
        page.click("#timeline-zoom button")
        self.assertEqual(page.texts("#timeline-calls .value")[:3], ["step", "physics", "halo"])
        self.assertEqual((self.view()["from"], self.view()["to"]), ("7499999", "62500001"))

    def test_message_sizes_and_traffic(self):
        sizes = [{"min_bytes": 0, "max_bytes": 0, "messages": 1, "bytes": 0},
                 {"min_bytes": 2048, "max_bytes": 4095, "messages": 3, "bytes": 9216}]
        links = [{"from_bin": 0, "to_bin": 63, "messages": 3, "bytes": 9216},
                 {"from_bin": 2, "to_bin": 1, "messages": 1, "bytes": 0}]
        page = self.show(summaries.ocean() | {"traffic": {"world_ranks": 200, "sizes": sizes, "links": links}})
        page.hover("#sizes rect.wait:last-of-type")
        self.assertEqual(page.texts(TIP), ["2 KiB to under 4 KiB", "3 messages (75%)", "9.00 KiB (100%)"])
        page.hover("#traffic rect.below-3")
        self.assertEqual(page.texts(TIP), ["From ranks 0–3 to ranks 197–199", "9.00 KiB in 3 messages"])

    def test_file_calls_are_not_transfer(self):
        summary = summaries.ocean()
        for group in summary["bins"]:
            group["io"] = 500_000_000
        page = self.show(summary)
        self.assertEqual(page.texts("#ranks-legend li"), ["Work", "Waiting", "Transfer", "File I/O"])
        page.hover("#ranks rect.io")
        self.assertEqual(page.texts(TIP)[3:], ["Transfer: 300 ms (3.0%)", "File I/O: 500 ms (5.0%)"])

    def test_text_is_legible_in_light_and_dark(self):
        page = self.show(summaries.ocean(), summaries.ocean_timeline(), view="theme=dark&search=dyn")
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

    def test_paper_gets_whole_charts_in_light_colours(self):
        page = self.show(summaries.sampled(summaries.ocean()), summaries.ocean_timeline(), view="theme=dark")
        widths = "[...document.querySelectorAll('svg')].map(chart => chart.viewBox.baseVal.width)"
        page.evaluate(f"addEventListener('beforeprint', () => {{ window.printed = {widths}; }})")
        lists = "[...document.querySelectorAll('#findings li, .on-paper')].filter(it => it.offsetHeight)"
        page.evaluate(f"addEventListener('beforeprint', () => {{ window.listed = {lists}.map(it => it.innerText); }})")
        self.assertEqual(page.print()[:4], b"%PDF")
        *findings, spots = page.evaluate("window.listed")
        self.assertEqual((len(findings), spots), (6, "The first 8 of 12."))
        self.assertEqual([width < 700 for width in page.evaluate("window.printed")], [True] * 5)
        self.assertGreater(max(page.evaluate(widths)), 1000)
        dark = "[...document.styleSheets[0].cssRules].find(rule => rule.cssText.includes('.dark')).conditionText"
        self.assertEqual(page.evaluate(dark), "screen")

    def test_4096_ranks_and_1000_regions(self):
        page = self.show(summaries.large())
        self.assertLess((self.folder / "page.html").stat().st_size, 10_000_000)
        self.assertLess(page.evaluate("document.querySelectorAll('*').length"), 4000)
        page.hover("#heat rect.above-2, #heat rect.above-3")
        self.assertEqual(page.texts(TIP)[1], "Ranks 896–959 on node07")
        self.assertIn("All ranks on node07", page.texts("#hosts-note")[0])
        page.click("#findings button")
        self.assertIn("straggler", page.each('#icicle [aria-current="true"]', "element.ariaLabel")[0])
        page.click("#flat")
        page.evaluate("document.getElementById('table-view').scrollTop = 1e6")
        page.settle()
        self.assertEqual(page.texts(NAMES)[-1], "straggler")

    # Tables

    def test_hot_spots_follow_the_chosen_region(self):
        page = self.show(summaries.sampled(summaries.ocean(), region=4))
        rows = self.rows("#spots tbody tr")
        self.assertEqual(len(rows), 8)
        where = "inlined in convect" + "model · a.f90:7 (75%), :9 (25%)"
        self.assertEqual(rows[0], ["<b>kernel" + where, "50%", "1.00 s", "4.00 s", "2"])
        self.assertEqual(rows[1][2], "~10.0 ms")
        self.assertEqual(len(set(page.each("#spots tbody tr", "element.offsetHeight")[1:])), 1)
        self.assertIn("Fewer than 25 samples", page.texts("#spots-note")[0])
        page.click("#spots .more")
        self.assertEqual(len(page.texts("#spots tbody tr")), 12)
        page.click(NAMES, "physics")
        self.assertEqual(page.texts("#spots-title, #spots .share"), ["Hot spots in physics", "100%"])
        page.click(NAMES, "halo")
        self.assertIn("No sample fell", page.texts("#spots-note")[0])
        page.click("#spots-whole button")
        self.assertEqual(page.texts("#spots-title"), ["Hot spots"])

    def test_hot_spots_without_regions(self):
        page = self.show(summaries.sampled(summaries.serial(names=())), width=400)
        self.assertEqual(page.texts("#spots th"), ["Function", "Share", "CPU time"])
        self.assertEqual(page.each("#search, #icicle", "element.offsetHeight"), [0, 0])

    def test_slowest_files(self):
        summary = summaries.ocean()
        large = {"name": "/<b>history", "ns": 2 * 10**9, "calls": 8, "ranks": 4}
        large.update(bytes_read=0, bytes_written=2**30)
        summary["files"] = [large] + [{**large, "name": f"/{number}", "ns": 2 * 10**8} for number in range(10)]
        page = self.show(summary)
        first = ["/<b>history", "50%", "2.00 s", "1.00 GiB", "512 MiB/s", "8", "4"]
        self.assertEqual(page.texts("#files td")[:7], first)
        self.assertEqual(len(page.texts("#files tbody tr")), 10)
        page.click("#files .more")
        self.assertEqual(len(page.texts("#files tbody tr")), 11)

    def show_job(self, **options):
        return self.show(json.loads(self.report("--format", "json")), **options)

    def test_components_lead_into_the_tree(self):
        self.write_job(("coupler", 1, 3), ("<i>ocean#", 4, 100), ("air", 4, 300), unmeasured=1)
        page = self.show_job(width=400)
        self.assertEqual(self.sections()[2:5], ["Findings", "Components", "Call tree"])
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
        self.open()
        self.assertEqual(page.each("#components a", "element.href")[1],
                         (self.folder / "<i>ocean#/summary.html").as_uri())

    def test_many_components_without_the_wrappers(self):
        self.write_job(*((f"m{number}", 1, 100) for number in range(20)), wrapped=False)
        page = self.show_job()
        self.assertEqual(page.texts("#components th"), ["Component", "Ranks", "Which", "Folder"])
        self.assertIn("was not measured", page.texts("#components-note")[0])
        page.click("#components .more")
        self.assertEqual(len(page.texts("#components tbody tr")), 20)

    # Names

    def test_very_deep_tree(self):
        page = self.show(summaries.chain(12000))
        page.click("#findings button")
        self.assertEqual(page.texts(CELLS), ["level11999", "level12000"])
        self.assertEqual(page.texts('[aria-selected="true"] bdi'), ["level12000"])
        self.assertEqual(page.texts("#path button")[19:22], ["level20", "11,959 more", "level11980"])

    def test_names_stay_text(self):
        plain = ["</script><img src=x onerror=a()>", "<!--<script>", "&lt;\"'\\ %s $& @DATA@", "Übung 海洋"]
        page = self.show(summaries.named([*plain, "two\nlines\u202e", "x" * 100_000 + "end"]))
        self.assertEqual(page.texts(NAMES), [*plain, "two\\x0alines\\u202e", "x" * 149 + "…" + "x" * 147 + "end"])
        self.assertEqual(page.texts("h1, #findings p"), [plain[0]] * 2)
        page.click(CELLS, "xxx")
        page.hover("#heat rect.neutral")
        self.assertEqual(page.texts(TIP)[:2], [plain[0], f"Rank 0 on {plain[0]}"])
        self.assertEqual(page.each("img, script", "element.type"), ["application/json", "module"])


if __name__ == "__main__":
    harness.main()
