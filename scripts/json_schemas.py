"""Writes the JSON Schemas of the commands' results, from the tables of the manual.

Usage: json_schemas.py

docs/json.md lists the documents, each with a link to its fields and the name of its schema. A
heading of docs/json*.md describes an object if it has one of two tables:

    | Field | Type | Meaning |    A row for each field. `a.b` and `a[].b` are inside the row `a`,
                                  and the row *All fields of* takes in those of a linked object.
    | Kind | Fields |             The object is any one of those that the rows link to.

A type is text, integer, number, boolean, object, null, a link to an object's heading, "list of T",
"map of T", "T or T" or "(T)", and may end in ", optional". Its words may be plural.
"""
import dataclasses
import json
import pathlib
import re
from collections.abc import Iterator
from typing import Any

ROOT = pathlib.Path(__file__).resolve().parent.parent
LINK = re.compile(r"\[([^\]]*)\]\(([^)]*)\)")
FRAME = "json.md#every-document"
INCLUDE = "*All fields of*"
FIELDS = ["Field", "Type", "Meaning"]
KINDS = ["Kind", "Fields"]
DOCUMENTS = ["Command", "Fields", "Schema"]
PLAIN_TYPES = {"text": "string", "integer": "integer", "number": "number", "boolean": "boolean",
               "object": "object", "null": "null"}

Schema = dict[str, Any]


@dataclasses.dataclass
class Table:
    """A table of a page, and the heading that it stands under."""

    page: str
    heading: str
    columns: list[str]
    rows: list[list[str]]

    @property
    def address(self) -> str:
        anchor = re.sub(r"[^\w -]", "", self.heading.lower()).replace(" ", "-")
        return f"{self.page}#{anchor}"

    def target(self, cell: str) -> str:
        """The address that a cell links to."""
        link = LINK.fullmatch(cell)
        if not link:
            raise ValueError(f"{self.address}: '{cell}' is no type and no link")
        return self.page + link[2] if link[2].startswith("#") else link[2]


def tables_of(page: pathlib.Path) -> Iterator[Table]:
    heading = ""
    for block in page.read_text(encoding="utf-8").split("\n\n"):
        if block.startswith("#"):
            heading = block.lstrip("#").strip()
        elif block.startswith("|"):
            rows = [[cell.strip() for cell in line.strip("|").split("|")]
                    for line in block.splitlines()]
            yield Table(page.name, heading, rows[0], rows[2:])


def reference_tables() -> list[Table]:
    return [table for page in sorted(ROOT.glob("docs/json*.md")) for table in tables_of(page)]


def row_name(table: Table, row: list[str]) -> str:
    return f"{table.address} {row[0]}"


def plain_words(markdown: str) -> str:
    return LINK.sub(r"\1", markdown).replace("*", "")


class Builder:
    """Makes one document's schema, with a definition for each object that it reaches.

    A strict schema forbids fields that have no row, and names each field's row in its $comment.
    """

    def __init__(self, tables: list[Table], strict: bool) -> None:
        self.objects = {t.address: t for t in tables if t.columns in (FIELDS, KINDS)}
        self.strict = strict
        self.definitions: Schema = {}
        self.addresses: dict[str, str] = {}

    def document(self, title: str, address: str) -> Schema:
        root: Schema = {"type": "object"}
        self.add_fields(root, self.objects[FRAME])
        always = root.pop("required")
        self.add_fields(root, self.objects[address])
        own = [name for name in root["properties"] if name not in always]
        result = {"title": "A result", "required": root.pop("required")}
        refusal = {"title": "A refusal", "propertyNames": {"not": {"enum": own}},
                   "properties": {"diagnostics": {"minItems": 1}}}
        return {"$schema": "http://json-schema.org/draft-07/schema#", "title": title,
                "description": f"Generated from docs/{address} by scripts/json_schemas.py.",
                **root, "required": always, "anyOf": [result, refusal],
                "definitions": dict(sorted(self.definitions.items()))}

    def reference(self, address: str) -> Schema:
        name = address.partition("#")[2]
        if self.addresses.setdefault(name, address) != address:
            raise ValueError(f"{address} and {self.addresses[name]} need different headings")
        if name not in self.definitions:
            table = self.objects[address]
            definition = self.definitions[name] = {"type": "object"}
            if table.columns == KINDS:
                self.definitions[name] = {"anyOf": [self.kind(table, row) for row in table.rows]}
            else:
                self.add_fields(definition, table)
        return {"$ref": f"#/definitions/{name}"}

    def kind(self, table: Table, row: list[str]) -> Schema:
        return {"properties": {"kind": {"enum": re.findall(r"`([^`]*)`", row[0])}},
                "allOf": [self.reference(table.target(row[1]))]}

    def add_fields(self, schema: Schema, table: Table) -> None:
        for row in table.rows:
            field, words, meaning = row
            if field == INCLUDE:
                self.add_fields(schema, self.objects[table.target(words)])
                continue
            *parents, name = field.strip("`").split(".")
            owner = schema
            for parent in parents:
                owner = owner["properties"][parent.removesuffix("[]")]
                owner = owner["items"] if parent.endswith("[]") else owner
            if name in owner.setdefault("properties", {}):
                raise ValueError(f"{row_name(table, row)} is there twice")
            own = self.type_of(words.removesuffix(", optional"), table)
            owner["properties"][name] = {"description": plain_words(meaning), **own}
            if not words.endswith(", optional"):
                owner.setdefault("required", []).append(name)
            if self.strict:
                owner["additionalProperties"] = False
                owner["properties"][name]["$comment"] = row_name(table, row)

    def type_of(self, words: str, table: Table) -> Schema:
        # An "or" inside brackets is followed by a closing one before any opening one.
        choices = [self.single_type(one, table) for one in re.split(r" or (?![^(]*\))", words)]
        if len(choices) == 1:
            return choices[0]
        if all(list(choice) == ["type"] for choice in choices):
            return {"type": [choice["type"] for choice in choices]}
        return {"anyOf": choices}

    def single_type(self, words: str, table: Table) -> Schema:
        if words.startswith("("):
            return self.type_of(words[1:-1], table)
        if held := re.fullmatch(r"(list|map)s? of (.*)", words):
            inner = self.single_type(held[2], table)
            if held[1] == "list":
                return {"type": "array", "items": inner}
            return {"type": "object", "additionalProperties": inner}
        if plain := PLAIN_TYPES.get(words.removesuffix("s")):
            return {"type": plain}
        return self.reference(table.target(words))


def schemas(strict: bool = False) -> dict[str, Schema]:
    """Each document's schema, by the name of its file."""
    tables = reference_tables()
    index = next(table for table in tables if table.columns == DOCUMENTS)
    return {
        pathlib.PurePath(index.target(file)).name: Builder(tables, strict).document(
            "Railwright: the result of " + commands.replace("`", ""), index.target(fields))
        for commands, fields, file in index.rows}


def text_of(value: Any, indent: str = "") -> str:
    """JSON with one line for each field that has no fields of its own."""
    flat = json.dumps(value, ensure_ascii=False)
    inner = indent + "  "
    if isinstance(value, dict) and flat.count('"description": ') > ("description" in value):
        lines = [f"{inner}{json.dumps(key)}: {text_of(own, inner)}" for key, own in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    return flat


def schema_files() -> dict[pathlib.Path, str]:
    return {ROOT / "schema" / name: text_of(schema) + "\n" for name, schema in schemas().items()}


def main() -> None:
    for path, text in schema_files().items():
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
