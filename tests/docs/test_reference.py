"""Holds the manual's reference of JSON fields and CSV columns to what the program writes.

Usage: test_reference.py PROGRAM

With RAILWRIGHT_UPDATE=1 it first rewrites the schemas from the manual.
"""
import csv
import json
import os
import pathlib
import shlex
import subprocess
import sys
import tempfile
import unittest

import jsonschema

ROOT = pathlib.Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))
import json_schemas  # noqa: E402

SMALL = "--platform dgx-h100 --nodes 8"
TWO_UNITS = "--platform dgx-h100 --nodes 40"
MODEL = "--model llama3-8b --batch 64 --sequence 4096"
TAKEOVER = "examples/takeover"
SLOW_RUN = "cases/accept-pass-on-slow-run"

FILES = {
    "prices.csv": "part,price,currency\ndgx-h100,300000,USD\nMQM9700-NS2F,21000,USD\n",
    "priced.yaml": """
        platform: dgx-h100
        nodes: 8
        prices: prices.csv
        document: {customer: Acme, revision: B}
        workload: {model: llama3-8b, batch: 64, sequence: 4096, tokens: 1T}
        cost: {years: 2, energy_per_kwh: 0.1, rack_per_month: 1000, support: 8%,
               extras: [{name: installation, amount: 5000}]}
        """,
    "campus.yaml": """
        platform: dgx-h100
        nodes: 64
        site:
          halls:
            - {name: north, building: a, rows: 2, racks_per_row: 8}
            - {name: east, building: b, rows: 2, racks_per_row: 8}
          routes: [{from: north, to: east, length_m: 300, fibres: 20000}]
        """,
    "mixed.yaml": """
        groups:
          - {name: old, platform: dgx-h100, nodes: 4}
          - {name: new, platform: dgx-b200, nodes: 4, own_fabric: true}
        """,
    "misspelt.yaml": "platform: dgx-h100\nnodez: 8\n",
    "names.csv": "old,new\ngpu0001,ada\n",
    "flows.csv": "src,dst,bytes\ngpu0001:0,gpu0002:0,1000000\ngpu0003,gpu0004,5000000\n",
    "ufm.json": '{"report": {"miss_wired": [], "missing_in_ufm": [], "missing_in_ndt": []}}',
}

