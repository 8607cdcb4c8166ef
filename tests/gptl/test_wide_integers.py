"""With 8-byte default integers, a call that would be misread does not compile."""

import os

import harness

HEADERS = harness.SOURCE / "include" / "ticktree"


class WideIntegers(harness.Case):
    def refusal(self, library, *statements):
        """Checks that they compile as usual, and returns the compiler's words with wide integers."""
        (self.folder / "model.f").write_text("".join(f"      {line}\n" for line in (*statements, "end")))
        command = [os.environ["FC"], "-fsyntax-only", "model.f", f"-I{HEADERS / library}",
                   f"-I{harness.BUILD / 'modules' / library}"]
        self.execute(*command)
        return self.execute(*command, "-fdefault-integer-8", status=1).stderr

    def test_include_files_name_the_cause(self):
        for library, name in (("gptl", "gptl"), ("gptl", "gptlmpi"), ("perfmod", "gptl")):
            self.assertIn(f"{name}_needs_4_byte_default_integers", self.refusal(library, f"include '{name}.inc'"))

    def test_modules_refuse_a_wide_argument(self):
        self.assertIn("INTEGER(8) to INTEGER(4)", self.refusal("gptl", "use gptl", "i = gptlget_count('a', -1, n)"))
        self.assertIn("INTEGER(8) to INTEGER(4)", self.refusal("perfmod", "use perf_mod", "call t_adj_detailf(1)"))


if __name__ == "__main__":
    harness.main()
