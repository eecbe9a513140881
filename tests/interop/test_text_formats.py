"""Graphviz on dot, a shell on nccl-env, and a YAML reader on the Kubernetes labels."""

import collections
import unittest

import yaml

from support import Cluster, run

AWKWARD = "a\"b'c $(echo d) `echo e`; {f} \\"


class Graphviz(unittest.TestCase):
    def test_reads_back_every_link_with_its_ports(self):
        edges = ('E { printf("%s %s %s %s\\n", $.head.name, aget($, "headport"), '
                 '$.tail.name, aget($, "tailport")); }')
        for switch in ("sn5600", "arista-7060x6", "qfx5240"):
            with self.subTest(switch), Cluster(name=AWKWARD, platform="mi300x", nodes=16,
                                               compute={"switch": switch}) as cluster:
                graph = cluster.export("dot")
                self.assertIn("--", run("dot", "-Tcanon", graph))
                self.assertCountEqual(
                    [tuple(line.split()) for line in run("gvpr", edges, graph).splitlines()],
                    [(link["a_device"], link["a_port"], link["z_device"], link["z_port"])
                     for link in cluster.table("links")])


class Shell(unittest.TestCase):
    def test_gets_the_adapters_in_rail_order_and_runs_nothing(self):
        with Cluster(name=AWKWARD, platform="dgx-h100", nodes=2) as cluster:
            printed = run("sh", "-ec", '. "$0"; printenv NCCL_IB_HCA', cluster.export("nccl-env"))
            # The DGX H100 user guide's devices for GPUs 0 to 7.
            self.assertEqual(printed,
                             "=mlx5_0,mlx5_3,mlx5_4,mlx5_5,mlx5_6,mlx5_9,mlx5_10,mlx5_11\n")


class Kubernetes(unittest.TestCase):
    def test_nodes_share_a_label_where_they_share_leaves_or_a_rack(self):
        with Cluster(platform="gb200-nvl72", racks=10, names={"node": "{n}"}) as cluster:
            nodes = list(yaml.safe_load_all(cluster.export("kubernetes").read_text()))
            self.assertEqual({(node["apiVersion"], node["kind"]) for node in nodes},
                             {("v1", "Node")})
            labels = {node["metadata"]["name"]: node["metadata"]["labels"] for node in nodes}
            racks = {row["name"]: row["rack"] for row in cluster.table("devices")
                     if row["role"] == "node"}
            prefix = "network.topology.nvidia.com/"
            self.assertEqual({name: own[prefix + "accelerator"] for name, own in labels.items()},
                             racks)
            leaves = collections.defaultdict(frozenset)
            for link in cluster.links("compute"):
                leaves[link["a_device"]] |= {link["z_device"]}
            pairs = {(own[prefix + "leaf"], leaves[name]) for name, own in labels.items()}
            self.assertEqual(len(pairs), len({label for label, _ in pairs}))
            self.assertEqual(len(pairs), len({shared for _, shared in pairs}))
