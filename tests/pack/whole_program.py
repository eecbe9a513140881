"""Holds every command to what a pack promises. Usage: whole_program.py PROGRAM [TEST...]"""
import csv
import json
import os
import pathlib
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import unittest
import xml.etree.ElementTree
import zipfile

PROGRAM = os.path.abspath(sys.argv.pop(1))
ROOT = pathlib.Path(__file__).resolve().parents[2]
SPECS = {
    "panels": "{platform: dgx-h100, nodes: 5, cabling: {structured: true}}",
    "growing": "{platform: dgx-b300, nodes: 4, grow_to: {nodes: 128}, name: lab}",
    "racks": "{platform: gb200-nvl72, racks: 1, cost: {years: 3, energy_per_kwh: 0.1}, "
             "workload: {model: qwen3-30b, batch: 64, sequence: 1024}}",
    "slots": "{platform: hgx-h100, nodes: 3, equipment: [{name: firewall}]}",
}
# Each takes a spec or a pack in place of @.
COMMANDS = ["design @ --bom --assumptions", "explain @ gpu0001", "explain @ compute", "analyze @",
            "analyze @ --fail gpu0001", "simulate @", "simulate @ --op alltoall",
            "diff @ other.yaml", "audit @ quote.csv", "verify --plan @ --observed capture.txt",
            "accept @ capture.txt", "train @ --model llama3-8b --batch 96 --sequence 1024"]


class PackTest(unittest.TestCase):
    maxDiff = 3000

    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "other.yaml").write_text("{platform: dgx-h100, nodes: 2}")
        shutil.copy(ROOT / "tests/field/fixtures/ibnetdiscover.txt", self.folder / "capture.txt")
        self.formats = [entry["name"] for entry in
                        json.loads(self.succeeds("export --list --json").stdout)["formats"]]

    def run_program(self, line, **options):
        return subprocess.run([PROGRAM, *line.split()], cwd=self.folder, capture_output=True,
                              text=True, **options)

    def succeeds(self, line):
        result = self.run_program(line)
        self.assertEqual(result.returncode, 0, result.stderr + result.stdout)
        return result

    def make_pack(self, spec=SPECS["panels"]):
        (self.folder / "spec.yaml").write_text(spec)
        shutil.rmtree(self.folder / "p", ignore_errors=True)
        self.succeeds("design spec.yaml --out p")
        shutil.copy(self.folder / "p/bom.csv", self.folder / "quote.csv")

    def files_in(self, name):
        return {str(path.relative_to(self.folder / name)): path.read_bytes()
                for path in (self.folder / name).rglob("*") if path.is_file()}

    def edit(self, table, change):
        path = self.folder / "p" / table
        with path.open() as file:
            reader = csv.DictReader(file)
            rows = list(reader)
        change(rows)
        with path.open("w") as file:
            writer = csv.DictWriter(file, list(rows[0]) if rows else reader.fieldnames)
            writer.writeheader()
            writer.writerows(rows)

    def rename(self, old, new):
        for path in (self.folder / "p").glob("*.csv"):
            path.write_text(path.read_text().replace(old, new))


def without_places(value):
    """A result less where its spec is, which is all that may differ."""
    if isinstance(value, dict):
        return {key: without_places(item) for key, item in value.items()
                if key not in ("file", "line", "column", "catalog")}
    if isinstance(value, list):
        return [without_places(item) for item in value]
    return re.sub(r"(p/)?spec\.yaml[:0-9]*:? ?", "", value) if isinstance(value, str) else value


class SameOutput(PackTest):
    def test_a_spec_and_its_pack_give_the_same(self):
        for name, spec in SPECS.items():
            self.make_pack(spec)
            searches = ["compare @ --vary spares.media=1,2", "explore @"] * (name == "slots")
            for command in COMMANDS + searches:
                with self.subTest(spec=name, command=command):
                    results = [self.run_program(command.replace("@", source) + " --json")
                               for source in ("spec.yaml", "p")]
                    self.assertEqual(*(result.returncode for result in results))
                    self.assertEqual(*(without_places(json.loads(result.stdout))
                                       for result in results))
            for line in ["design @", *(f"export @ --format {name}" for name in self.formats)]:
                with self.subTest(spec=name, command=line):
                    written = []
                    for source in ("spec.yaml", "p"):
                        shutil.rmtree(self.folder / "out", ignore_errors=True)
                        result = self.run_program(line.replace("@", source) + " --out out/")
                        written.append((result.returncode, self.files_in("out")))
                    (status, one), (other_status, other) = written
                    self.assertEqual((status, set(one)), (other_status, set(other)))
                    self.assertEqual([file for file in one if one[file] != other[file]], [])

    def test_a_pack_knows_the_addresses_of_its_final_size(self):
        self.make_pack("{platform: dgx-b300, nodes: 16, grow_to: {nodes: 512}, "
                       "addresses: {oob: 10.99.0.0/24}}")
        self.assertIn("POOL_EXHAUSTED", self.run_program("export p --format addresses").stderr)


