"""The exported acceptance plan is run as it is written, and its logs are judged."""

import json
import os
import pathlib
import re
import sys
import unittest

from judging import hdr_cluster, judge
from support import run
from test_infiniband import simulated

STAND_IN = pathlib.Path(__file__).with_name("cluster_stand_in.py").resolve()


def run_plan(cluster, slow_node=""):
    kit = cluster.export("acceptance")
    run("shellcheck", *kit.glob("*.sh"), *kit.glob("*.sbatch"), kit / "site.env")
    (kit / "bin").mkdir()
    for name in ("sbatch", "srun"):
        (kit / "bin" / name).write_text(
            f'#!/bin/sh\nexec {sys.executable} -S {STAND_IN} {name} "$@"\n')
        (kit / "bin" / name).chmod(0o755)
    # A simulator is named after its cluster's folder, so the second needs a copy of its own.
    with hdr_cluster() as twin, simulated(cluster) as compute, \
            simulated(twin, "storage") as storage:
        compute.manage()
        storage.manage()
        lids = re.findall(r"^CA\s+(\d+) .*?'(.*?)'", compute.ask("ibnetdiscover", "-p"), re.M)
        environment = dict(
            os.environ, PATH=f"{kit}/bin:{os.environ['PATH']}", AS_ROOT="", SLOW_NODE=slow_node,
            SERVER_START_SECONDS="0", STORAGE_DIRECTORY="unused",
            LIDS=json.dumps({name: lid for lid, name in lids}),
            COMPUTE_SOCKET=cluster.folder.name, STORAGE_SOCKET=twin.folder.name)
        run("bash", kit / "run-all.sh", env=environment)
        for phase in ("before", "during", "after"):
            run("sbatch", "--wait", "10-drill.sbatch", phase, env=environment, cwd=kit)
    return kit / "logs"


class Acceptance(unittest.TestCase):
    def test_a_sound_cluster_is_accepted_and_handed_over(self):
        with hdr_cluster() as cluster:
            logs = run_plan(cluster)
            record = judge("accept", cluster.spec, logs, "--out", cluster.folder / "evidence")
            self.assertEqual([(step["step"], step["verdict"]) for step in record["steps"]], [
                (step, "pass") for step in "links discovery paths counters pairs rails units "
                                           "cluster storage drill".split()], record["findings"])
            self.assertEqual(record["versions"]["slurm"], ["slurm stand-in"])
            for entry in record["evidence"]:
                self.assertIn(entry["sha256"], run("sha256sum", entry["file"]))
                self.assertLessEqual({"duration_s", "concurrent"}, set(entry))
            handover = cluster.export("handover", "--evidence", *logs.glob("*/*"),
                                      cluster.folder / "evidence" / "acceptance.json")
            page = (handover / "README.md").read_text()
            self.assertIn("Acceptance: **pass**", page)
            self.assertNotIn("Logs that the record names", page)

    def test_a_slow_node_is_named(self):
        with hdr_cluster() as cluster:
            record = judge("accept", cluster.spec, run_plan(cluster, "gpu0006"))
            self.assertEqual(record["verdict"], "fail")
            self.assertEqual([name.split()[:2] for finding in record["findings"]
                              for name in finding.get("suspects", [])], [["node", "gpu0006"]])
