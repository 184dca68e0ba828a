"""Turns the three file formats into bytes and back."""

from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from flipgraph.i18n import _
from flipgraph.model.record import StoredFile
from flipgraph.problems import Subject, refusal

_File = TypeVar("_File", bound=StoredFile)


def encode(file: StoredFile) -> bytes:
    return file.model_dump_json(indent=2).encode() + b"\n"


def decode(kind: type[_File], data: bytes, path: Path) -> _File:
    try:
        return kind.model_validate_json(data)
    except ValidationError as error:
        raise refusal(
            "bad-file", Subject.file(path), str(error), _("Restore the file from a backup.")
        ) from error
