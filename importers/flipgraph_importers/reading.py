"""Reads one source's files, and gathers everything that is wrong with them."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from flipgraph.edits.refresh_plan import Reading
from flipgraph.i18n import _
from flipgraph.limits import MAX_JSON_BYTES, MAX_PIXEL_BYTES
from flipgraph.model import Document, Source, SpriteTable
from flipgraph.model.paths import SPRITES_SUFFIX
from flipgraph.model.subjects import subject_of
from flipgraph.pixels.textures import decode_texture
from flipgraph.problems import FlipgraphError, Kind, Problem, Subject, errors_in, refusal
from flipgraph.progress import Progress, unwatched
from flipgraph.storage.files import read_file, read_if_present
from flipgraph.storage.formats import decode
from flipgraph_importers.aseprite_json import parse_export, sheet_of
from flipgraph_importers.frames import art_of, frame_problems, rect_problems
from flipgraph_importers.sheet import SourceFrame, SourceSheet, SourceTag
from flipgraph_importers.tag_ranges import unreliable_ranges
from flipgraph_importers.takes import no_tags, takes_of

_STEPS = 1000


def read_source(document: Document, source: Source, progress: Progress = unwatched) -> Reading:
    """Never raises for bad files: the reading has their problems, all of them at once."""
    reader = _Reader(document, source, progress)
    try:
        reader.read()
    except FlipgraphError as error:
        reader.problems += error.problems
    problems = tuple(_about(source, document, problem) for problem in reader.problems)
    return replace(reader.reading, problems=problems, digests=reader.digests)


def portion(progress: Progress, part: int, parts: int) -> Progress:
    """The progress of one of several equal parts of a job."""

    def report(done: int, total: int) -> None:
        progress(part * _STEPS + done * _STEPS // max(total, 1), parts * _STEPS)

    return report


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def table_on_disk(document: Document, texture: str) -> SpriteTable | None:
    path = document.resolve(texture + SPRITES_SUFFIX)
    data = read_if_present(path, MAX_JSON_BYTES)
    return None if data is None else decode(SpriteTable, data, path)


def _about(source: Source, document: Document, problem: Problem) -> Problem:
    """With the source as its subject, so that a click on it finds the source."""
    if problem.subject.kind is not Kind.FILE:
        return problem
    file = document.relative(Path(problem.subject.id))
    cause = problem.cause
    if file != source.label:
        cause = _("“{file}”: {cause}").format(file=file, cause=cause)
    return replace(problem, subject=subject_of(source), cause=cause)


class _Reader:
    def __init__(self, document: Document, source: Source, progress: Progress) -> None:
        self.reading = Reading(source)
        self.problems: list[Problem] = []
        self.digests: dict[Path, str] = {}
        self._document, self._source, self._progress = document, source, progress
        self._subject = subject_of(source)

    def read(self) -> None:
        source = self._source
        self._progress(0, 1)
        if not source.path or not source.texture:
            raise refusal(
                "source-incomplete",
                self._subject,
                _("It names no texture.") if source.path else _("It names no file."),
                _("Choose one in the source's properties."),
            )
        sheet = self._native() if source.is_native else self._export()
        self.problems += [*sheet.problems, *rect_problems(sheet, self._subject)]
        if not errors_in(self.problems):
            art = art_of(sheet, source.pivot, portion(self._progress, 1, 2))
            self.reading = replace(self.reading, art=art)
        if source.texture not in self._document.sprite_tables:
            table = table_on_disk(self._document, source.texture)
            self.reading = replace(self.reading, stored_table=table)

    def _bytes(self, stored: str, limit: int) -> bytes:
        path = self._document.resolve(stored)
        data = read_file(path, limit)
        self.digests[path] = digest_of(data)
        return data

    def _export(self) -> SourceSheet:
        source = self._source
        text = self._bytes(source.path, MAX_JSON_BYTES)
        export = parse_export(text, self._subject, source.ignored_tags)
        self.problems += export.problems
        if warning := unreliable_ranges(export, self._subject):
            self.problems.append(warning)
        self._check(export.frames, export.tags, has_tags=export.has_tags)
        data = self._bytes(source.texture, MAX_PIXEL_BYTES)
        self._progress(1, 10)
        return sheet_of(export, self._document.resolve(source.texture), data, self._subject)

    def _native(self) -> SourceSheet:
        from flipgraph_importers.native import read_native

        source, document = self._source, self._document
        self._bytes(source.path, MAX_PIXEL_BYTES)
        sheet = read_native(document.resolve(source.path), progress=portion(self._progress, 0, 2))
        self._check(sheet.frames, sheet.tags, has_tags=bool(sheet.tags))
        return replace(sheet, texture_file=self._same_sheet(sheet) or sheet.texture_file)

    def _same_sheet(self, sheet: SourceSheet) -> bytes | None:
        """The sheet as it was baked before, if only its compression differs.

        That depends on the zlib at hand, and must not show as a change to version control.
        """
        path = self._document.resolve(self._source.texture)
        with suppress(FlipgraphError):
            old = self._document.textures.get(self._source.texture)
            old = old or read_file(path, MAX_PIXEL_BYTES)
            if (
                old == sheet.texture_file
                or decode_texture(old, Subject.file(path)) == sheet.texture
            ):
                return old
        return None

    def _check(
        self, frames: tuple[SourceFrame, ...], tags: tuple[SourceTag, ...], *, has_tags: bool
    ) -> None:
        self.problems += frame_problems(frames, self._subject)
        source = self._source
        if not has_tags:
            if source.hash is None and source.whole_sheet_clip is None:
                source = source.but(whole_sheet_clip=Path(source.path).stem)
            self.problems.append(no_tags(source))
        takes, problems = takes_of(source, tags, len(frames))
        self.reading = replace(self.reading, source=source, takes=takes)
        self.problems += problems
