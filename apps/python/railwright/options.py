"""Turns keyword arguments into the options of the command line."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, Union

Path = Union[str, "os.PathLike[str]"]
Paths = Union[Path, Iterable[Path]]


def as_json(value: object) -> str:
    """Paths, and NumPy's numbers and arrays, count as the plain values that they stand for."""
    def plain(other: Any) -> object:
        if isinstance(other, os.PathLike):
            return os.fspath(other)
        if hasattr(other, "tolist"):
            return other.tolist()
        if isinstance(other, Mapping):
            return dict(other)
        if isinstance(other, (range, set)):
            return list(other)
        return str(other)

    return json.dumps(value, default=plain, ensure_ascii=False)


def _items(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _text(value: Any) -> str:
    return os.fspath(value) if isinstance(value, (str, os.PathLike)) else as_json(value)


def _joined(value: Any) -> str:
    return ",".join(map(_text, _items(value)))


def options_of(**given: Any) -> list[tuple[str, str]]:
    """A list repeats its option, a dict gives KEY=VALUE pairs, and None and False give nothing."""
    options: list[tuple[str, str]] = []
    for name, value in given.items():
        if value is None or value is False:
            continue
        if name == "block":
            places = [value] if isinstance(value, tuple) else _items(value)
            options += [(name, _joined(place)) for place in places]
        elif not isinstance(value, Mapping):
            options += [(name, _text(item)) for item in _items(value)]
        elif name == "set":
            options += [(name, f"{key}={as_json(own)}") for key, own in value.items()]
        else:
            options += [(name, f"{key}={_joined(own)}") for key, own in value.items()]
    return options
