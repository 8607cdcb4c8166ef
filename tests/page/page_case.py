"""The base of the pages' tests. TT_BROWSER=firefox runs them in Firefox."""

import json
import os
import re
import unittest

import made_up_jobs
from chromium import Chromium
from firefox import Firefox

BROWSER = Firefox if os.environ.get("TT_BROWSER") == "firefox" else Chromium
TIP = "#tip div"

# What sticks out of its section, and is not in a box that scrolls or clips it.
OVERFLOWING = """[...document.querySelectorAll('section, .chart')]
    .filter(part => part.scrollWidth > part.clientWidth + 1).map(part => part.id)"""


def contrast(one, other):
    """WCAG's ratio of two colours such as "rgb(1, 2, 3)"."""

    def luminance(colour):
        parts = [int(part) / 255 for part in re.findall(r"\d+", colour)]
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def as_in_text(figure):
    """The text report is ASCII, and does not group digits."""
    return figure.replace("µ", "u").replace("−", "-").replace(",", "").replace("×", "x")


@unittest.skipUnless(BROWSER.program, f"needs {BROWSER.__name__.lower()} on PATH")
class Case(made_up_jobs.Case):
    @classmethod
    def setUpClass(cls):
        cls.browser = BROWSER()
        cls.addClassCleanup(cls.browser.close)

    def open(self, **options):
        self.browser.open(self.folder / "page.html", **options)
        return self.browser

    def show_output(self, *arguments, status=0, **options):
        self.ticktree(*arguments, "--format", "html", "-o", "page.html", status=status)
        return self.open(**options)

    def show(self, summary, timeline=None, **options):
        self.write_json("summary.json", summary)
        page = self.report("summary.json", "--format", "html")
        if timeline:
            script = f'<script id="timeline" type="application/json">{json.dumps(timeline)}</script>'
            page = page.replace('<template id="legend">', script + '<template id="legend">')
        (self.folder / "page.html").write_text(page, encoding="utf-8")
        return self.open(**options)

    def tearDown(self):
        page = self.browser
        self.assertEqual(page.errors(), [])
        self.assertIn("Made by ticktree", page.texts("footer")[0])
        self.assertEqual({re.split("[?#]", url)[0] for url in page.requests()}, {(self.folder / "page.html").as_uri()})
        drawn = page.evaluate("document.querySelector('main').outerHTML")
        self.assertEqual(re.findall(r".{0,60}(?:NaN|undefined|Infinity|\[object)", drawn), [])
        self.assertTrue(page.evaluate("document.documentElement.scrollWidth <= window.innerWidth"))
        self.assertEqual(page.evaluate(OVERFLOWING), [])

    def sections(self):
        return [text for text in self.browser.each("section h2", "element.offsetHeight && element.textContent") if text]

    def rows(self, selector):
        return self.browser.each(selector, "[...element.cells].map(cell => cell.textContent)")

    def view(self):
        return self.browser.evaluate("Object.fromEntries(new URLSearchParams(location.hash.slice(1)))")
