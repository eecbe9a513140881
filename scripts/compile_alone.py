"""Parses each source file by itself, since a unity build hides a missing include.

Usage: compile_alone.py BUILD_FOLDER

The standard, fmt, JSON and test headers are precompiled, which saves most of the time. So this
finds a missing header of the project's own or of another library, and not one of those. The model's
header is precompiled too, for the files that reach it through their own includes.
"""
import concurrent.futures
import functools
import json
import os
import pathlib
import re
import shlex
import subprocess
import sys

ROOT = pathlib.Path(__file__).resolve().parent.parent
FLAGS = ["clang++-19", "-std=c++20", "-w", "-DFMT_SHARED"]
MODEL = "model/design.hpp"


@functools.cache
def reaches_model(path: pathlib.Path) -> bool:
    names = re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE)
    found = (ROOT / top / name for name in names for top in ("src", "apps", "tests"))
    return MODEL in names or any(reaches_model(header) for header in found if header.exists())


def headers_for(file: str) -> tuple[str, ...]:
    """What is precompiled for a file, beside the standard headers."""
    return ("fmt/format.h", "nlohmann/json.hpp",
            *(["gmock/gmock.h"] if file.startswith(f"{ROOT}/tests/") else []),
            *([MODEL] if reaches_model(pathlib.Path(file)) else []))


def precompile(source: pathlib.Path, others: tuple[str, ...]) -> str:
    """Every standard header that the project uses, with some others."""
    text = "".join(path.read_text() for path in ROOT.glob("src/**/*.?pp"))
    headers = [*sorted(set(re.findall(r"^#include <([a-z_]+)>", text, re.MULTILINE))), *others]
    source.write_text("".join(f"#include <{header}>\n" for header in headers))
    subprocess.run([*FLAGS, f"-I{ROOT}/src", "-fpch-instantiate-templates", "-xc++-header", source,
                    "-o", f"{source}.pch"], check=True)
    return f"{source}.pch"


def errors_of(entry: dict[str, str], precompiled: str) -> str:
    words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
    own = [word for word in words if word.startswith(("-I", "-isystem", "-DRAILWRIGHT"))]
    result = subprocess.run([*FLAGS, *own, "-include-pch", precompiled, "-fsyntax-only",
                             entry["file"]], capture_output=True, text=True, check=False)
    return result.stderr if result.returncode != 0 else ""


def main() -> int:
    build = pathlib.Path(sys.argv[1]).resolve()
    entries = [entry for entry in json.loads((build / "compile_commands.json").read_text())
               if not entry["file"].startswith(str(build))]
    kinds = sorted({headers_for(entry["file"]) for entry in entries})
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        sources = [build / f"precompiled{index}.hpp" for index in range(len(kinds))]
        precompiled = dict(zip(kinds, pool.map(precompile, sources, kinds)))
        errors = list(pool.map(
            lambda entry: errors_of(entry, precompiled[headers_for(entry["file"])]), entries))
    sys.stderr.write("".join(errors))
    return 1 if any(errors) else 0


if __name__ == "__main__":
    sys.exit(main())