# The schema, the exit status and the arguments of each run. Later runs use the earlier ones' packs.
RUNS = [
    ("design", 0, "design priced.yaml --no-workbook --out priced"),
    ("design", 0, "design campus.yaml --no-workbook --out campus"),
    ("design", 0, "design examples/four-shared-racks.yaml --no-workbook --out floor"),
    ("design", 0, "design mixed.yaml"),
    ("design", 0, "design examples/rail-only.yaml"),
    ("design", 0, "design examples/storage-from-need.yaml"),
    ("design", 0, "design --platform gb200-nvl72 --racks 1 --set grow_to.racks=4"),
    ("design", 0, f"design {TWO_UNITS} --set prices=prices.csv --no-workbook --out full"),
    ("design", 1, "design --platform gb200-nvl72 --racks 1 --set site.rack_kw=100"),
    ("design", 2, "design misspelt.yaml"),
    ("design", 0, f"import {TAKEOVER}/ibnetdiscover.txt {TAKEOVER}/racks.csv "
                  "--platform dgx-h100 --no-workbook --out found"),
    ("design", 0, "import fixtures/iblinkinfo.txt"),
    ("check", 0, "check priced"),
    ("check", 0, "check found"),
    ("check", 2, "check absent"),
    ("diff", 0, "diff priced floor --out order"),
    ("change", 0, "extend priced --add dgx-h100=4"),
    ("change", 0, "extend full --add dgx-h100=32"),
    ("change", 0, "rename priced --map names.csv --no-workbook --out renamed"),
    ("change", 0, "revise priced --move gpu-rack002=1,5"),
    ("explain", 0, "explain priced gpu0001:OSFP4P2"),
    ("explain", 0, "explain priced site.rack_kw"),
    ("catalog", 0, "catalog qm9700"),
    ("export", 0, "export priced --format labels"),
    ("export", 0, "export priced --format opensm --out opensm"),
    ("formats", 0, "export --list"),
    ("analyze", 0, "analyze full --fail gpu-rack001 --fail 'sto-*'"),
    ("analyze", 0, f"analyze {TWO_UNITS} --set compute.layout=rail-only"),
    ("analyze", 0, "analyze examples/two-generations.yaml"),
    ("analyze", 0, "analyze found"),
    ("simulate", 0, "simulate full --size 1G --routing static --routes static.csv"),
    ("simulate", 0, "simulate full --size 1G --routing ecmp --job 8 --job permutation@32"),
    ("simulate", 0, "simulate priced --flows flows.csv"),
    ("simulate", 1, "simulate priced --size 1G --fail gpu0001"),
    ("train", 0, "train priced.yaml"),
    ("train", 0, f"train found {MODEL} --job 1"),
    ("compare", 0, "compare priced.yaml found examples/two-generations.yaml"),
    ("compare", 0, "compare priced.yaml --set workload.tp=7"),
    ("compare", 1, "compare --platform dgx-h100 --nodes 40000"),
    ("explore", 0, f"explore {SMALL} --set compute.switch=qm9700 --set compute.media=auto"),
    ("explore", 1, f"explore {SMALL} --set compute.switch=qm9700 --max-switches 1"),
    ("inspect", 0, "inspect " + " ".join(
        f"fixtures/{name}" for name in (
            "ibnetdiscover.txt", "ports.txt", "iblinkinfo.txt", "net_dump.txt", "lst.txt",
            "nccl-new.log", "perftest.log", "counters.txt", "traces.txt", "fio.json",
            "cut_sheet.ndt", "dot.dot", "air.json", "topo.topo"))),
    ("inspect", 0, f"inspect {TAKEOVER}/ibnetdiscover.txt ufm.json cases/lldp-two-devices "
                   "cases/nccl-failed-run-hidden cases/perftest-several-adapters/logs"),
    ("verify", 1, f"verify --plan {TAKEOVER}/cut-sheet.csv --observed {TAKEOVER}/ibnetdiscover.txt "
                  "--csv punch.csv"),
    ("audit", 1, f"audit {SMALL} fixtures/quote.csv --csv audit.csv"),
    ("audit", 1, "audit cases/quote-accessory/spec.yaml cases/quote-accessory/quote.csv"),
    ("accept", 1, f"accept {SLOW_RUN}/spec.yaml scripted.log damaged.log names.csv"),
    ("accept", 1, "accept cases/perftest-several-adapters/spec.yaml "
                  "cases/perftest-several-adapters/logs"),
    ("accept", 3, "accept examples/two-generations.yaml fixtures/fio.json --group hopper"),
]

PACKS = ["priced", "campus", "floor", "found", "order"]
# The tables whose file the user names, by their headings in the manual.
NAMED_TABLES = {"The punch list": "punch.csv", "The findings of an audit": "audit.csv",
                "Static routes": "static.csv"}


def write_inputs(folder):
    for name, target in (("examples", "examples"), ("fixtures", "tests/field/fixtures"),
                         ("cases", "tests/field/cases")):
        (folder / name).symlink_to(ROOT / target)
    for name, text in FILES.items():
        (folder / name).write_text(text)
    record = {"concurrent": 1, "version driver": "550.54", "started": 1772442000, "status": 0,
              "finished": 1772442060}
    log = (folder / SLOW_RUN / "logs/run.log").read_text()
    (folder / "scripted.log").write_text(
        "".join(f"# railwright {key}: {value}\n" for key, value in record.items()) + log)
    # So many bad lines that the last of them are only counted.
    (folder / "damaged.log").write_text(log.replace("float", "float ? ?") * 10)


def rows_used(value, schema, validator):
    """The manual's rows for the fields of a value that is valid under a strict schema."""
    if "$ref" in schema:
        schema = validator.schema["definitions"][schema["$ref"].rpartition("/")[2]]
    for choice in schema.get("allOf", []) + schema.get("anyOf", []):
        if validator.evolve(schema=choice).is_valid(value):
            yield from rows_used(value, choice, validator)
    if isinstance(value, list):
        for item in value:
            yield from rows_used(item, schema.get("items", {}), validator)
    elif isinstance(value, dict):
        for name, field in schema.get("properties", {}).items():
            if name in value and "$comment" in field:
                yield field["$comment"]
                yield from rows_used(value[name], field, validator)


