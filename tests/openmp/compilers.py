"""The build's compiler, and Clang beside it for a second OpenMP runtime."""

import os
import shutil
import subprocess

CC = os.environ["TT_CC"]
IS_GCC = os.environ["TT_CC_ID"] == "GNU"


def compile_with_clang(case, *arguments):
    """Returns the program. Skips the test if Clang or its runtime is missing."""
    if not IS_GCC or os.environ["TT_SANITIZE"] or not shutil.which("clang"):
        case.skipTest("needs clang beside a plain build with GCC")
    trial = ["clang", "-fopenmp", "-include", "omp.h", "-x", "c", "/dev/null", "-shared", "-o", case.folder / "trial"]
    if subprocess.run(trial, capture_output=True).returncode != 0:
        case.skipTest("clang lacks its OpenMP runtime")
    case.execute("clang", "-fopenmp", "-O1", "-g", *arguments, "-o", "from_clang")
    return case.folder / "from_clang"
