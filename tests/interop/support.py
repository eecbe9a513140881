"""What the tests of all the programs share."""

import contextlib
import csv
import json
import os
import pathlib
import subprocess
import tempfile
import time

PROGRAM = os.environ["RAILWRIGHT"]


def run(*words, **options):
    """A command's output. Fails with all that it printed unless it succeeds."""
    words = [str(word) for word in words]
    if "input" not in options:
        options["stdin"] = subprocess.DEVNULL
    done = subprocess.run(words, capture_output=True, text=True, timeout=200, **options)
    if done.returncode != 0:
        raise AssertionError(f"{words} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def wait_for(condition, what, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"still waiting for {what}")
        time.sleep(0.1)
    return result


@contextlib.contextmanager
def serving(words, log, **options):
    """Runs a server until the block ends."""
    with open(log, "w") as output:
        server = subprocess.Popen([str(word) for word in words], stdin=subprocess.DEVNULL,
                                  stdout=output, stderr=output, **options)
    try:
        yield server
    finally:
        server.kill()
        server.wait()


def rows_of(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, strict=True))


class Cluster:
    """A spec with its pack, in a temporary folder that a `with` block removes."""

    def __init__(self, files=None, **spec):
        self.temporary = tempfile.TemporaryDirectory(dir="/var/tmp")
        self.folder = pathlib.Path(self.temporary.name)
        self.folder.chmod(0o755)
        for name, text in (files or {}).items():
            (self.folder / name).write_text(text)
        self.spec = self.folder / "spec.json"
        self.spec.write_text(json.dumps(spec))
        self.pack = self.folder / "pack"
        self.design = json.loads(run(PROGRAM, "design", self.spec, "--json", "--out", self.pack))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.temporary.cleanup()

    def table(self, name):
        return rows_of(self.pack / f"{name}.csv")

    def links(self, *fabrics):
        return [link for link in self.table("links") if link["fabric"] in fabrics]

    def export(self, name, *options):
        """The path of the file or folder that a format writes."""
        path = self.folder / name
        run(PROGRAM, "export", self.spec, "--format", name, "--out", path, *options)
        return path