def set_cell(row, column, value):
    return lambda rows: rows[row].update({column: value})


DAMAGE = {
    "a link deleted": ("links.csv", lambda rows: rows.pop(0)),
    "a link repeated": ("links.csv", lambda rows: rows.append(rows[0])),
    "no links": ("links.csv", list.clear),
    "a link's cable emptied": ("links.csv", set_cell(0, "cable", "")),
    "a link's cable mistyped": ("links.csv", set_cell(0, "cable", "nonesuch")),
    "a speed that the cage lacks": ("links.csv", set_cell(0, "gbps", "800")),
    "a rail that is not there": ("links.csv", set_cell(0, "rail", "63")),
    "a plane that is not there": ("links.csv", set_cell(0, "plane", "7")),
    "a stale loss": ("links.csv", set_cell(0, "loss_db", "0.01")),
    "a cable repeated": ("cables.csv", lambda rows: rows.append(rows[0])),
    "a cable deleted": ("cables.csv", lambda rows: rows.pop(0)),
    "no segments": ("segments.csv", list.clear),
    "no bill": ("bom.csv", list.clear),
    "a device repeated": ("devices.csv", lambda rows: rows.append(rows[0])),
    "a rack repeated": ("racks.csv", lambda rows: rows.append(rows[0])),
    "a manager repeated": ("managers.csv", lambda rows: rows.append(rows[0])),
    "a tray repeated": ("cross_trays.csv", lambda rows: rows.append(rows[0])),
    "a device deleted": ("devices.csv", lambda rows: rows.pop(0)),
    "two in one rack unit": ("devices.csv", lambda rows: rows[1].update(u=rows[0]["u"])),
    "two with one address": ("devices.csv",
                             lambda rows: rows[1].update(inband_slot=rows[0]["inband_slot"])),
    "a wrong unit": ("devices.csv", set_cell(0, "unit", "5")),
    "a node in no rack": ("devices.csv", set_cell(0, "rack", "")),
    "a rack deleted": ("racks.csv", lambda rows: rows.pop(0)),
    "a hall that is not there": ("racks.csv", set_cell(0, "hall", "9")),
    "a raised limit": ("racks.csv", set_cell(0, "limit_kw", "400")),
    "no cords": ("cords.csv", list.clear),
    "no managers": ("managers.csv", list.clear),
    "no items": ("items.csv", list.clear),
}


