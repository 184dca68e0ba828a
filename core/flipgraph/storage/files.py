"""Reads and writes whole files, naming the cause when it cannot."""

from pathlib import Path

from flipgraph.i18n import _
from flipgraph.limits import too_large
from flipgraph.problems import Subject, refusal


def read_file(path: Path, limit: int | None = None) -> bytes:
    subject = Subject.file(path)
    try:
        if limit is not None and (size := path.stat().st_size) > limit:
            raise too_large(subject, _("bytes"), size, limit)
        return path.read_bytes()
    except FileNotFoundError as error:
        raise refusal(
            "file-not-found",
            subject,
            _("There is no such file."),
            _("Check the path, or put the file back."),
        ) from error
    except OSError as error:
        raise refusal(
            "cannot-read",
            subject,
            _("It cannot be read: {reason}.").format(reason=error.strerror),
            _("Check that it is a file and that you may read it."),
        ) from error


def write_file(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.tmp")
    draft.write_bytes(data)
    draft.replace(path)
