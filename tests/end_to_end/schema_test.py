"""The schema, the manual and the loader know the same keys."""

import json
import re
import sys
import tomllib

import jsonschema

from support import SOURCE, Case, tool

sys.path.append(str(SOURCE / "docs/scripts"))
import schema

SHIPPED_SCHEMA = SOURCE / "starter/kit.schema.json"
STRANGER = "zzzzzzzz"
# What an item needs before the loader reads on to its parts.
NEEDS = {
    "tables.*": {"roll": "d6"},
    "units.*": {"side": "s"},
    "maps.*": {"width": 9, "height": 9},
    "tools.*": {"type": "ruler"},
    "tracks.*": {"boxes": 1},
}


def inline(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {inline(inner)}" for key, inner in value.items()) + "}"
    return "[" + ", ".join(map(inline, value)) + "]" if isinstance(value, list) else json.dumps(value)


def kit_with_a_strange_key_at(path):
    value = {STRANGER: []} | ({"value": 1} if path.endswith((".stats.*", "[][]")) or path == "constants.*" else {})
    for step in reversed(list(re.finditer(r"\[\]|\*|\w+", path))):
        if isinstance(value, dict):
            value |= NEEDS.get(path[: step.end()], {})
        if step[0] == "[]":
            value = ["1-6", value] if path[: step.end()].endswith("[][]") else [value]
        else:
            value = {step[0].replace("*", "x"): value}
    value.setdefault("sides", {})["s"] = {}
    return "\n".join(f"{key} = {inline(inner)}" for key, inner in value.items())


class Schema(Case):
    def test_it_is_made_from_the_manual(self):
        made = tool(sys.executable, "-B", SOURCE / "docs/scripts/schema.py")
        self.assertEqual(SHIPPED_SCHEMA.read_text(), made, "run ./run docs")

    def test_the_loader_takes_exactly_the_manuals_keys(self):
        for path in schema.keys_by_path():
            with self.subTest(path):
                findings = self.findings(self.write("kit.toml", kit_with_a_strange_key_at(path)))
                hints = [found["hint"] for found in findings if STRANGER in found["message"]]
                self.assertEqual(len(hints), 1, findings)
                accepted = re.split(", | and ", hints[0].removeprefix("its keys are "))
                self.assertEqual(set(accepted), set(schema.descend(json.loads(SHIPPED_SCHEMA.read_text()), path)["properties"]))

    def test_every_shipped_file_is_valid_and_a_misspelling_is_not(self):
        validator = jsonschema.Draft7Validator(json.loads(SHIPPED_SCHEMA.read_text()))
        validator.check_schema(validator.schema)
        for file in [*SOURCE.glob("data/**/*.toml"), *SOURCE.glob("starter/*.toml")]:
            if "layouts" not in file.parts:
                validator.validate(tomllib.loads(file.read_text()))
        self.assertFalse(validator.is_valid({"tables": {"fate": {"rols": "d6"}}}))
        self.assertFalse(validator.is_valid({"maps": {"field": {"width": 9}}}))