class Damage(PackTest):
    def test_no_command_crashes_or_stays_silent(self):
        self.make_pack("{platform: dgx-h100, nodes: 33, compute: {active_ports: 2}, "
                       "cabling: {structured: true}}")
        lines = [*COMMANDS, "check @", "compare @", "extend @ --nodes 34", "design @ --out out/",
                 "explore @ --max-switches 1",
                 *(f"export @ --format {name} --out out/" for name in self.formats)]
        for name, (table, harm) in DAMAGE.items():
            sound = (self.folder / "p" / table).read_bytes()
            self.edit(table, harm)
            for line in lines:
                with self.subTest(damage=name, command=line):
                    shutil.rmtree(self.folder / "out", ignore_errors=True)
                    result = self.run_program(line.replace("@", "p"))
                    said = result.stdout + result.stderr
                    self.assertIn(result.returncode, range(4), said)
                    self.assertNotIn("INTERNAL_ERROR", said)
                    self.assertRegex(said, r"(?m)^p(/\w+\.csv(:\d+)?)?: (error|warning) ")
                    if name.endswith("repeated") and not line.startswith("explore"):
                        self.assertNotEqual(result.returncode, 0, said)
            (self.folder / "p" / table).write_bytes(sound)

    def test_every_command_takes_what_is_unknown(self):
        self.make_pack("{platform: dgx-h100, nodes: 5}")

        def forget(rows):
            for row in {row["role"]: row for row in rows if row["rack"]}.values():
                row.update({"part": "unknown"} if row["role"] == "pdu" else
                           {"rack": "unknown", "u": "", "part": "unknown"})
        self.edit("devices.csv", forget)
        self.assertIn("UNKNOWN_FACT", self.succeeds("design p --out out").stdout)
        for line in [*COMMANDS, "check @", "compare @",
                     *(f"export @ --format {name} --out {name}/" for name in self.formats)]:
            with self.subTest(line):
                result = self.run_program(line.replace("@", "p"))
                self.assertIn(result.returncode, range(4))
                self.assertNotIn("INTERNAL_ERROR", result.stderr)
                self.assertIn("UNKNOWN_FACT", result.stdout + result.stderr)

    def test_a_quote_does_not_pass_without_a_switch_of_an_unknown_part(self):
        self.make_pack("{platform: dgx-h100, nodes: 5}")
        self.edit("devices.csv", lambda rows: next(
            row for row in rows if row["role"] == "leaf").update(part="unknown"))
        self.succeeds("design p --out out")
        self.assertEqual(self.run_program("audit out out/bom.csv").returncode, 3)
        self.assertNotIn("Take them off", self.run_program("audit out quote.csv").stdout)

    def test_netbox_keeps_a_link_whose_cable_is_unknown(self):
        self.make_pack("{platform: dgx-h100, nodes: 5}")
        self.succeeds("export p --format netbox --out before/")
        self.edit("links.csv", lambda rows: next(
            row for row in rows if row["cable"] == "gpu0002.BMC").update(cable="unknown"))
        self.edit("cables.csv", lambda rows: rows.remove(
            next(row for row in rows if row["cable"] == "gpu0002.BMC")))
        self.succeeds("export p --format netbox --out after/")
        before, after = (list(csv.reader(self.files_in(name)["8-cables.csv"].decode().splitlines()))
                         for name in ("before", "after"))
        self.assertEqual([(row[:8], len(row)) for row in after],
                         [(row[:8], len(row)) for row in before])

    def test_a_device_in_an_unknown_rack_keeps_its_cords(self):
        self.make_pack()
        self.edit("devices.csv", lambda rows: rows[0].update(rack="unknown", u=""))
        self.assertIn("UNKNOWN_FACT", self.succeeds("check p").stdout)

    def test_tables_without_their_manifest_are_not_passed_over(self):
        self.make_pack()
        (self.folder / "p/manifest.json").unlink()
        for line in ("design p", "design p --set name=x", "explore p"):
            self.assertIn("p/manifest.json", self.run_program(line).stderr)

    def test_a_rack_listed_taller_than_it_is(self):
        self.make_pack()
        self.edit("racks.csv", set_cell(0, "height_u", "60"))
        self.assertIn("is listed with 60U", self.succeeds("check p").stdout)

    def test_a_bill_cut_to_its_headings_passes_no_empty_quote(self):
        self.make_pack()
        self.edit("bom.csv", list.clear)
        (self.folder / "quote.csv").write_text("part,quantity\nMMA4Z00-NS,1\n")
        result = self.run_program("audit p quote.csv")
        self.assertEqual(result.returncode, 1)
        self.assertIn("p/bom.csv:1: error BILL_MISMATCH", result.stderr)

    def test_a_slip_in_a_draw_lowers_no_total(self):
        self.make_pack()
        self.edit("devices.csv", set_cell(0, "max_w", "1020"))
        summary = json.loads(self.succeeds("design p --json").stdout)["summary"]
        self.assertAlmostEqual(summary["compute_kw"], 5 * 10.2)

    def test_a_bill_that_lost_its_nodes_still_needs_them(self):
        self.make_pack()
        self.edit("bom.csv", lambda rows: rows.remove(
            next(row for row in rows if row["part"] == "dgx-h100")))
        result = self.run_program("audit p p/bom.csv")
        self.assertEqual(result.returncode, 1)
        self.assertIn("PACK_FAILS_CHECK", result.stderr)
        self.assertIn("dgx-h100", result.stdout)


