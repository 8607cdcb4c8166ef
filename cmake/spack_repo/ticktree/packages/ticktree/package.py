"""A Spack recipe that builds the checkout in which it lies. docs/installing.md says how to use it."""

from pathlib import Path

from spack.package import depends_on, variant, version
from spack_repo.builtin.build_systems.cmake import CMakePackage


class Ticktree(CMakePackage):
    """Times named regions of MPI+OpenMP programs, and says where the time went."""

    git = Path(__file__).resolve().parents[5].as_uri()

    version("main", branch="main")

    variant("shared", default=True, description="Build shared libraries")
    variant("mpi", default=True, description="Reduce over ranks, and wrap MPI calls")
    variant("openmp", default=True, description="Place OpenMP threads under their parallel region")
    variant("fortran", default=True, description="Build the Fortran modules and drop-ins")
    variant("papi", default=True, description="Read hardware counters")
    variant("hwloc", default=True, description="Report the cores and sockets of threads")
    variant("jansson", default=True, description="Build the command, and merge rank files")
    variant("simdjson", default=True, description="Have the command read rank files faster")
    variant("libdw", default=True, description="Name instrumented functions")

    depends_on("c", type="build")
    depends_on("cxx", type="build", when="+simdjson")
    depends_on("fortran", type="build", when="+fortran")
    depends_on("cmake@3.20:", type="build")
    depends_on("mpi", when="+mpi")
    depends_on("papi", when="+papi")
    depends_on("hwloc@2.1:", when="+hwloc")
    depends_on("jansson", when="+jansson")
    depends_on("simdjson@3:", when="+simdjson")
    depends_on("elfutils", when="+libdw")

    def cmake_args(self):
        parts = ("mpi", "openmp", "fortran", "papi", "hwloc", "jansson", "simdjson", "libdw")
        return [
            self.define("BUILD_TESTING", False),
            self.define_from_variant("BUILD_SHARED_LIBS", "shared"),
            *(self.define_from_variant(f"TICKTREE_{part.upper()}", part) for part in parts),
        ]
