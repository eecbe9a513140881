"""What operations return, raise and warn of."""

from __future__ import annotations

import json
from typing import Any

from . import _core


class Result(dict[str, Any]):
    """The document that the command prints with --json. Printing it gives the command's text."""

    status: int
    """The command's exit status: 0 done or passed, 1 failed, 3 too little evidence."""
    text: str
    files: dict[str, bytes]
    """What the command can also write, such as a punch list, by name."""

    def __init__(self, found: _core.Result) -> None:
        super().__init__(json.loads(found.json))
        self.status, self.text, self.files = found.status, found.text, found.files

    def __str__(self) -> str:
        return self.text


class Error(Exception):
    """A refusal. Each of its diagnostics has a code, a message and a fix."""

    def __init__(self, message: str, status: int, diagnostics: list[dict[str, Any]]) -> None:
        super().__init__(message, status, diagnostics)
        self.status = status
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return str(self.args[0])


class InputError(Error):
    """Bad input: a spec, a file or an option."""


class DesignError(Error):
    """What was asked for cannot be built."""


class PackWarning(UserWarning):
    """A pack breaks a design rule, its edits were not used, or edited files were set aside."""


def error_from(message: str, status: int, document: str) -> Error:
    kind = InputError if status == 2 else DesignError
    return kind(message.rstrip(), status, json.loads(document)["diagnostics"])