class Extending(PackTest):
    def setUp(self):
        super().setUp()
        self.make_pack("{platform: dgx-h100, nodes: 12, grow_to: {nodes: 40}}")

    def rows_of(self, path):
        return list(csv.DictReader((self.folder / path).read_text().splitlines()))

    def test_it_keeps_addresses_managers_and_limits(self):
        self.edit("devices.csv", set_cell(1, "inband_slot", "100"))
        self.edit("managers.csv", lambda rows: rows[0].update(primary=rows[0]["standby"],
                                                              standby=rows[0]["primary"]))
        self.edit("racks.csv", set_cell(0, "limit_kw", "42"))
        self.assertNotIn("EDITS_NOT_USED", self.succeeds("extend p --nodes 20 --out x").stderr)
        self.succeeds("check x")
        before, after = (set(self.succeeds(f"export {pack} --format addresses").stdout.split("\n"))
                         for pack in "px")
        self.assertEqual(before - after, set())
        self.assertEqual(self.rows_of("x/managers.csv"), self.rows_of("p/managers.csv"))
        self.assertEqual(self.rows_of("x/racks.csv")[0]["limit_kw"], "42")

    def test_it_keeps_an_edit_that_the_spec_cannot_give(self):
        self.edit("cables.csv", set_cell(0, "routed_m", "0.5"))
        said = self.succeeds("extend p --nodes 20 --out x").stderr
        self.assertIn("GROWTH_REPLANNED", said)
        self.assertRegex(said, r"routed_m\s+in\s+cables.csv")
        self.assertEqual(self.rows_of("x/cables.csv")[0]["routed_m"], "0.5")

    def test_own_columns_and_spares_grow_as_planned(self):
        self.succeeds("extend p --nodes 40 --out plain")
        keys = {"devices.csv": ["name"], "cables.csv": ["cable"], "bom.csv": ["part"],
                "cords.csv": ["device", "supply"]}

        def mark(table, row):
            return "of " + " ".join(row[key] for key in keys[table])
        for table in keys:
            self.edit(table, lambda rows, table=table: [
                row.update(mine=mark(table, row)) for row in rows])
        self.edit("bom.csv", lambda rows: rows[0].update(spare="2", quantity="14"))
        self.succeeds("extend p --nodes 40 --out x")
        self.succeeds("check x")
        self.assertEqual(self.files_in("x")["links.csv"], self.files_in("plain")["links.csv"])
        self.assertEqual(self.rows_of("x/bom.csv")[0]["quantity"], "42")
        for table in keys:
            kept = [row for row in self.rows_of(f"x/{table}") if row["mine"]]
            self.assertEqual([row["mine"] for row in kept], [mark(table, row) for row in kept])
            self.assertEqual(len(kept), len(self.rows_of(f"p/{table}")), table)

    def test_a_size_that_is_rounded_up_is_said_to_be(self):
        self.make_pack("{platform: gb200-nvl72, racks: 1, grow_to: {racks: 2}}")
        self.assertIn("SIZE_ROUNDED", self.succeeds("extend p --nodes 19 --out x").stderr)

    def test_reordered_rows_are_no_edit(self):
        for table in ("devices.csv", "links.csv", "cables.csv", "racks.csv"):
            self.edit(table, list.reverse)
        self.succeeds("extend p --nodes 20 --out x")
        self.assertIn("spec.yaml", self.files_in("x"))

    def test_nothing_new_gets_a_name_that_is_in_use(self):
        for old, new in (("gpu-rack003,", "gpu-rack004,"), ("gpu0002.BMC", "gpu0013.BMC"),
                         ("gpu0002:BMC", "gpu0013:BMC")):
            with self.subTest(new):
                self.rename(old, new)
                self.succeeds("extend p --nodes 20 --out x")
                self.succeeds("check x")
                self.rename(new, old)

    def test_no_new_node_gets_an_address_that_is_in_use(self):
        self.succeeds("extend p --nodes 20 --out x")
        new = next(row for row in self.rows_of("x/devices.csv") if row["name"] == "gpu0020")
        self.edit("devices.csv", set_cell(1, "inband_slot", new["inband_slot"]))
        self.succeeds("check p")
        self.succeeds("extend p --nodes 20 --out y")
        slots = [row["inband_slot"] for row in self.rows_of("y/devices.csv")
                 if row["role"] == "node"]
        self.assertEqual(len(set(slots)), 20)
        self.assertEqual(slots[1], new["inband_slot"])


