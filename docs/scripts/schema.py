"""Prints the JSON Schema of kit files, made from the manual's tables of keys.

A comment before each table says where its keys stand. In `<!-- keys: tables.* + item - title -->`, `*` is any id
and `[]` is an item of a list; `+` adds the keys of another table, and `-` leaves one out.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

DOCS = Path(__file__).parent.parent
SHARED_TABLES = {"item", "pieces"}  # stand nowhere themselves, and are only added to others
SCALARS = ["string", "number", "boolean"]
# A number may be quoted, and one item may stand for a list of one, so only some kinds can be pinned down.
TYPES = {
    "text": ["string", "number"],
    "Markdown": ["string", "number"],
    "steps": SCALARS,
    "number": ["number", "string"],
    "true or false": ["boolean", "string"],
    "table": ["object"],
}


@dataclass(frozen=True)
class Key:
    name: str
    value: str
    meaning: str
    is_required: bool


@dataclass(frozen=True)
class KeyTable:
    paths: list[str]
    added: list[str]
    left_out: list[str]
    keys: list[Key]


def manual() -> str:
    return "\n".join(page.read_text() for page in sorted(DOCS.glob("*.md")))


def read_key(row: str) -> Key:
    name, value, meaning = (cell.strip() for cell in row.strip("|").split(" | "))
    plain_meaning = re.sub(r"\[([^]]+)\]\([^)`]+\)", r"\1", meaning)
    return Key(name.strip("*`"), value, plain_meaning, name.startswith("**"))


def read_tables() -> Iterator[KeyTable]:
    for marker, rows in re.findall(r"<!-- keys: (.+) -->\n.*\n.*\n((?:\|.*\n)+)", manual()):
        paths = re.split(r" [+-] ", marker)[0].split()
        added, left_out = re.findall(r" \+ (\S+)", marker), re.findall(r" - (\S+)", marker)
        yield KeyTable(paths, added, left_out, [read_key(row) for row in rows.splitlines()])


def keys_by_path() -> dict[str, list[Key]]:
    tables = {path: table for table in read_tables() for path in table.paths}

    def keys_of(table: KeyTable) -> list[Key]:
        inherited = [key for name in table.added for key in keys_of(tables[name])]
        return [key for key in inherited + table.keys if key.name not in table.left_out]

    found = {path: keys_of(table) for path, table in tables.items() if path not in SHARED_TABLES}
    words = re.findall(r"`(\w+)`", manual().split("<!-- words -->")[1].split("\n\n")[0])
    found["words"] = [Key(word, "text", "Replaces this fixed word.", False) for word in words]
    return found


def schema_of_value(key: Key) -> Schema:
    schema: Schema = {"description": key.meaning}
    if choices := re.findall(r"`([^`]+)`", key.value):
        # Offered and not enforced, since option words ignore case and have other spellings.
        return schema | {"anyOf": [{"enum": choices}, {"type": "string"}]}
    return schema | ({"type": TYPES[key.value]} if key.value in TYPES else {})


def descend(schema: Schema, path: str) -> Schema:
    for step in re.findall(r"\[\]|\*|\w+", path):
        if step == "[]":
            schema = schema.setdefault("items", {})
        elif step == "*":
            schema = schema.setdefault("additionalProperties", {})
        else:
            schema = schema.setdefault("properties", {}).setdefault(step, {})
    return schema


def make_schema() -> Schema:
    root: Schema = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "A Muster kit", "type": "object"}
    for path, keys in sorted(keys_by_path().items()):
        table = descend(root, path)
        table["properties"] = {key.name: schema_of_value(key) for key in keys}
        # A constant with no `value` is a record, whose keys are the author's own.
        if path != "constants.*":
            table["additionalProperties"] = False
        if required := [key.name for key in keys if key.is_required]:
            table["required"] = required
    return root


def layout_of(schema: Any, depth: int = 0) -> str:
    """JSON with a line for each key of a kit."""
    if not isinstance(schema, dict) or '"properties"' not in json.dumps(schema) and "description" in schema:
        return json.dumps(schema, ensure_ascii=False)
    indent = "\n" + " " * (depth + 1)
    members = (f"{json.dumps(name)}: {layout_of(value, depth + 1)}" for name, value in schema.items())
    return "{" + indent + ("," + indent).join(members) + "}"


if __name__ == "__main__":
    print(layout_of(make_schema()))
