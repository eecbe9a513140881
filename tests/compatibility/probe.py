"""Asks a railwright program for its interface and its outputs.

test_release.py holds the present program to what a release answered. To freeze a release, put its
packs.tar.xz and inputs.tar.xz (examples/ and catalog/) into a folder named after it, and run:

    probe.py PROGRAM_OF_THAT_RELEASE FOLDER
"""
import concurrent.futures
import contextlib
import csv
import hashlib
import io
import json
import pathlib
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.error
import urllib.request

# With four fabrics of their own, so that results have the fields of each.
SMALL = "{platform: dgx-h100, nodes: 4, reference: superpod, oob: {shares: none}}"
QUOTE = "part,quantity\ndgx-h100,3\nVelcro,5\n"
COMMANDS = [
    "design examples/dgx-b300.yaml --nodes 16 --set reference=superpod",
    "design examples/storage-from-need.yaml --nodes 8 --set prices={prices}",
    "design examples/gb300-growth.yaml --racks 1 --set grow_to.racks=2",
    "design absent.yaml",
    "explain h100-16 gpu0001",
    "check h100-16",
    "diff h100-16 h100-31",
    "extend h100-16 --nodes 20",
    "catalog qm9700",
    "analyze h100-16 --fail cmp-spine01",
    "simulate h100-16 --size 1GiB --job 4 --job permutation@4 --routing ecmp",
    "simulate h100-16 --flows flows.csv",
    "compare h100-16 h100-31 --set prices={prices}",
    "explore --platform dgx-h100 --nodes 4 --vary compute.oversubscription=1,2"
    " --set reference=superpod --set oob.shares=none",
    "export --list",
    "export h100-16 --format slurm",
    "export h100-16 --format netbox --out netbox",
    "inspect examples/takeover/ibnetdiscover.txt",
    "verify --plan examples/takeover/cut-sheet.csv --observed examples/takeover/ibnetdiscover.txt",
    "audit h100-16 quote.csv",
    "accept h100-16 examples/takeover/ibnetdiscover.txt",
]


class Program:
    """A program, in a scratch folder that holds a release's packs and inputs."""

    def __init__(self, path, release):
        self.path = str(pathlib.Path(path).resolve())
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = pathlib.Path(self.scratch.name)
        with tarfile.open(pathlib.Path(release) / "packs.tar.xz") as archive:
            archive.extractall(self.folder)
        self.packs = sorted(path.name for path in self.folder.iterdir())
        for path in pathlib.Path(release).glob("[is]*.tar.xz"):
            with tarfile.open(path) as archive:
                archive.extractall(self.folder)
        (self.folder / "quote.csv").write_text(QUOTE)
        (self.folder / "prices.csv").write_text("part,price,currency\nqm9700,100,USD\n")
        (self.folder / "flows.csv").write_text("src,dst,bytes\ngpu0001:0,gpu0002:0,1GiB\n")

    def run(self, *words):
        return subprocess.run([self.path, *map(str, words)], cwd=self.folder, check=False,
                              capture_output=True, text=True, stdin=subprocess.DEVNULL)

    def json(self, *words):
        return json.loads(self.run(*words, "--json").stdout)

    def as_saved(self, spec):
        """The spec as the release saved it in a pack, with its defaults and its catalog."""
        return str(pathlib.Path("saved", spec).with_suffix("") / "spec.yaml")

    def specs(self):
        return sorted(str(path.relative_to(self.folder))
                      for path in (self.folder / "examples").rglob("*.yaml")
                      if re.search("^platform:", path.read_text(), re.M))

    @contextlib.contextmanager
    def server(self):
        with subprocess.Popen([self.path, "serve", "--port", "0"], stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL, text=True) as process:
            try:
                yield process.stdout.readline().strip()
            finally:
                process.terminate()


