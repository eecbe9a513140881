"""Designs the network of an AI cluster: fabrics, racks, power, cables and a bill of materials.

    cluster = railwright.design({"platform": "dgx-h100", "gpus": 1024})
    cluster.summary["switches"], cluster.table("links"), cluster.analyze()

Each function does what the command of its name does, and takes its options as keywords.
"""

from __future__ import annotations

import os
import pathlib
from collections.abc import Mapping
from typing import Any, Union

from . import _core
from .cluster import Cluster
from .options import Path, Paths, as_json, options_of
from .results import DesignError, Error, InputError, PackWarning, Result

__version__ = _core.version()
__all__ = ["Cluster", "DesignError", "Error", "InputError", "PackWarning", "Result", "Spec",
           "catalog", "check", "compare", "design", "explore", "import_files", "inspect", "open",
           "verify"]

Spec = Union[Mapping[str, Any], Path, Cluster]
"""A spec as a dict, the path of a spec or a pack, or a cluster."""


def _source(spec: Spec | None, name: str = "") -> _core.Source:
    if isinstance(spec, Cluster):
        return _core.Source("", None, spec._core, name)
    if isinstance(spec, Mapping):
        return _core.Source("", as_json(spec), None, name)
    return _core.Source("" if spec is None else os.fspath(spec), None, None, name)


def design(spec: Spec | None = None, **options: Any) -> Cluster:
    """Designs and checks a cluster. platform, gpus, nodes, racks and set override the spec."""
    return Cluster(_core.Cluster.open(_source(spec), options_of(**options)))


def open(pack: Path) -> Cluster:
    """Reads a pack, with its edits. One that breaks a design rule gives a PackWarning."""
    return Cluster(_core.Cluster.open(_source(pack), []))


def import_files(files: Paths, **options: Any) -> Cluster:
    """Models a cluster that exists from captures and tables, as `railwright import` does."""
    return Cluster(_core.Cluster.imported(options_of(files=files, **options)))


def check(pack: Path) -> Result:
    """Whether a pack, edited or not, can be built. Read the result's "verdict"."""
    return Result(_core.check(os.fspath(pack)))


def compare(*specs: Spec, names: list[str] | None = None, **options: Any) -> Result:
    """Designs side by side. With vary={"compute.planes": [2, 4]}, each once for each value."""
    stems = [pathlib.Path(spec).stem for spec in specs if not isinstance(spec, (Mapping, Cluster))]

    def name_of(number: int, spec: Spec) -> str:
        if not isinstance(spec, (Mapping, Cluster)):
            path = pathlib.Path(spec)
            return path.stem if stems.count(path.stem) == 1 else str(path)
        return str(number) if len(specs) > 1 else ""

    if names is None:
        names = [name_of(number, spec) for number, spec in enumerate(specs, 1)]
    if len(names) != len(specs):
        raise ValueError(f"there are {len(names)} names for {len(specs)} designs")
    return Result(_core.compare(list(map(_source, specs, names)), options_of(**options)))


def explore(spec: Spec | None = None, **options: Any) -> Result:
    """Searches what a spec leaves open. The result's `files` has the spec of each design."""
    return Result(_core.explore(_source(spec), options_of(**options)))


def inspect(files: Paths, **options: Any) -> Result:
    """What captures, logs or cut sheets hold."""
    return Result(_core.inspect(options_of(files=files, **options)))


def verify(plan: Paths, observed: Paths, **options: Any) -> Result:
    """Holds captures against cut sheets. For a spec or a pack, use Cluster.verify."""
    return Result(_core.verify(options_of(plan=plan, observed=observed, **options)))


def catalog(entry: str | None = None, **options: Any) -> Result:
    """The hardware that is known, or one entry with the source of each fact."""
    return Result(_core.catalog(options_of(entry=entry, **options)))
