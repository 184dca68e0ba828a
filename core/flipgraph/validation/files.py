"""The problems of the files that a document names, as it read them. Nothing here reads a file."""

from collections.abc import Iterator
from dataclasses import replace

from flipgraph.i18n import _, ngettext
from flipgraph.model import Clip, Document
from flipgraph.model.paths import SPRITES_SUFFIX
from flipgraph.model.subjects import subject_of
from flipgraph.problems import Problem, Subject
from flipgraph.storage.files import FILE_NOT_FOUND

LOCATABLE = ("missing-shared-clip", "missing-texture", "missing-sprite-table")
"""The codes whose subject's id is a stored path to give to `storage.locating.locate`."""


def file_problems(document: Document) -> list[Problem]:
    problems = list(_unread_problems(document))
    for clip in document.clips:
        problems += _sprite_problems(document, clip)
    return problems


def _unread_problems(document: Document) -> Iterator[Problem]:
    for stored in dict.fromkeys(document.graph.shared_clips):
        if stored not in document.clip_files:
            cause = _("The shared clip is not there.")
            yield from _unread(document, stored, "missing-shared-clip", cause)
    framed = {frame.texture for clip in document.clips for frame in clip.frames}
    for stored in document.texture_paths():
        if stored not in document.textures:
            yield from _unread(document, stored, "missing-texture", _("The texture is not there."))
        if stored in framed and stored not in document.sprite_tables:
            cause = _("The texture's sprite table is not there.")
            yield from _unread(document, stored + SPRITES_SUFFIX, "missing-sprite-table", cause)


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
