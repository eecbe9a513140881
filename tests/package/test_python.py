"""Uses the installed wheel. Usage: test_python.py PROGRAM DOCUMENTS

The expected counts are NVIDIA's, from the DGX H100 SuperPOD's table of compute fabrics.
"""

import _thread
import concurrent.futures
import inspect
import json
import os
import pathlib
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
import warnings

import numpy
import pandas

import railwright

PROGRAM = pathlib.Path(sys.argv.pop(1)).resolve()
DOCUMENTS = pathlib.Path(sys.argv.pop(1)).resolve()
EXAMPLES = DOCUMENTS / "examples"
TAKEOVER = EXAMPLES / "takeover"
SMALL = {"platform": "dgx-h100", "nodes": 8}


def printed(*words):
    result = subprocess.run([PROGRAM, *map(str, words), "--json"], capture_output=True, text=True)
    return json.loads(result.stdout)


class InScratch(unittest.TestCase):
    def setUp(self):
        warnings.simplefilter("error", railwright.PackWarning)
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(scratch.name)


class Designing(InScratch):
    def test_a_published_fabric_comes_out_of_the_tables(self):
        cluster = railwright.design({"platform": "dgx-h100", "gpus": numpy.int64(1024)})
        self.assertEqual(cluster.summary["gpus"], 1024)
        switches = cluster.table("devices").query("fabric == 'compute'").role.value_counts()
        self.assertEqual((switches["leaf"], switches["spine"]), (32, 16))
        links = cluster.table("links").query("fabric == 'compute'")
        self.assertEqual(len(links), 2 * 1024)
        self.assertEqual(links.gbps.sum(), 2 * 1024 * 400)

    def test_every_table_equals_the_file_of_the_pack(self):
        for example in ("mixed", "two-halls", "four-shared-racks", "dgx-b300-four-planes"):
            cluster = railwright.design(EXAMPLES / f"{example}.yaml")
            cluster.save(example, workbook=False)
            files = list(pathlib.Path(example).glob("*.csv"))
            self.assertGreater(len(files), 12)
            for file in files:
                with self.subTest(file=file):
                    cluster.table(file.stem).to_csv("ours.csv", index=False)
                    pandas.testing.assert_frame_equal(
                        pandas.read_csv("ours.csv"), pandas.read_csv(file), check_dtype=False)

    def test_options_override_a_spec(self):
        cluster = railwright.design(SMALL, nodes=3, set={"name": "#1: a", "site.rack_kw": 15})
        self.assertEqual(cluster.summary["nodes_per_rack"], 1)
        self.assertEqual((cluster.summary["gpus"], cluster.summary["name"]), (24, "#1: a"))

    def test_refusals_are_exceptions_with_their_diagnostics(self):
        with self.assertRaisesRegex(railwright.InputError, "'gpus'") as raised:
            railwright.design({"platform": "dgx-h100", "gpu": 8})
        self.assertEqual(raised.exception.diagnostics[0]["code"], "UNKNOWN_KEY")
        self.assertEqual(pickle.loads(pickle.dumps(raised.exception)).status, 2)
        with self.assertRaises(railwright.DesignError):
            railwright.design(SMALL, set={"site.rack_kw": 5})
        cluster = railwright.design(SMALL)
        with self.assertRaisesRegex(railwright.InputError, "'routing'"):
            cluster.simulate(ruting="ecmp")
        with self.assertRaisesRegex(railwright.InputError, "no option 'gpus'"):
            cluster.analyze(gpus=8)
        with self.assertRaisesRegex(railwright.InputError, "'links'"):
            cluster.table("link")

    def test_an_edited_pack_warns_and_loses_no_edit(self):
        railwright.design(SMALL).save("pack")
        self.assertEqual(railwright.check("pack")["verdict"], "pass")
        cords = pathlib.Path("pack/cords.csv")
        cords.write_text("".join(cords.read_text().splitlines(keepends=True)[:-1]))
        self.assertEqual(railwright.check("pack").status, 1)
        with self.assertWarnsRegex(railwright.PackWarning, "PACK_FAILS_CHECK"):
            cluster = railwright.open("pack")
        self.assertIn("PACK_FAILS_CHECK", [one["code"] for one in cluster.analyze()["diagnostics"]])
        with self.assertWarnsRegex(railwright.PackWarning, "FILES_SET_ASIDE"):
            railwright.design(SMALL).save("pack")


