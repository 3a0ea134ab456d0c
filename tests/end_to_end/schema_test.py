"""The schema that `muster new` writes allows what the loader does."""

import json
import re
import tomllib

import jsonschema

from support import SOURCE, Case

STRANGER = "zzzzzzzz"
# What an item needs before the loader reads on to its parts.
NEEDS = {
    "tables.*": {"roll": "d6"},
    "units.*": {"side": "s"},
    "maps.*": {"width": 9, "height": 9},
    "tools.*": {"type": "ruler"},
    "tracks.*": {"boxes": 1},
}
# Where the keys that apply depend on one of them.
VARIANTS = {
    "diagrams.*": [{}, {"map": "m"}],
    "diagrams.*.features[]": [{"piece": "p"}, *({"type": kind} for kind in ["base", "arc", "callout", "hill"])],
}
# Keys of any type that hold one table, and not a list of them.
SINGLE = {"cover", "back_cover", "at", "hexes"}


def inline(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {inline(inner)}" for key, inner in value.items()) + "}"
    return "[" + ", ".join(map(inline, value)) + "]" if isinstance(value, list) else json.dumps(value)


def kit_with_a_strange_key_at(path, variant):
    value = {STRANGER: []} | variant | ({"value": 1} if path.endswith((".stats.*", "[][]")) or path == "constants.*" else {})
    for step in reversed(list(re.finditer(r"\[\]|\*|\w+", path))):
        if isinstance(value, dict):
            value |= NEEDS.get(path[: step.end()], {})
        if step[0] == "[]":
            value = ["1-6", value] if path[: step.end()].endswith("[][]") else [value]
        else:
            value = {step[0].replace("*", "x"): value}
    value.setdefault("sides", {})["s"] = {}
    value.setdefault("maps", {})["m"] = NEEDS["maps.*"]
    return "\n".join(f"{key} = {inline(inner)}" for key, inner in value.items())


def closed_tables(schema, reference, path=""):
    """Each place where a table of keys may stand, such as `maps.*.features[]`, with its keys."""
    table = schema["definitions"][reference["$ref"].split("/")[-1]]
    if not table["additionalProperties"]:
        yield path, set(table["properties"])
    for name, key in table["properties"].items():
        place = f"{path}.{name}".lstrip(".")
        if "additionalProperties" in key:
            yield from closed_tables(schema, key["additionalProperties"], place + ".*")
        elif inner := key.get("items") or key.get("allOf", [None])[0]:
            depth = 0 if key.get("type") == "object" or name in SINGLE else 2 if name == "rows" else 1
            yield from closed_tables(schema, inner, place + "[]" * depth)


class Schema(Case):
    def setUp(self):
        super().setUp()
        self.muster("new", "game")
        self.schema = json.loads((self.folder / "game/kit.schema.json").read_text())
        self.validator = jsonschema.Draft7Validator(self.schema)

    def test_the_loader_reads_every_key_that_is_declared(self):
        tables = dict(closed_tables(self.schema, self.schema["allOf"][0]))
        self.assertGreater(len(tables), 35)
        for path, keys in tables.items():
            with self.subTest(path):
                listed = set()
                for variant in VARIANTS.get(path, [{}]):
                    findings = self.findings(self.write("kit.toml", kit_with_a_strange_key_at(path, variant)))
                    hints = [found["hint"] for found in findings if STRANGER in found["message"]]
                    self.assertEqual(len(hints), 1, findings)
                    listed |= set(re.split(", | and ", hints[0].removeprefix("its keys are ")))
                self.assertEqual(listed, keys)

    def test_every_shipped_file_is_valid(self):
        self.validator.check_schema(self.schema)
        for file in [*SOURCE.glob("data/**/*.toml"), *SOURCE.glob("starter/**/*.toml")]:
            if "layouts" not in file.parts:
                self.validator.validate(tomllib.loads(file.read_text()))

    def test_it_judges_keys_choices_and_ranges_as_the_loader_does(self):
        for toml, is_sound in [
            ("tables.fate = { rols = 'd6', rows = [[1, 2]] }", False),
            ("maps.field.hexes = { size = 1, rows = 2 }", False),
            ("maps.field.hexes = { size = 1, rows = 2, columns = 2 }", True),
            ("kit.units = 'mm'", False),
            ("kit.units = 'Centimeters'", True),
            ("kit.columns = 3", False),
            ("kit.columns = '1'", True),
            ("kit.paper = '200 x 200 mm'", True),
            ("maps.m = { width = 9, height = 9, print = ['page', 'banner'] }", False),
            ("maps.m = { width = 9, height = 9, print = 'Setup' }", True),
            ("decks.d = { duplex = 'short edge', cards = [{ title = 'A', cost = 2 }] }", True),
        ]:
            with self.subTest(toml):
                self.assertEqual(self.validator.is_valid(tomllib.loads(toml)), is_sound)
                self.assertEqual(self.findings(self.write("kit.toml", toml)) == [], is_sound)
