"""openpyxl reads the workbooks, and LibreOffice works out their formulas."""

import json
import unittest

import openpyxl

from support import PROGRAM, Cluster, run

SHEETS = {"Racks": "racks", "Devices": "devices", "Power": "power", "Cooling": "cooling",
          "Cable register": "cables", "Port map": "links", "Spares": "spares"}
NUMBERS = {"x_m", "height_u", "max_kw", "kw", "heat_kw", "length_m", "a_u", "gbps", "quantity"}
PRICES = ("part,length_m,price,currency\ndgx-h100,,250000,EUR\nqm9700,,20000.50,EUR\n"
          "mfp7e10,,90,EUR\nmfp7e10,10,75.25,EUR\nMMA4Z00-NS,,900,EUR\n")


def records(sheet):
    headings, *rows = sheet.iter_rows(values_only=True)
    return [dict(zip(headings, row)) for row in rows]


def summary_of(path):
    book = openpyxl.load_workbook(path, data_only=True)
    return {row["item"]: (row["value"], row["note"] or "") for row in records(book["Summary"])}


def recalculated(book, folder):
    """openpyxl saves no results of formulas, so those that come back are LibreOffice's."""
    book.save(folder / "edited.xlsx")
    run("soffice", f"-env:UserInstallation=file://{folder}/profile", "--headless", "--convert-to",
        "xlsx", "--outdir", folder / "calc", folder / "edited.xlsx")
    return folder / "calc" / "edited.xlsx"


class Workbook(unittest.TestCase):
    def test_its_sheets_equal_the_tables_of_the_pack(self):
        for spec in ({"platform": "dgx-h100", "nodes": 40},
                     {"platform": "gb300-nvl72", "racks": 1}):
            with self.subTest(spec), Cluster(**spec) as cluster:
                book = openpyxl.load_workbook(cluster.pack / "design.xlsx")
                bill = [row for row in records(book["Bill"]) if row["part"]]
                counts = ("installed", "spare", "quantity")
                self.assertEqual([[row["part"]] + [row[n] for n in counts] for row in bill],
                                 [[row["part"]] + [int(row[n]) for n in counts]
                                  for row in cluster.table("bom")])
                self.assertEqual({row["unit_price"] for row in bill}, {None})
                for sheet, table in SHEETS.items():
                    self.assert_same(records(book[sheet]), cluster.table(table))
                for sheet in book:
                    self.assertEqual(sheet.freeze_panes, "A2")
                    self.assertRegex(sheet.auto_filter.ref, r"^A1:")
                    self.assertTrue(sheet.column_dimensions["A"].customWidth)
                self.assertEqual(cluster.export("xlsx").read_bytes(),
                                 (cluster.pack / "design.xlsx").read_bytes())

    def assert_same(self, cells, texts):
        self.assertEqual(len(cells), len(texts))
        for row, text in zip(cells, texts):
            self.assertEqual({key: "" if value is None else str(value)
                              for key, value in row.items()}, text)
            for key in NUMBERS & set(row):
                self.assertIsInstance(row[key], (int, float, type(None)), key)

    def test_a_users_text_stays_text(self):
        for name in ('=HYPERLINK("x","y")', "<r><t>a</t></r>", "007", "Zürich & Co"):
            with self.subTest(name), Cluster(name=name, platform="dgx-h100", nodes=2) as cluster:
                cell = openpyxl.load_workbook(cluster.pack / "design.xlsx")["Summary"]["B2"]
                self.assertEqual((cell.value, cell.data_type), (name, "s"))

    def test_libreoffice_gets_the_totals_that_design_prints(self):
        with Cluster({"prices.csv": PRICES}, platform="dgx-h100", nodes=40,
                     prices="prices.csv") as cluster:
            path = cluster.pack / "design.xlsx"
            live = summary_of(recalculated(openpyxl.load_workbook(path), cluster.folder))
            cost = cluster.design["cost"]
            self.assertEqual(live["total"],
                             (cost["total"], f"leaves out {cost['unpriced_lines']} unpriced lines"))
            self.assertEqual(live["compute fabric"][0], cost["fabrics"]["compute"]["total"])
            self.assertAlmostEqual(live["total per GPU"][0], cost["per_gpu"], 3)
            for item, (value, note) in summary_of(path).items():
                self.assertAlmostEqual(live[item][0], value, 4, item)
                self.assertEqual(live[item][1], note, item)

    def test_prices_typed_into_the_bill_give_live_totals_and_are_a_price_list(self):
        with Cluster(platform="dgx-h100", nodes=4) as cluster:
            book = openpyxl.load_workbook(cluster.pack / "design.xlsx")
            quantities = [int(row["quantity"]) for row in cluster.table("bom")]
            for row in range(len(quantities)):
                book["Bill"].cell(row + 2, 7).value = 1.125 + row
            saved = recalculated(book, cluster.folder)
            total = sum(quantity * (1.125 + row) for row, quantity in enumerate(quantities))
            self.assertEqual(summary_of(saved)["total"], (total, ""))
            printed = run(PROGRAM, "design", cluster.spec, "--set", f"prices={saved}", "--json")
            self.assertEqual(json.loads(printed)["cost"]["total"], total)


class CableValidation(unittest.TestCase):
    """CVT is not in Debian. These are the columns and port forms of its manual."""

    def sheet(self, cluster, *options):
        with open(cluster.export("cvt", *options), "rb") as file:
            (sheet,) = openpyxl.load_workbook(file)
        return list(sheet.iter_rows(values_only=True))

    def places(self, cluster):
        return {row["name"]: (row["rack"], int(row["u"]), row["name"])
                for row in cluster.table("devices") if row["u"]}

    def test_infiniband(self):
        with Cluster(platform="dgx-h100", nodes=64) as cluster:
            headings, *rows = self.sheet(cluster)
            self.assertEqual(headings,
                             ("Rack", "U", "Name", "HCA/Port", "Rack", "U", "Name", "Port"))

            def number(port):
                cage, half = port.split("/")[1:]
                return 2 * int(cage) + int(half) - 2
            at = self.places(cluster)
            self.assertCountEqual(rows, [
                (*at[link["a_device"]],
                 int(link["rdma"][len("mlx5_"):]) + 1 if link["rdma"] else number(link["a_port"]),
                 *at[link["z_device"]], number(link["z_port"]))
                for link in cluster.links("compute")])

    def test_xdr_ports_keep_their_names(self):
        with Cluster(platform="dgx-b300", nodes=8, compute={"switch": "q3400"}) as cluster:
            self.assertCountEqual([row[6:] for row in self.sheet(cluster)[1:]],
                                  [(link["z_device"], link["z_port"])
                                   for link in cluster.links("compute")])

    def test_ethernet(self):
        with Cluster(platform="mi300x", nodes=16, compute={"switch": "sn5600"}) as cluster:
            headings, *rows = self.sheet(cluster)
            self.assertEqual(headings, ("A-Rack", "A-U", "A-Node Name", "A-Type", "A-Port",
                                        "Z-Rack", "Z-RU", "Z-Node Name", "Z-Type", "Z-Port"))
            at = self.places(cluster)
            self.assertEqual(rows, [
                (*at[link["a_device"]],
                 *(("Host", "rail" + link["rail"]) if link["a_device"].startswith("gpu")
                   else ("Switch", link["a_port"])),
                 *at[link["z_device"]], "Switch", link["z_port"])
                for link in cluster.links("compute")])
