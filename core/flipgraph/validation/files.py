"""The problems of the files that a document names, as it read them. Nothing here reads a file."""

from collections.abc import Iterator
from dataclasses import replace

from flipgraph.i18n import _, ngettext
from flipgraph.model import Clip, Document
from flipgraph.model.memo import by_identity
from flipgraph.model.paths import SPRITES_SUFFIX
from flipgraph.model.subjects import subject_of
from flipgraph.pixels.textures import decode_texture
from flipgraph.problems import FlipgraphError, Problem, Severity, Subject
from flipgraph.storage.files import FILE_NOT_FOUND

LOCATABLE = ("missing-shared-clip", "missing-texture", "missing-sprite-table")
"""The codes whose subject's id is a stored path to give to `storage.locating.locate`."""


def file_problems(document: Document) -> list[Problem]:
    problems = list(_unread_problems(document))
    for clip in document.clips:
        problems += _sprite_problems(document, clip)
        problems += _gone_problems(document, clip)
    return problems


def _unread_problems(document: Document) -> Iterator[Problem]:
    for stored in dict.fromkeys(document.graph.shared_clips):
        if stored not in document.clip_files:
            cause = _("The shared clip is not there.")
            yield from _unread(document, stored, "missing-shared-clip", cause)
    framed = {frame.texture for clip in document.clips for frame in clip.frames}
    of_sources = {source.texture for source in document.graph.sources}
    for stored in document.texture_paths():
        if stored not in document.textures:
            yield from _unread(document, stored, "missing-texture", _("The texture is not there."))
        elif stored not in of_sources and (why := _texture_fault(document.textures[stored])):
            yield replace(why, subject=Subject.file(stored))
        why = document.unreadable.get(stored + SPRITES_SUFFIX)
        # A source that has not been refreshed yet needs no table.
        is_needed = stored in framed or (why is not None and why.code != FILE_NOT_FOUND)
        if is_needed and stored not in document.sprite_tables:
            cause = _("The texture's sprite table is not there.")
            yield from _unread(document, stored + SPRITES_SUFFIX, "missing-sprite-table", cause)


@by_identity(256)
def _texture_fault(data: bytes) -> Problem | None:
    """For loose pictures. A source's texture is checked with its source."""
    try:
        decode_texture(data, Subject.file(""))
    except FlipgraphError as error:
        return error.problems[0]
    return None


def _unread(document: Document, stored: str, code: str, cause: str) -> Iterator[Problem]:
    if (why := document.unreadable.get(stored)) is None:
        return
    if why.code == FILE_NOT_FOUND:
        remedy = _("Put the file back, or choose Locate in the workbench.")
        yield Problem(code, Subject.file(stored), cause, remedy)
    else:
        yield replace(why, subject=Subject.file(stored))


def _sprite_problems(document: Document, clip: Clip) -> Iterator[Problem]:
    lost = [
        str(row)
        for row, frame in enumerate(clip.frames)
        if frame.sprite is not None
        and (not frame.texture or frame.texture in document.sprite_tables)
        and document.sprite(frame) is None
    ]
    if lost:
        cause = ngettext(
            "The sprite of frame {frames} is not in its sprite table.",
            "The sprites of frames {frames} are not in their sprite tables.",
            len(lost),
        )
        yield Problem(
            "missing-sprite",
            subject_of(clip),
            cause.format(frames=", ".join(lost)),
            _("Refresh the source, restore the sprite table, or choose other sprites."),
        )


def _gone_problems(document: Document, clip: Clip) -> Iterator[Problem]:
    if clip.is_missing:  # which already says so
        return
    sprites = map(document.sprite, clip.frames)
    if gone := [str(row) for row, sprite in enumerate(sprites) if sprite and sprite.gone]:
        cause = ngettext(
            "Frame {frames} shows nothing, as its picture is no longer in the texture.",
            "Frames {frames} show nothing, as their pictures are no longer in the texture.",
            len(gone),
        )
        yield Problem(
            "sprite-gone",
            subject_of(clip),
            cause.format(frames=", ".join(gone)),
            _("Bring the picture back and refresh, or choose another sprite."),
            Severity.WARNING,
        )