class Operations(InScratch):
    def test_each_gives_what_its_command_prints(self):
        spec, capture = EXAMPLES / "dgx-h100-127.yaml", TAKEOVER / "ibnetdiscover.txt"
        sheet = TAKEOVER / "cut-sheet.csv"
        cluster = railwright.design(spec)
        pathlib.Path("quote.csv").write_text("part,quantity\nMQM9700-NS2F,3\n")
        pathlib.Path("net.txt").write_bytes(*cluster.export("ibsim").files.values())
        pathlib.Path("run.log").write_text("nothing\n")
        cases = [
            (cluster.design, ["design", spec]),
            (cluster.explain("gpu0001"), ["explain", spec, "gpu0001"]),
            (cluster.analyze(fail=["gpu0001", "gpu0002"]),
             ["analyze", spec, "--fail", "gpu0001", "--fail", "gpu0002"]),
            (cluster.simulate("alltoall", size=2**30, job=[8, 16]),
             ["simulate", spec, "--op", "alltoall", "--size", "1GiB", "--job", 8, "--job", 16]),
            (cluster.train("llama3-8b", batch=1016, sequence=8192, micro_batch=1),
             ["train", spec, "--model", "llama3-8b", "--batch", 1016, "--sequence", 8192,
              "--micro-batch", 1]),
            (cluster.audit("quote.csv"), ["audit", spec, "quote.csv"]),
            (cluster.verify("net.txt"), ["verify", "--plan", spec, "--observed", "net.txt"]),
            (cluster.accept("net.txt"), ["accept", spec, "net.txt"]),
            (railwright.verify(sheet, capture), ["verify", "--plan", sheet, "--observed", capture]),
            (railwright.inspect(capture), ["inspect", capture]),
            (railwright.catalog("qm9700"), ["catalog", "qm9700"]),
            (railwright.compare(spec, vary={"compute.oversubscription": (1, 2)}),
             ["compare", spec, "--vary", "compute.oversubscription=1,2"]),
            (railwright.explore(platform="dgx-h100", nodes=4, max_kw=100),
             ["explore", "--platform", "dgx-h100", "--nodes", 4, "--max-kw", 100])]
        for result, words in cases:
            with self.subTest(words[0]):
                self.assertEqual(dict(result), printed(*words))

    def test_a_takeover_grows_and_is_renamed_and_moved(self):
        found = railwright.import_files([TAKEOVER / "ibnetdiscover.txt", TAKEOVER / "racks.csv"],
                                        platform="dgx-h100")
        grown = found.extend(add={"dgx-b200": 4})
        self.assertEqual(grown.summary["gpus"], found.summary["gpus"] + 32)
        self.assertEqual(grown.work["work"], found.diff(grown)["work"])
        self.assertIn("work.csv", grown.work.files)

        cluster = railwright.design(SMALL).rename({"gpu0001": "first"})
        cluster = cluster.revise(move={"gpu-rack001": (2, 3)}, block=[(2, 1)])
        racks = cluster.table("racks").set_index("rack")
        self.assertEqual(tuple(racks.loc["gpu-rack001", ["row", "position"]]), (2, 3))
        cluster.export("slurm", "topology.conf")
        self.assertIn("first", pathlib.Path("topology.conf").read_text())
        compared = railwright.compare(cluster, SMALL, names=["moved", "new"])
        self.assertEqual([one["name"] for one in compared["designs"]], ["moved", "new"])


class LongCalls(unittest.TestCase):
    def test_another_thread_runs_meanwhile_and_can_interrupt(self):
        # A program started in the background ignores the signal.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        # The search takes many minutes, and the timer's thread needs the interpreter.
        threading.Timer(0.3, _thread.interrupt_main).start()
        with self.assertRaises(KeyboardInterrupt):
            railwright.explore(platform="dgx-b300", gpus=65536, exhaustive=True)
        self.assertEqual(railwright.design(SMALL).summary["gpus"], 64)

    def test_threads_share_a_cluster(self):
        cluster = railwright.design(SMALL)
        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            results = list(pool.map(lambda _: cluster.analyze(), range(8)))
        self.assertEqual(results, [cluster.analyze()] * 8)


class Documents(InScratch):
    def test_the_sweep_plots(self):
        lines = subprocess.run([sys.executable, EXAMPLES / "python/sweep.py"], check=True,
                               text=True, stdout=subprocess.PIPE).stdout.splitlines()
        ratios, modules, rates = numpy.loadtxt(lines[2:], unpack=True)
        self.assertEqual(len(ratios), 4)
        self.assertTrue(all(numpy.diff(modules) < 0) and all(numpy.diff(rates) < 0))
        self.assertTrue(pathlib.Path("sweep.png").read_bytes().startswith(b"\x89PNG"))

    def test_the_manual_runs(self):
        page = (DOCUMENTS / "docs/python.md").read_text()
        blocks = re.findall(r"```python\n(.*?)```", page, re.S)
        self.assertGreater(len(blocks), 2)
        exec("\n".join(blocks), {})

    def test_the_types_are_installed_and_name_all_that_is_compiled(self):
        pathlib.Path("user.py").write_text(
            "import railwright\nstatus: str = railwright.design({}).analyze().status\n")
        checked = subprocess.run([sys.executable, "-m", "mypy", "user.py"], capture_output=True)
        self.assertIn(b'expression has type "int", variable has type "str"', checked.stdout)
        stub = (pathlib.Path(inspect.getfile(railwright)).parent / "_core.pyi").read_text()
        core = railwright._core
        compiled = {name for owner in (core, core.Cluster, core.Result, core.Column, core.Change)
                    for name in vars(owner) if not name.startswith("_")}
        named = set(re.findall(r"^ *(?:class |def )?([A-Za-z]\w*)[:(]", stub, re.M))
        self.assertEqual(named, compiled)


if __name__ == "__main__":
    unittest.main()