def validators(strict):
    return {name.partition(".")[0]: jsonschema.Draft7Validator(schema)
            for name, schema in json_schemas.schemas(strict).items()}


class Reference(unittest.TestCase):
    program = ""
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        if os.environ.get("RAILWRIGHT_UPDATE") == "1":
            json_schemas.main()
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = pathlib.Path(scratch.name)
        write_inputs(cls.folder)
        cls.documents = []
        for kind, status, arguments in RUNS:
            run = subprocess.run([cls.program, *shlex.split(arguments), "--json"], cwd=cls.folder,
                                 capture_output=True, encoding="utf-8", check=False)
            if run.returncode != status:
                raise AssertionError(f"{arguments}: status {run.returncode}\n{run.stderr}")
            cls.documents.append((kind, arguments, json.loads(run.stdout)))

    def assert_all_valid(self, by_kind):
        self.assertEqual({kind for kind, _, _ in self.documents}, set(by_kind))
        for kind, arguments, document in self.documents:
            with self.subTest(arguments):
                error = jsonschema.exceptions.best_match(by_kind[kind].iter_errors(document))
                if error:
                    self.fail(f"{error.json_path}: {error.message[:500]}")

    def test_the_schemas_are_current(self):
        files = json_schemas.schema_files()
        self.assertEqual(set(ROOT.glob("schema/*")) - {ROOT / "schema/spec.schema.json"},
                         set(files))
        for path, text in files.items():
            with self.subTest(path.name):
                jsonschema.Draft7Validator.check_schema(json.loads(text))
                self.assertTrue(path.read_text(encoding="utf-8") == text,
                                "It differs from the manual. Run scripts/json_schemas.py.")

    def test_every_document_is_valid(self):
        self.assert_all_valid(validators(strict=False))

    def test_every_field_has_a_row(self):
        self.assert_all_valid(validators(strict=True))

    def test_every_row_is_of_a_field_that_occurs(self):
        strict = validators(strict=True)
        used = {row for kind, _, document in self.documents
                for row in rows_used(document, strict[kind].schema, strict[kind])}
        rows = [json_schemas.row_name(table, row) for table in json_schemas.reference_tables()
                if table.columns == json_schemas.FIELDS
                for row in table.rows if row[0] != json_schemas.INCLUDE]
        self.assertEqual([row for row in rows if row not in used], [])

    def test_a_schema_takes_a_refusal_and_new_fields_but_not_half_a_result(self):
        published = validators(strict=False)
        refusal = next(document for _, _, document in self.documents if len(document) == 2)
        for kind, validator in published.items():
            self.assertTrue(validator.is_valid(refusal), kind)
        check = next(document for kind, _, document in self.documents if kind == "check")
        self.assertTrue(published["check"].is_valid({**check, "of_a_later_release": 1}))
        self.assertFalse(published["check"].is_valid({**refusal, "verdict": "pass"}))
        self.assertFalse(published["check"].is_valid({"format": 1, "diagnostics": []}))

    def test_every_column_has_a_row(self):
        documented = {table.heading: [row[0].strip("`") for row in table.rows]
                      for table in json_schemas.tables_of(ROOT / "docs/columns.md")}
        written = [(path.name, path) for pack in PACKS
                   for path in (self.folder / pack).glob("*.csv") if path.name != "prices.csv"]
        written += [(heading, self.folder / name) for heading, name in NAMED_TABLES.items()]
        self.assertEqual({heading for heading, _ in written}, set(documented))
        for heading, path in written:
            with self.subTest(heading), path.open(encoding="utf-8-sig", newline="") as file:
                self.assertEqual(next(csv.reader(file)), documented[heading])


if __name__ == "__main__":
    Reference.program = str(pathlib.Path(sys.argv.pop(1)).resolve())
    unittest.main()
