"""Faults are planted in the exported ibsim file, and found in what the real tools print."""

import re
import unittest

from judging import hdr_cluster, verify
from test_infiniband import simulated

HEADER = re.compile(r'^(?:Switch|Ca)\s+\d+ "(\S+)"\s+# "(.*)"', re.M)
LINE = re.compile(r'^\[(\d+)\]\S*\s+"(\S+)"\[(\d+)\].*\n', re.M)


class Wiring:
    """An ibsim file as its nodes and the far end of each port."""

    def __init__(self, text):
        self.comments, *records = text.strip().split("\n\n")
        self.headers, self.ids, self.far, self.narrow = {}, {}, {}, set()
        for record in records:
            node, name = HEADER.search(record).groups()
            self.ids[name] = node
            self.headers[node] = LINE.sub("", record + "\n")
            for port, far, far_port in LINE.findall(record + "\n"):
                self.far[node, int(port)] = far, int(far_port)

    def end(self, name, port=1):
        return self.ids[name], port

    def swap(self, one, other):
        self.far[one], self.far[other] = self.far[other], self.far[one]
        self.far[self.far[one]], self.far[self.far[other]] = one, other

    def pull(self, end):
        del self.far[self.far.pop(end)]

    def text(self):
        def line(end, far):
            lanes = 1 if {end, far} & self.narrow else 4
            own = "lid 0 lmc 0 " if end[0].startswith("H") else ""
            return f'[{end[1]}]\t"{far[0]}"[{far[1]}]\t\t# {own}"" lid 0 {lanes}xHDR\n'
        records = [header + "".join(line(end, far) for end, far in sorted(self.far.items())
                                    if end[0] == node) for node, header in self.headers.items()]
        return "\n".join([self.comments + "\n", *records])


def plant(text):
    wiring = Wiring(text)
    wiring.swap(wiring.end("gpu0002 mlx5_0"), wiring.end("gpu0002 mlx5_3"))
    leaf = wiring.ids["cmp-u02-r4-leaf1"]
    uplinks = sorted(end for end, far in wiring.far.items() if end[0] == leaf and far[0][0] == "S")
    wiring.swap(uplinks[0], uplinks[-1])
    wiring.pull(wiring.end("gpu0007 mlx5_9"))
    wiring.narrow.add(wiring.end("gpu0005 mlx5_11"))
    return wiring.text()


def names_alike(text):
    return re.sub(r'"cmp-[^"]*"', '"Quantum Mellanox Technologies"', text)


def captures(subnet):
    """The files of every tool, after OpenSM has brought the fabric up."""
    folder = subnet.cluster.folder
    subnet.ask("opensm", "--once", "-f", folder / "opensm.log", "-D", "0x43",
               "--dump_files_dir", folder)
    paths = [folder / "opensm-subnet.lst"]
    for command in ("ibnetdiscover", "ibnetdiscover -p", "ibnetdiscover -f -g", "iblinkinfo",
                    "iblinkinfo -l"):
        paths.append(folder / command.replace(" ", ""))
        paths[-1].write_text(subnet.ask(*command.split()))
    return paths


# 8 nodes x 8 rails, and 16 leaves x 4 uplinks.
LINKS = 128
FAULTS = ("fail", {"correct": LINKS - 6, "miswired": 4, "missing": 1, "degraded": 1},
          [("WRONG_RAIL", "gpu0002"), ("WRONG_DEVICE", "cmp-u02-r4-leaf1"),
           ("LINK_MISSING", "gpu0007"), ("LINK_DEGRADED", "gpu0005")])


class RoundTrip(unittest.TestCase):
    def assert_every_tool_shows(self, edit, expected):
        with hdr_cluster() as cluster, simulated(cluster, edit=edit) as subnet:
            paths = captures(subnet)
            for path in paths:
                with self.subTest(path.name):
                    self.assertEqual(verify(cluster.spec, path), expected)
            self.assertEqual(verify(cluster.pack, *paths), expected)

    def test_a_sound_fabric_passes(self):
        self.assert_every_tool_shows(lambda text: text, ("pass", {"correct": LINKS}, []))

    def test_exactly_the_planted_faults_are_found(self):
        self.assert_every_tool_shows(plant, FAULTS)

    def test_they_are_found_with_all_switch_names_alike(self):
        self.assert_every_tool_shows(lambda text: names_alike(plant(text)), FAULTS)

    def test_a_truncated_capture_is_inconclusive(self):
        with hdr_cluster() as cluster, simulated(cluster) as subnet:
            for path in captures(subnet):
                text = path.read_text()
                for share in (0.3, 0.6, 0.9):
                    with self.subTest(f"{share} of {path.name}"):
                        path.write_text(text[:int(share * len(text))])
                        self.assertEqual(verify(cluster.spec, path)[0], "inconclusive")
