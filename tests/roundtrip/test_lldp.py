"""An Ethernet fabric as namespaces and veth pairs, with a real lldpd on every device."""

import contextlib
import unittest

from judging import verify
from support import Cluster, run, serving, wait_for

FORMS = ("json", "json0", "plain", "keyvalue")


def ethernet_cluster():
    return Cluster(platform="hgx-h100", nodes=4, reference="none",
                   compute={"technology": "ethernet", "switch": "sn5600", "active_ports": 2,
                            "nodes_per_unit": 4, "leaf_down": 4, "leaf_up": 4, "spines": 2})


def cables_of(cluster):
    return [[(link[f"{end}_device"], link[f"{end}_port"]) for end in "az"]
            for link in cluster.links("compute")]


def plant(cables):
    """Crosses one node's rails and pulls another's cable."""
    first, second = [cable for cable in cables if cable[0][0] == "gpu0002"]
    first[1], second[1] = second[1], first[1]
    cables.remove(next(cable for cable in cables if cable[0][0] == "gpu0004"))
    return cables


@contextlib.contextmanager
def speaking(cluster, cables, name_of=lambda device: device):
    """Yields a function that captures every device in one of lldpd's forms. The nodes keep the
    stock setting, which sends a MAC address as the port's ID."""
    devices = sorted({device for cable in cables for device, _ in cable})
    folder = cluster.folder

    def ask(device, form):
        return run("lldpcli", "-u", folder / f"{device}.sock", "-f", form, "show", "neighbors")

    def capture(form):
        (folder / form).mkdir()
        for device in devices:
            (folder / form / f"{device}.txt").write_text(ask(device, form))
        return folder / form

    with contextlib.ExitStack() as stack:
        for device in devices:
            run("ip", "netns", "add", device)
            stack.callback(run, "ip", "netns", "delete", device)
        for a, z in cables:
            run("ip", "link", "add", "name", a[1], "netns", a[0], "type", "veth",
                "peer", "name", z[1], "netns", z[0])
            for device, port in (a, z):
                run("ip", "-n", device, "link", "set", "dev", port, "up")
        for device in devices:
            settings = [f"system hostname {name_of(device)}", "lldp tx-interval 1"]
            settings += [] if device.startswith("gpu") else ["lldp portidsubtype ifname"]
            (folder / f"{device}.conf").write_text("".join(f"configure {s}\n" for s in settings))
            stack.enter_context(serving(
                ["ip", "netns", "exec", device, "lldpd", "-d", "-u", folder / f"{device}.sock",
                 "-p", folder / f"{device}.pid", "-O", folder / f"{device}.conf"],
                folder / f"{device}.log"))
        for device in devices:
            ports = sum(end[0] == device for cable in cables for end in cable)
            wait_for((folder / f"{device}.sock").exists, f"lldpd on {device}")
            wait_for(lambda: ask(device, "plain").count("Interface:") == ports,
                     f"the neighbours of {device}")
        yield capture


# 4 nodes x 2 rails, and 2 leaves x 4 uplinks.
FAULTS = ("fail", {"correct": 13, "miswired": 2, "missing": 1},
          [("WRONG_RAIL", "gpu0002"), ("LINK_MISSING", "gpu0004")])


class RoundTrip(unittest.TestCase):
    def test_a_sound_fabric_passes_and_a_truncated_capture_does_not(self):
        with ethernet_cluster() as cluster, speaking(cluster, cables_of(cluster)) as capture:
            for form in FORMS:
                self.assertEqual(verify(cluster.spec, capture(form)),
                                 ("pass", {"correct": 16}, []), form)
            self.assertEqual(verify(cluster.spec, *(cluster.folder / "json").glob("gpu*"))[:2],
                             ("inconclusive", {"correct": 8, "unverified": 8}))
            cut = cluster.folder / "plain" / "cmp-spine01.txt"
            cut.write_text(cut.read_text()[:-400])
            self.assertEqual(verify(cluster.spec, cut.parent)[0], "inconclusive")

    def test_exactly_the_planted_faults_are_found(self):
        with ethernet_cluster() as cluster, speaking(cluster, plant(cables_of(cluster))) as capture:
            for form in FORMS:
                self.assertEqual(verify(cluster.spec, capture(form)), FAULTS, form)
            self.assertEqual(verify(cluster.spec, *(cluster.folder / "json").glob("cmp*")), FAULTS)
            self.assertEqual(verify(cluster.export("dot", "--fabric", "compute"),
                                    cluster.folder / "json")[:2], FAULTS[:2])

    def test_they_are_found_with_all_switch_names_alike(self):
        def name_of(device):
            return device if device.startswith("gpu") else "cumulus"
        with ethernet_cluster() as cluster:
            with speaking(cluster, plant(cables_of(cluster)), name_of) as capture:
                folder = capture("json0")
            self.assertEqual(verify(cluster.spec, folder), FAULTS)
            for number, path in enumerate(sorted(folder.glob("cmp*"))):
                path.rename(folder / f"switch-{number}.txt")
            self.assertEqual(verify(cluster.spec, folder), FAULTS)
