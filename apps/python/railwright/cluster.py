"""A cluster, and the operations on it."""

from __future__ import annotations

import csv
import os
import pathlib
import tempfile
import warnings
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _core
from .options import Path, Paths, options_of
from .results import PackWarning, Result

if TYPE_CHECKING:
    import pandas


class Cluster:
    """A cluster that was designed, imported or read from a pack. It never changes.

    Each method does what the command of its name does, and takes that command's options as
    keywords: `--when-full ratio` is `when_full="ratio"`.
    """

    work: Result | None
    """The change order, if extend, rename or revise made this cluster."""

    def __init__(self, core: _core.Cluster, work: _core.Result | None = None) -> None:
        self._core = core
        self.work = None if work is None else Result(work)
        if text := core.warnings():
            warnings.warn(text.rstrip(), PackWarning, stacklevel=3)

    def __repr__(self) -> str:
        return "<Cluster of {gpus:,} GPUs in {racks:,} racks>".format_map(self.summary)

    def __str__(self) -> str:
        return self.design.text

    @cached_property
    def design(self) -> Result:
        """The document of `design --json`: summary, fabrics, storage, bom and the rest."""
        return Result(self._core.design([]))

    @property
    def summary(self) -> dict[str, Any]:
        """The totals: gpus, racks, switches, cables, max_kw and others."""
        return dict(self.design["summary"])

    @property
    def diagnostics(self) -> list[dict[str, Any]]:
        """The warnings and notes on the design."""
        return list(self.design["diagnostics"])

    def table(self, name: str) -> pandas.DataFrame:
        """A table of the pack, such as "links", "cables", "devices", "racks" or "bom"."""
        import pandas  # It takes longer to load than most designs take to make.

        def series(column: _core.Column) -> Any:
            if texts := column.texts:
                return pandas.Series([text or None for text in texts])
            numbers = pandas.Series(column.numbers, dtype="float64")
            if numbers.isna().all():
                return pandas.Series([None] * len(numbers), dtype="object")
            if column.is_whole:
                return numbers.astype("Int64" if numbers.hasnans else "int64")
            return numbers

        return pandas.DataFrame({column.name: series(column) for column in self._core.table(name)})

    def explain(self, thing: str) -> Result:
        """Why a part, device, rack, cable, port, fabric, spec key or code is there."""
        return Result(self._core.explain(options_of(thing=thing)))

    def analyze(self, **options: Any) -> Result:
        """Bisection, hops, latency and every single failure; with `fail`, that outage too."""
        return Result(self._core.analyze(options_of(**options)))

    def simulate(self, op: str | None = None, **options: Any) -> Result:
        """A collective or a traffic pattern."""
        return Result(self._core.simulate(options_of(op=op, **options)))

    def train(self, model: Path | None = None, **options: Any) -> Result:
        """A training run of a model of the catalog, or of a config.json."""
        return Result(self._core.train(options_of(model=model, **options)))

    def verify(self, observed: Paths, **options: Any) -> Result:
        """Holds captures of the built cabling against this cluster."""
        return Result(self._core.verify(options_of(observed=observed, **options)))

    def audit(self, quote: Path, **options: Any) -> Result:
        """Whether somebody else's bill can build this cluster."""
        return Result(self._core.audit(options_of(quote=quote, **options)))

    def accept(self, logs: Paths, **options: Any) -> Result:
        """Judges the logs of an acceptance test."""
        return Result(self._core.accept(options_of(logs=logs, **options)))

    def diff(self, after: Cluster) -> Result:
        """The work and the bill that turn this cluster into `after`."""
        if not isinstance(after, Cluster):
            raise TypeError("diff takes a Cluster: use railwright.open or railwright.design first")
        return Result(self._core.diff(after._core))

    def extend(self, **options: Any) -> Cluster:
        """The cluster with more in it, as with add={"dgx-b200": 32}."""
        change = self._core.extend(options_of(**options))
        return Cluster(change.cluster, change.work)

    def rename(self, map: Path | Mapping[str, str]) -> Cluster:
        """The cluster with new names: from a dict, or a table with the columns old and new."""
        with tempfile.TemporaryDirectory() as folder:
            if isinstance(map, Mapping):
                table = pathlib.Path(folder, "names.csv")
                with table.open("w", newline="", encoding="utf-8") as file:
                    csv.writer(file).writerows([("old", "new"), *map.items()])
                map = table
            change = self._core.rename(options_of(map=os.fspath(map)))
        return Cluster(change.cluster, change.work)

    def revise(self, **options: Any) -> Cluster:
        """The cluster with racks moved or parts substituted, as with move={"rack1": (2, 5)}."""
        change = self._core.revise(options_of(**options))
        return Cluster(change.cluster, change.work)

    def export(self, format: str, out: Path | None = None, **options: Any) -> Result:
        """The files of one format, in the result's `files`. With `out` they are written too."""
        return Result(self._core.export_files(options_of(format=format, out=out, **options)))

    def save(self, directory: Path, *, workbook: bool = True) -> None:
        """Writes the pack."""
        saved = self._core.save(options_of(out=directory, no_workbook=not workbook))
        if saved.text:
            warnings.warn(saved.text.rstrip(), PackWarning, stacklevel=2)
