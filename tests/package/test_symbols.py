"""Holds what each shared library exports against symbols/LIBRARY.txt.

With TT_UPDATE_SYMBOLS=1, in a build with every part, it writes those lists instead.
"""

import os
import unittest

import harness
from outside import HERE, LIBRARIES, VERSION

IS_COMPLETE = "TT_IS_COMPLETE" in os.environ
BUILT = harness.BUILD / "lib"
SHARED = {name: BUILT / f"lib{name}.so" for name in LIBRARIES if not (BUILT / f"lib{name}.a").exists()}


def is_the_compilers(symbol):
    """gfortran's type descriptors differ between its versions."""
    return "_MOD___" in symbol


class Symbols(harness.Case):
    def exported(self, library):
        listing = self.execute(os.environ["TT_NM"], "--dynamic", "--defined-only", SHARED[library]).stdout
        rows = [line.split() for line in listing.splitlines()]
        return {symbol for _, kind, symbol in rows if kind != "A" and not is_the_compilers(symbol)}

    def test_public_symbols_are_the_listed_ones(self):
        # Another Fortran compiler spells module names its own way, and may link its runtime in.
        has_gfortrans_names = os.environ.get("TT_FORTRAN_ID", "GNU") == "GNU"
        for library in SHARED.keys() - {"ticktree-pmpi"} if has_gfortrans_names else ["ticktree"]:
            with self.subTest(library):
                public = {symbol for symbol in self.exported(library) if "@TICKTREE_PRIVATE_" not in symbol}
                path = HERE / "symbols" / f"{library}.txt"
                if os.environ.get("TT_UPDATE_SYMBOLS"):
                    self.assertTrue(IS_COMPLETE, "the lists come from a build with every part, and gfortran")
                    path.write_text("".join(f"{symbol}\n" for symbol in sorted(public)))
                listed = set(path.read_text().split()) if path.exists() else set()
                self.assertEqual(sorted(public - listed), [], "not listed: see docs/contributing.md")
                if IS_COMPLETE:
                    self.assertEqual(sorted(listed - public), [], "gone, which breaks programs that use them")

    @unittest.skipUnless("ticktree-pmpi" in SHARED, "this build has no MPI wrappers")
    def test_the_mpi_wrappers_export_only_mpi_names(self):
        """They have no list, since which names there are depends on the MPI."""
        symbols = self.exported("ticktree-pmpi")
        self.assertIn("MPI_Allreduce", symbols)
        self.assertEqual([symbol for symbol in symbols if not symbol.lower().startswith("mpi_")], [])

    def test_private_symbols_belong_to_this_very_release(self):
        public = ("ticktree_", "_gfortran_abort")
        private = [symbol for symbol in self.exported("ticktree") if not symbol.startswith(public)]
        self.assertTrue(private)
        for symbol in private:
            self.assertRegex(symbol, rf"^(tt_\w+|ompi_mpi_abort)@@TICKTREE_PRIVATE_{VERSION}$")

    def test_sonames_carry_the_major_version(self):
        major = VERSION.split(".")[0]
        for library, path in SHARED.items():
            self.assertIn(f"[lib{library}.so.{major}]", self.execute(os.environ["TT_READELF"], "-d", path).stdout)


if __name__ == "__main__":
    harness.main()
