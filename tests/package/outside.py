"""What the package tests share: the facts of this build, and ways to build a user's project."""

import os
import shutil
from pathlib import Path

import harness

HERE = Path(__file__).parent
CMAKE = os.environ["TT_CMAKE"]
CPACK = os.environ["TT_CPACK"]
VERSION = os.environ["TT_VERSION"]
LIBDIR = os.environ["TT_LIBDIR"]
LIBRARIES = os.environ["TT_LIBRARIES"].split()


class Case(harness.Case):
    def copy_project(self, name):
        return shutil.copytree(HERE / name, self.folder / name)

    def cmake_build(self, project, *options):
        build = self.folder / "build"
        self.execute(CMAKE, "-S", project, "-B", build, *options)
        self.execute(CMAKE, "--build", build, "--parallel", 2, timeout=280)
        return build

    def assert_times(self, program, region, **options):
        """Runs a program with no help in finding its libraries, and looks for the region in its summary."""
        shutil.rmtree(self.folder / "timing", ignore_errors=True)
        self.execute(program, env={"LD_LIBRARY_PATH": ""}, **options)
        regions = harness.regions_by_path(self.summary())
        self.assertIn(region, regions)
        self.assertEqual(regions[region]["calls"], options.get("ranks", 1))
        return regions