def fields_of(value, path=""):
    """Each field of a JSON document, with its type: 'summary.gpus: number'."""
    if isinstance(value, dict):
        return {field for key, item in value.items() for field in fields_of(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {field for item in value for field in fields_of(item, path + "[]")}
    kind = {bool: "flag", str: "text", type(None): None}.get(type(value), "number")
    return {path[1:] + (f": {kind}" if kind else "")} | {path[1:]}


def keys_of(schema, path=""):
    """Each key of a JSON Schema, and each of its choices."""
    found = {f"{path[1:]}={choice}" for choice in schema.get("enum", [])}
    for name, inner in schema.get("properties", {}).items():
        found |= {f"{path}.{name}"[1:]} | keys_of(inner, f"{path}.{name}")
    for inner in schema.get("anyOf", []) + ([schema["items"]] if "items" in schema else []):
        found |= keys_of(inner, path)
    return found


def route_bodies(program):
    capture = {"capture.txt": (program.folder / "examples/takeover/ibnetdiscover.txt").read_text()}
    design = {"spec": SMALL, "files": {}}
    page = {"offset": 0, "limit": 5}
    return {
        "start": {"files": {}},
        "spec": {"spec": SMALL, "set": {"nodes": 5}},
        "design": design,
        "explain": {**design, "thing": "gpu0001"},
        "sections": {**design, "sections": ["summary"]},
        "thing": {**design, "thing": "gpu0001"},
        "search": {**design, "query": "gpu0001"},
        "rows": {**design, **page, "table": "cables", "part": "", "term": "", "fabric": "compute",
                 "query": "gpu"},
        "rows?devices": {**design, "table": "devices"},
        "rows?racks": {**design, "table": "racks"},
        "analyze": design,
        "outage": {**design, "fail": ["gpu0001:OSFP4P2"]},
        "simulate": {**design, "op": "all_gather", "sizes": ["1G"], "algorithm": "ring",
                     "routing": "static", "jobs": ["2"], "fail": []},
        "verify": {**design, **page, "observed": capture, "fabric": "compute"},
        "punch-list": {**design, "observed": capture, "fabric": "compute"},
        "audit": {**design, "quote": {"quote.csv": QUOTE}, "without": ["rack"]},
        "compare": {"specs": {"a": SMALL}, "files": {}, "vary": ["nodes=4,5"]},
        "explore": {**design, "vary": ["compute.oversubscription=1,2"], "size": "spec",
                    "constraints": {"max_kw": 1000}},
        "pack": design,
        "report": design,
        "export": {**design, "format": "labels", "fabric": "compute"},
    }


def route_fields(address, route, body):
    request = urllib.request.Request(f"{address}api/{route}", json.dumps(body).encode(),
                                     {"Content-Type": "application/json"})
    try:
        reply = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
    except urllib.error.HTTPError as refusal:
        reply = refusal
    with reply:
        kind = reply.headers.get_content_type()
        fields = fields_of(json.load(reply)) if kind == "application/json" else set()
        return fields | {f"status {reply.status}", kind}


def rows_of(path):
    return list(csv.reader(io.StringIO(path.read_text())))


def interface(program):
    """What programs may rely on, as sets of names by subject."""
    found = {}
    manual = program.run("manual").stdout.replace("\\&", "").replace("\\-", "-")
    for section in manual.split(".SS ")[1:]:
        found["options of " + section.split()[0]] = set(re.findall(r"\\fB(--[a-z-]+)", section))
    found["spec keys"] = keys_of(json.loads(program.run("schema").stdout))
    found["catalog"] = {entry["id"] for entry in program.json("catalog")["entries"]}
    found["formats"] = {entry["name"] for entry in program.json("export", "--list")["formats"]}
    for command in COMMANDS:
        words = command.format(prices="prices.csv").split()
        found["JSON of " + command] = fields_of(program.json(*words))
    program.run("design", "h100-16/spec.yaml", "--out", "fresh")
    program.run("diff", "h100-16", "h100-31", "--out", "fresh")
    found["files of a pack"] = {path.name for path in (program.folder / "fresh").iterdir()}
    for path in (program.folder / "fresh").glob("*.csv"):
        found["columns of " + path.name] = {f"{place} {name}"
                                            for place, name in enumerate(rows_of(path)[0])}
    with program.server() as address:
        for route, body in route_bodies(program).items():
            found["route " + route] = route_fields(address, route, body)
    return {subject: sorted(names) for subject, names in sorted(found.items())}


# Files whose wording has changed, or some of whose lines docs/upgrading.md lists as corrected,
# each with the lines that must still be as released. The first pattern that fits a name counts.
LINES_THAT_STAY = {
    r"node-labels\.yaml": r"(?!#)(?!.*topograph\.run/)",
    r"(opensm.*|partitions)\.conf": r"(?!#)\S",
    r"nccl\.env": r"export NCCL_(?!CROSS_NIC|IB_ADAPTIVE_ROUTING)",
    r"topology\.(conf|yaml)": r"(?!BlockSizes|\s*block_sizes)",
    r"frr\.conf|.*\.clab\.yml": r"\s*(hostname|ip address|router bgp|bgp router-id|network |"
                                r"neighbor \S+ (interface|remote-as|peer-group)|- endpoints)",
    r"setup\.sh": r"ip link (add vni|set \S+ master)",
    r"thresholds\.csv": r"(?!pairs,(ib_write_bw|permutation),)",
    r"routes\.txt": r"\S+ \S+ 0 ",
    r".*\.(sbatch|sh|env|md)|filter\.rules|roce\.txt": r"#SBATCH",
}
# Files that have joined a folder. A filled-in spec gains the keys of each later release.
ADDED = re.compile(r"/(node\.sh|permutation\.txt|spec\.yaml)$|/control/(nvue|sonic|eos)/")


def digest_of(paths, widths):
    """Of files together. A table counts only as far as the columns that the release had."""
    digest = hashlib.sha256()
    for path in paths:
        digest.update(path.name.encode())
        stays = next((lines for name, lines in LINES_THAT_STAY.items()
                      if re.fullmatch(name, path.name)), None)
        if path.name in widths:
            digest.update(repr([row[:widths[path.name]] for row in rows_of(path)]).encode())
        elif path.name == "catalog.yaml":
            # Its sections and sources come in the order of the built-in catalog, which grows.
            digest.update(repr(sorted(re.split(r"\n(?! {3})", path.read_text()))).encode())
        elif stays:
            digest.update(repr([line.strip() for line in path.read_text().splitlines()
                                if re.match(stays, line)]).encode())
        else:
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def with_released_thresholds(program, source, scratch):
    """A copy of a saved spec or a pack, with the keys that docs/upgrading.md gives for that."""
    is_pack = source in program.packs
    folder = program.folder / source if is_pack else (program.folder / source).parent
    copy = shutil.copytree(folder, scratch / folder.name)
    with (copy / "catalog.yaml").open("a") as catalog:
        catalog.write("collectives:\n")
        for entry in ("any-scale-up", "nvlink4", "nvlink5", "infinity-fabric"):
            catalog.write(f"  {entry}: {{message_us: 0, reduction_racks: null}}\n")
    return [copy] if is_pack else [copy / "spec.yaml", "--set", "infiniband.opensm=nvidia"]


def outputs_of(program, source, released):
    """A digest of each table that a saved spec gives, and of each export of a spec or a pack."""
    widths = {subject.split()[-1]: len(names) for subject, names in released.items()
              if subject.startswith("columns of ")}
    widths["addresses.csv"] = 10
    found = {}
    with tempfile.TemporaryDirectory() as scratch:
        out = pathlib.Path(scratch)
        if source not in program.packs:
            source = program.as_saved(source)
            program.run("design", source, "--out", out / "pack")
            for name in released["files of a pack"]:
                if name in widths and (out / "pack" / name).exists():
                    found[name] = digest_of([out / "pack" / name], widths)
        # The workbook repeats the tables, and a zip's bytes depend on the libraries' versions.
        for name in sorted(set(released["formats"]) - {"xlsx", "cvt"}):
            restores = name == "acceptance"
            words = with_released_thresholds(program, source, out) if restores else [source]
            result = program.run("export", *words, "--format", name, "--out", f"{out}/{name}/")
            files = sorted(path for path in (out / name).rglob("*")
                           if path.is_file() and not ADDED.search(str(path)))
            found[name] = digest_of(files, widths) if files else f"status {result.returncode}"
    return found


def outputs(program, released):
    sources = program.specs() + program.packs
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        return dict(zip(sources, pool.map(lambda s: outputs_of(program, s, released), sources)))


def save_specs(program, release):
    with tarfile.open(release / "saved.tar.xz", "w:xz") as archive:
        for spec in program.specs():
            pack = pathlib.Path(program.as_saved(spec)).parent
            program.run("design", spec, "--out", pack)
            for name in ("spec.yaml", "catalog.yaml"):
                archive.add(program.folder / pack / name, pack / name)


if __name__ == "__main__":
    of_release, folder = Program(*sys.argv[1:]), pathlib.Path(sys.argv[2])
    save_specs(of_release, folder)
    names = interface(of_release)
    (folder / "interface.json").write_text(json.dumps(names, indent=1) + "\n")
    (folder / "outputs.json").write_text(json.dumps(outputs(of_release, names), indent=1) + "\n")
