"""Reads an exported bundle and its pages from disk."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from flipgraph.i18n import _
from flipgraph.problems import FlipgraphError, Subject, refusal
from flipgraph.runtime import bundle, plain_data
from flipgraph.runtime.callbacks import log
from flipgraph.runtime.graph import Graph
from flipgraph.runtime.migrations import current_bundle
from flipgraph.runtime.png import decode_page
from flipgraph.runtime.sprites import PagePlace, Sprite

_MIXED_EXPORT = "mixed-export"
_CONTENTS = re.compile(rb"tEXtContents\0([0-9a-f]{32})")
_CONTENTS_REACH = 512
_EXPORT_WAITS = (0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4)


def parse_file(path: Path) -> Any:
    try:
        return json.loads(_read(path), parse_constant=int)  # which refuses NaN, as JSON does
    except (ValueError, RecursionError) as error:
        raise _bad_bundle("bad-json", path, _("It is not JSON.")) from error


def load_settled_bundle(data: Any, path: Path) -> Graph:
    """As `load_bundle`, but it starts over if an export replaces the files meanwhile."""
    for seconds in _EXPORT_WAITS:
        try:
            return load_bundle(data, path)
        except FlipgraphError as error:
            if error.code != _MIXED_EXPORT and parse_file(path) == data:
                raise
        time.sleep(seconds)
        data = parse_file(path)
    return load_bundle(data, path)


def load_bundle(data: Any, path: Path, read: Callable[[Path], bytes] | None = None) -> Graph:
    """From the file's parsed JSON, with the pages that lie beside it."""
    records = read_bundle(data, path)
    pages = [_Page(page, (read or _read)(path.parent / page.file)) for page in records.pages]
    if any(page.is_of_another_export for page in pages):
        raise _bad_bundle(_MIXED_EXPORT, path, _("One of its pages is from another export."))
    if not all(0 <= sprite.page < len(pages) for sprite in records.sprites):
        raise _damaged(path, "sprites.page")
    sprites = [_sprite(it, pages[it.page], records.painted) for it in records.sprites]
    return Graph(records, sprites)


def read_bundle(data: Any, path: Path) -> bundle.Bundle:
    """From parsed JSON of any version. `path` only names it in a refusal."""
    if not isinstance(data, Mapping) or data.get("format") != bundle.FORMAT:
        raise _bad_bundle("bad-file", path, _("It is JSON, but not a Flipgraph bundle."))
    version = data.get("format_version")
    if isinstance(version, (int, float)) and version > bundle.VERSION:
        cause = _("It has format version {found}; this Flipgraph reads up to {known}.")
        raise refusal(
            "newer-format",
            Subject.file(path),
            cause.format(found=version, known=bundle.VERSION),
            _("Use the player that was exported with it."),
        )
    try:
        return plain_data.read(bundle.Bundle, current_bundle(data))
    except plain_data.Misshapen as error:
        raise _damaged(path, str(error)) from error
    except (
        KeyError,
        TypeError,
    ) as error:  # from a migration, which reads before shapes are checked
        raise _damaged(path, "nodes") from error


class _Page:
    """Decoded when the first of its sprites is asked for its pixels."""

    def __init__(self, record: bundle.Page, file: bytes) -> None:
        self._record, self.file = record, file

    @property
    def is_of_another_export(self) -> bool:
        """An optimiser may have dropped the page's mark, and an older bundle names none."""
        mark, named = _CONTENTS.search(self.file, 0, _CONTENTS_REACH), self._record.contents
        return bool(mark and named and mark[1].decode() != named)

    @cached_property
    def _rows(self) -> list[bytes]:
        try:
            return decode_page(self.file, self._record.width, self._record.height)
        except ValueError:
            message = _("The page “{file}” is damaged, or was changed after the export.")
            log.warning(message.format(file=self._record.file))
            return []

    def cut(self, sprite: bundle.Sprite) -> bytes:
        rows = self._rows[sprite.y : sprite.y + sprite.height]
        pixels = b"".join(row[4 * sprite.x : 4 * (sprite.x + sprite.width)] for row in rows)
        size = 4 * sprite.width * sprite.height
        return pixels if len(pixels) == size else bytes(size)


def _sprite(record: bundle.Sprite, page: _Page, painted: bool) -> Sprite:
    on_canvas = (record.offset_x, record.offset_y, record.canvas_width, record.canvas_height)
    size, pivot = (record.width, record.height), (record.pivot_x, record.pivot_y)
    pixels = (partial(page.cut, record), PagePlace(page.file, record.x, record.y))
    return Sprite(record.id, record.id, *size, *on_canvas, *pivot, *pixels, painted)


def _read(path: Path) -> bytes:
    try:
        return _read_when_free(path)
    except (OSError, ValueError) as error:
        code = "file-not-found" if isinstance(error, FileNotFoundError) else "cannot-read"
        cause = _("It cannot be read: {reason}.").format(reason=getattr(error, "strerror", error))
        raise _bad_bundle(code, path, cause) from error


def _read_when_free(path: Path) -> bytes:
    """Windows lets nobody open a file in the instant in which an export replaces it."""
    for seconds in _EXPORT_WAITS:
        with suppress(PermissionError):
            return path.read_bytes()
        time.sleep(seconds)
    return path.read_bytes()


def _damaged(path: Path, place: str) -> FlipgraphError:
    cause = _("Its field “{place}” is missing or damaged.").format(place=place)
    return _bad_bundle("bad-file", path, cause)


def _bad_bundle(code: str, path: Path, cause: str) -> FlipgraphError:
    return refusal(code, Subject.file(path), cause, _("Export the graph again."))
