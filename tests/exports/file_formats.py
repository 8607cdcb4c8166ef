"""The schemas, the samples of version 1, and what the library really writes, against each other."""

import json
import re
import shutil
import unittest

import harness

try:
    import jsonschema
except ImportError:
    jsonschema = None

SAMPLES = harness.SOURCE / "tests/exports/version-1"
FORMATS = {"rank": "rank-000001.json", "summary": "summary.json"}


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


def schema_of(kind):
    return load(harness.SOURCE / f"docs/schema/ticktree-{kind}-1.json")


def objects_in(schema):
    return [part for part in [schema, *schema["$defs"].values()] if "properties" in part]


def keys_described(kind):
    return {key for part in objects_in(schema_of(kind)) for key in part["properties"]}


class Samples(harness.Case):
    def test_they_open_whole(self):
        for name in FORMATS.values():
            rewritten = self.execute(harness.program("rewrite_document"), SAMPLES / name).stdout
            self.assertEqual(json.loads(rewritten), load(SAMPLES / name))

    def test_they_feed_every_command(self):
        for name in FORMATS.values():
            for output in ("text", "json", "csv", "html", "folded", "hatchet"):
                self.assertIn("physics", self.ticktree("report", SAMPLES / name, "--format", output).stdout)
            self.assertIn("No regression", self.ticktree("compare", SAMPLES / name, SAMPLES / name).stdout)

    def test_keys_from_a_later_release_are_passed_over(self):
        summary = load(SAMPLES / "summary.json")
        later = {**summary, "energy": {"joules": [1.5]}, "regions": [{"gpu": 1, **r} for r in summary["regions"]]}
        (self.folder / "later.json").write_text(json.dumps(later))
        self.assertEqual(json.loads(self.ticktree("report", "later.json", "--format", "json").stdout), summary)

    def test_the_schemas_describe_each_key_that_can_be_written(self):
        for kind, table in (("rank", "profile_shape.c"), ("summary", "summary_shape.c")):
            tables = [harness.SOURCE / "lib/profile" / name for name in (table, "traffic.c")]
            source = "".join(path.read_text(encoding="utf-8") for path in tables)
            written = set(re.findall(r'TT_(?:FIELD|OPTIONAL)\("(\w+)"', source))
            written |= {"key", "value"}  # both share that shape
            for table in ("metrics.h", "kinds.h") if kind == "summary" else ():
                source = (harness.SOURCE / "lib/profile" / table).read_text(encoding="utf-8")
                written |= set(re.findall(r'X\(\w+, "(\w+)", "', source))
            self.assertEqual(keys_described(kind), written | {"format", "version"})


@unittest.skipUnless(jsonschema, "Python's jsonschema module is not installed")
class Schemas(harness.Case):
    @staticmethod
    def validate(kind, document):
        """Stricter than the published schema, which allows for keys that are added later."""
        schema = schema_of(kind)
        for part in objects_in(schema):
            part["additionalProperties"] = False
        jsonschema.validate(document, schema)

    def test_real_output(self):
        settings = {"TICKTREE_CPU": "1", "TICKTREE_MEMORY": "1", "TICKTREE_COUNTERS": "perf::PAGE-FAULTS,none"}
        self.execute(harness.program("exports_model"), env=settings)
        self.validate("rank", self.json("timing/rank-000000.json"))
        self.validate("summary", self.summary())

    def test_real_output_with_hot_spots(self):
        self.execute(harness.program("sampling_cases"), "shares", env={"TICKTREE_SAMPLE": "on"})
        self.assertIn("untimed_hot_spots", self.summary())
        self.validate("rank", self.json("timing/rank-000000.json"))
        self.validate("summary", self.summary())

    @unittest.skipUnless(harness.program("io_cases").exists(), "this build has no ticktree-io")
    def test_real_output_with_files(self):
        self.execute(harness.program("io_cases"), "descriptors")
        self.assertIn("files", self.summary())
        self.validate("rank", self.json("timing/rank-000000.json"))
        self.validate("summary", self.summary())

    def test_the_samples_and_their_merge(self):
        for kind, name in FORMATS.items():
            self.validate(kind, load(SAMPLES / name))
        shutil.copy(SAMPLES / FORMATS["rank"], self.folder)
        self.validate("summary", json.loads(self.ticktree("report", ".", "--format", "json").stdout))

    def test_a_wrong_value_is_refused(self):
        summary = load(SAMPLES / "summary.json")
        summary["regions"][0]["wall_ns"]["mean"] = 1.5
        self.assertRaises(jsonschema.ValidationError, self.validate, "summary", summary)


if __name__ == "__main__":
    harness.main()
