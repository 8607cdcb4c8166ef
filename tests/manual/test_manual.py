"""Runs the manual's examples against an installed ticktree, each page in a folder of its own.

A block whose first line is a comment that names a file is saved as that file. The `sh` blocks of a page run in
order, in one shell, and `python` blocks run after them. A block that cannot run here says why in a comment
above it that starts with "not run". Each folder starts with a model in Fortran and in C, and a run of the demo.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import BUILD, MPI_SETTINGS, MPIEXEC, SOURCE, Case, main, program

PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:<!-- (not run)[^\n]*-->\n)?^ *```(\w*)\n(.*?)^ *```$", re.S | re.M)
FILE_NAME = re.compile(r"(?:/\*|!|#|C) +([\w.]+\.\w+|Makefile)(?: \*/)?\n")
OUTPUT_LANGUAGES = ("", "text", "json")

# Whether one real run is slower than another is chance, so a regression is no failure here.
PREAMBLE = 'ticktree() { command ticktree "$@" || [ "$1 $?" = "compare 1" ]; }\n'


def examples(page):
    for excused, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if not excused and language not in OUTPUT_LANGUAGES:
            yield language, text


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)$", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(Case):
    @classmethod
    def setUpClass(cls):
        cls.home = Path(tempfile.mkdtemp(prefix="ticktree-manual-"))
        cls.addClassCleanup(shutil.rmtree, cls.home)
        prefix = cls.home / "ticktree"
        cmake = os.environ["TT_CMAKE"]
        subprocess.run([cmake, "--install", BUILD, "--prefix", prefix], check=True, capture_output=True)
        tools = {
            "cmake": cmake,
            "mpicc": os.environ["TT_MPICC"],
            "mpif90": os.environ["TT_MPIFC"],
            "mpiexec": MPIEXEC,
            "mpirun": MPIEXEC,
        }
        for name, tool in tools.items():
            (prefix / "bin" / name).write_text(f'#!/bin/sh\nexec "{tool}" "$@"\n')
            (prefix / "bin" / name).chmod(0o755)
        cls.settings = {
            **MPI_SETTINGS,
            "PATH": f"{prefix / 'bin'}:{os.environ['PATH']}",
            "PKG_CONFIG_PATH": str(prefix / os.environ["TT_LIBDIR"] / "pkgconfig"),
            "HOME": str(cls.home),
            "OMP_NUM_THREADS": "2",
            "OMP_WAIT_POLICY": "passive",
        }
        cls.start_folder = cls.home / "start"
        cls.start_folder.mkdir()
        (cls.start_folder / "build").symlink_to(BUILD)
        (cls.start_folder / "model.f90").write_text(dict(examples(PAGES[0]))["fortran"])
        (cls.start_folder / "model.c").write_text(dict(examples(SOURCE / "docs/tutorial.md"))["c"])
        subprocess.run(
            "mpif90 model.f90 -o model $(pkg-config --cflags --libs ticktree-fortran) && "
            "mpiexec -n 4 build/bin/shallow_water --steps 20",
            shell=True, check=True, capture_output=True, cwd=cls.start_folder, env={**os.environ, **cls.settings},
        )

    def run_page(self, page):
        shutil.rmtree(self.folder)
        shutil.copytree(self.start_folder, self.folder, symlinks=True)
        script = [PREAMBLE]
        programs = []
        for language, text in examples(page):
            named = FILE_NAME.match(text)
            if named:
                (self.folder / named.group(1)).write_text(text)
            elif language == "sh":
                script.append(text)
            else:
                self.assertEqual(language, "python", f"this block is neither saved nor run:\n{text}")
                programs.append(text)
        self.execute("bash", "-e", "-o", "pipefail", "-x", "-c", "".join(script), env=self.settings)
        for text in programs:
            self.execute(sys.executable, "-c", text)

    def test_every_example_runs(self):
        for page in PAGES:
            with self.subTest(page=page.name):
                self.run_page(page)

    def test_the_options_page_is_the_option_table(self):
        self.assertIn(self.execute(program("option_table")).stdout, (SOURCE / "docs/options.md").read_text())

    def test_links_lead_somewhere_and_the_readme_lists_every_page(self):
        for page in PAGES:
            for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
                linked = page.parent / target if target else page
                self.assertTrue(linked.exists(), f"{page.name}: {target}")
                self.assertTrue(not anchor or anchor in anchors(linked), f"{page.name}: {target}#{anchor}")
        for page in PAGES[1:]:
            self.assertIn(f"(docs/{page.name})", PAGES[0].read_text(encoding="utf-8"))


main()