class Edits(PackTest):
    def setUp(self):
        super().setUp()
        self.make_pack()

    def test_writing_over_a_pack_loses_none(self):
        self.rename("gpu0001", "hopper-a")
        self.edit("devices.csv", set_cell(0, "serial", "SN-17"))
        self.assertIn("FILES_SET_ASIDE", self.succeeds("design p --out p").stderr)
        files = self.files_in("p")
        self.assertIn(b"hopper-a", files["report.html"] + files["links.csv"])
        self.assertIn(b"SN-17", files[".replaced-1/devices.csv"])
        # The new manifest knows these tables, but no spec gives their names.
        self.succeeds("design spec.yaml --out p")
        self.assertIn(b"hopper-a", self.files_in("p")[".replaced-2/devices.csv"])
        self.assertNotIn("FILES_SET_ASIDE", self.succeeds("design other.yaml --out p").stderr)

    def test_they_are_used_or_said_not_to_be(self):
        self.assertNotIn("EDITS_NOT_USED", self.succeeds("analyze p --set name=x").stderr)
        self.rename("gpu0001", "hopper-a")
        self.assertIn("hopper-a", self.succeeds("explain p hopper-a").stdout)
        self.assertIn("EDITS_NOT_USED", self.succeeds("analyze p --set name=x").stderr)
        self.edit("devices.csv", set_cell(0, "serial", "SN-17"))
        self.succeeds("extend p --nodes 6 --out q")
        self.assertIn(b"SN-17", self.files_in("q")["devices.csv"])

    def test_an_edited_spec_sets_the_limits(self):
        spec = self.folder / "p/spec.yaml"
        spec.write_text(re.sub(r"rack_kw: \S+", "rack_kw: 11", spec.read_text()))
        self.assertEqual(self.run_program("check p").returncode, 1)

    def test_a_comment_is_no_edit(self):
        self.rename("gpu0001", "hopper-a")
        spec = self.folder / "p/spec.yaml"
        spec.write_bytes(spec.read_bytes().replace(b"\n", b"\r\n") + b"# mine\r\n")
        self.succeeds("design p --out q")
        self.assertIn(b"hopper-a", self.files_in("q")["devices.csv"])

    def test_an_edited_model_outlives_extending_and_a_later_edit_of_the_spec(self):
        model = self.folder / "p/model.yaml"
        model.write_text(model.read_text().replace("10.204.0.0/14", "10.100.0.0/14"))
        self.succeeds("extend p --nodes 6 --out q")
        with (self.folder / "q/spec.yaml").open("a") as spec:
            spec.write("name: oslo\n")
        result = self.succeeds("export q --format addresses")
        self.assertIn(",10.100.0.", result.stdout)
        self.assertIn("EDITS_NOT_USED", result.stderr)

    def test_a_new_pack_keeps_a_column(self):
        self.edit("devices.csv", set_cell(0, "serial", "SN-17"))
        self.succeeds("design p --out q")
        self.assertIn(b"SN-17", self.files_in("q")["devices.csv"])

    def test_an_export_overwrites_none(self):
        self.succeeds("export p --format acceptance --out kit")
        (self.folder / "kit/site.env").write_text("MINE=1\n")
        self.succeeds("export p --format acceptance --out kit")
        self.assertEqual(self.files_in("kit")[".replaced-1/site.env"], b"MINE=1\n")
        before = self.files_in("p")
        refused = self.run_program("export p --format labels --out p/links.csv")
        self.assertIn("OUTPUT_FAILED", refused.stderr)
        self.assertEqual(self.files_in("p"), before)

    def test_the_workbook_can_be_left_out_and_added_later(self):
        before = self.files_in("p")
        self.succeeds("design spec.yaml --out p --no-workbook")
        self.assertEqual(set(before) - set(self.files_in("p")), {"design.xlsx"})
        self.succeeds("check p")
        self.succeeds("render p")
        self.assertEqual(self.files_in("p")["design.xlsx"], before["design.xlsx"])

    def test_a_pack_has_the_same_bytes_on_one_core(self):
        line = "design --platform dgx-b300 --nodes 256 --out "
        self.succeeds(line + "many")
        self.run_program(line + "one", preexec_fn=lambda: os.sched_setaffinity(
            0, {min(os.sched_getaffinity(0))}))
        self.assertEqual(self.files_in("one"), self.files_in("many"))

    def test_a_full_disk_leaves_the_good_workbook(self):
        before = self.files_in("p")
        limit = len(before["design.xlsx"]) - 2000
        for line in ("design spec.yaml --out p", "export p --format xlsx --out p/design.xlsx"):
            result = self.run_program(line, preexec_fn=lambda: resource.setrlimit(
                resource.RLIMIT_FSIZE, (limit, limit)))
            self.assertIn("OUTPUT_FAILED", result.stderr)
            self.assertEqual(self.files_in("p"), before)

    def test_files_are_on_the_disk_before_they_replace_others(self):
        subprocess.run(["strace", "-f", "-y", "-o", "calls", "-e", "trace=fsync,/^rename",
                        PROGRAM, "design", "other.yaml", "--out", "p"], cwd=self.folder, check=True,
                       capture_output=True, env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0"})
        before, *_, after = (self.folder / "calls").read_text().split("rename")
        for name in self.files_in("p"):
            self.assertIn(f"/{name}>", before)
        self.assertIn("/p>", after)

    def test_any_name_gives_a_sound_workbook(self):
        self.make_pack('{platform: dgx-h100, nodes: 1, name: "a\uffffb"}')
        with zipfile.ZipFile(self.folder / "p/design.xlsx") as book:
            parts = [name for name in book.namelist() if name.endswith(".xml")]
            self.assertGreater(len(parts), 10)
            for name in parts:
                xml.etree.ElementTree.fromstring(book.read(name))


class Advice(PackTest):
    def test_each_alternative_can_be_built(self):
        for size in ("--platform gb200-nvl72 --racks 700", "--platform dgx-h100 --gpus 100000"):
            refusal = json.loads(self.run_program(f"design {size} --json").stdout)
            fix = refusal["diagnostics"][0]["fix"]
            changes = [f"--nodes {nodes.replace(',', '')}"
                       for nodes in re.findall(r"within ([0-9,]+) nodes", fix)]
            changes += [f"{size.split(maxsplit=2)[2]} --set {key}={value}"
                        for key, value in re.findall(r"[Ss]et ([a-z.]+): ([a-z0-9-]+)", fix)]
            self.assertTrue(changes, fix)
            for change in changes:
                self.succeeds(f"design --platform {size.split()[1]} {change}")

    def test_a_refusal_gives_the_real_cause(self):
        self.make_pack("{platform: dgx-h100, nodes: 31}")
        self.assertIn("has 31 nodes", self.run_program("extend p --nodes 30").stderr)
        self.assertIn("is a capture", self.run_program("design capture.txt").stderr)

    def test_advice_names_what_stands_in_the_way(self):
        planes = self.run_program("design --platform gb300-nvl72 --racks 2 --set compute.planes=2")
        self.assertIn("Set compute.planes: 1", planes.stderr)
        bare = self.succeeds("design --platform dgx-h100 --nodes 256 --set storage.level=none "
                             "--set storage.filesystem=lustre")
        self.assertIn("No array is bought. Set storage.level", bare.stdout)

    def test_a_list_of_many_brackets_takes_little_memory(self):
        limit = 150 << 20
        result = self.run_program(
            "simulate other.yaml --job gpu" + "[1]" * 20000,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (limit, limit)))
        self.assertIn("BAD_VALUE", result.stderr)

    def test_only_what_is_close_is_suggested(self):
        for line in ("design other.yaml --set edition=2", "export other.yaml --format eos",
                     "simulate other.yaml --op train", "design --platform helios --nodes 2"):
            self.assertNotIn("Did you mean", self.run_program(line).stderr)
        self.assertIn("Did you mean", self.run_program("export other.yaml --format slrum").stderr)

    def test_a_key_with_no_effect_is_never_silent(self):
        idle = self.run_program("design other.yaml --set site.hall_distance_m=80 --strict")
        self.assertEqual((idle.returncode, "KEY_IGNORED" in idle.stdout), (1, True))
        (self.folder / "roce.yaml").write_text(
            "{platform: dgx-b300, nodes: 2, "
            "infiniband: {partitions: [{name: red, hosts: gpu0001}]}}")
        unsafe = self.run_program("design roce.yaml")
        self.assertEqual((unsafe.returncode, "error KEY_IGNORED" in unsafe.stderr), (2, True))


if __name__ == "__main__":
    unittest.main()
