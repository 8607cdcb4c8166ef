"""Installs this build, and uses it as its users do: through CMake, pkg-config and a binary archive."""

import os
import shutil
import unittest

import harness
import outside
from outside import CMAKE, CPACK, LIBDIR, LIBRARIES, VERSION


def needs(*libraries):
    return unittest.skipUnless(set(libraries) <= set(LIBRARIES), f"this build lacks one of {libraries}")


needs_mpi_fortran = unittest.skipUnless("MPIFC" in os.environ, "this build has no MPI for Fortran")


class Installed(outside.Case):
    def setUp(self):
        super().setUp()
        self.prefix = self.folder / "prefix"
        self.execute(CMAKE, "--install", harness.BUILD, "--prefix", self.prefix)
        self.project = self.copy_project("consumer")

    def move_prefix(self):
        self.prefix = self.prefix.rename(self.folder / "moved")

    def with_pkg_config(self, *command):
        return self.execute(*command, env={"PKG_CONFIG_PATH": str(self.prefix / LIBDIR / "pkgconfig")})

    def make(self, program):
        self.with_pkg_config("make", "-C", self.project, program)
        return self.project / program

    def test_find_package_after_the_prefix_has_moved(self):
        self.move_prefix()
        build = self.cmake_build(self.project, f"-DCMAKE_PREFIX_PATH={self.prefix}", f"-DWANTED_VERSION={VERSION}")
        self.assert_times(build / "from_c", "from C")
        if "ticktree-fortran" in LIBRARIES:
            self.assert_times(build / "from_fortran", "from Fortran")

    def test_find_package_refuses_what_it_lacks(self):
        configure = [CMAKE, "-S", self.project, "-B", "build", f"-DCMAKE_PREFIX_PATH={self.prefix}"]
        refusal = self.execute(*configure, "-DWANTED_COMPONENTS=cobol", status=1).stderr
        self.assertIn("has no library 'cobol'", " ".join(refusal.split()))
        refusal = self.execute(*configure, "-DWANTED_COMPONENTS=", "-DWANTED_VERSION=99", status=1).stderr
        self.assertIn(f"version: {VERSION}", refusal)

    def test_no_package_file_names_the_checkout_or_the_prefix(self):
        files = [*self.prefix.rglob("*.cmake"), *self.prefix.rglob("*.pc")]
        self.assertGreater(len(files), len(LIBRARIES))
        for file in files:
            for folder in (harness.SOURCE, harness.BUILD, self.prefix):
                self.assertNotIn(f"{folder}/", file.read_text(), file)

    def test_make_from_c_before_and_after_a_move(self):
        self.assert_times(self.make("from_c"), "from C")
        (self.project / "from_c").unlink()
        self.move_prefix()
        self.assert_times(self.make("from_c"), "from C")

    @needs("ticktree-fortran")
    def test_make_from_fortran(self):
        self.assert_times(self.make("from_fortran"), "from Fortran")

    @needs("ticktree-mitgcm")
    @needs_mpi_fortran
    def test_make_a_model_that_names_only_a_drop_in(self):
        self.move_prefix()
        self.assert_times(self.make("model"), "MODEL", ranks=2)

    @needs("ticktree-mitgcm", "ticktree-pmpi")
    @needs_mpi_fortran
    def test_make_a_model_with_the_mpi_wrappers(self):
        self.assertIn("MODEL > MPI_Barrier", self.assert_times(self.make("model_with_wrappers"), "MODEL", ranks=2))

    def test_every_library_has_a_pkg_config_file_whose_folders_exist(self):
        for library in LIBRARIES:
            with self.subTest(library):
                self.assertEqual(self.with_pkg_config("pkg-config", "--modversion", library).stdout.strip(), VERSION)
                flags = self.with_pkg_config("pkg-config", "--cflags", "--libs", library).stdout.split()
                self.assertIn(f"-l{library}", flags)
                for folder in (flag[2:] for flag in flags if flag.startswith(("-I", "-L"))):
                    self.assertTrue(os.listdir(folder), folder)

    def test_every_shared_library_finds_its_siblings(self):
        self.move_prefix()
        libraries = sorted((self.prefix / LIBDIR).glob("*.so"))
        if not libraries:
            self.skipTest("this build is static")
        for library in libraries:
            loaded = self.execute("ldd", library, env={"LD_LIBRARY_PATH": ""}).stdout
            self.assertNotIn("not found", loaded, library)
            self.assertNotIn(f"{harness.BUILD}/", loaded, library)

    def test_the_binary_archive_is_an_installation(self):
        installed = {path.relative_to(self.prefix) for path in self.prefix.rglob("*")}
        shutil.rmtree(self.prefix)
        self.execute(CPACK, "--config", harness.BUILD / "CPackConfig.cmake", "-B", self.folder)
        (archive,) = self.folder.glob(f"ticktree-{VERSION}-*.tar.gz")
        self.execute(CMAKE, "-E", "tar", "xf", archive)
        self.prefix = self.folder / archive.name[: -len(".tar.gz")]
        self.assertEqual({path.relative_to(self.prefix) for path in self.prefix.rglob("*")}, installed)
        self.assert_times(self.make("from_c"), "from C")
        if harness.COMMAND.exists():
            self.assertIn("from C", self.execute(self.prefix / "bin" / "ticktree", "report", "timing").stdout)


if __name__ == "__main__":
    harness.main()
