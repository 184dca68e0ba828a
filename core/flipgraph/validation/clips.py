"""The problems of clips."""

import math
from collections.abc import Iterator

from flipgraph.i18n import _
from flipgraph.model import Clip, Document
from flipgraph.model.subjects import subject_of
from flipgraph.problems import Problem, Severity, Subject
from flipgraph.runtime.cursor import MAX_MS


def clip_problems(document: Document) -> Iterator[Problem]:
    for clip in document.clips:
        yield from speed_problems(clip.speed, subject_of(clip))
        yield from frame_problems(clip)
        yield from _origin_problems(document, clip)


def speed_problems(speed: float | None, subject: Subject) -> Iterator[Problem]:
    if speed is not None and not 0 <= speed < math.inf:
        cause = _("The speed is {speed}.").format(speed=speed)
        yield Problem("bad-speed", subject, cause, _("Give it a speed of 0 or more."))


def frame_problems(clip: Clip) -> Iterator[Problem]:
    subject = subject_of(clip)
    if not clip.frames:
        yield Problem(
            "empty-clip", subject, _("It has no frames."), _("Add a frame, or remove it.")
        )
    if rows := [str(row) for row, frame in enumerate(clip.frames) if frame.duration_ms <= 0]:
        cause = _("These frames last no time: {frames}.").format(frames=", ".join(rows))
        yield Problem("bad-duration", subject, cause, _("Give each at least 1 ms."))
    if clip.duration_ms > MAX_MS:
        cause = _("The clip “{id}” is too long to play.").format(id=clip.id)
        yield Problem("bad-duration", subject, cause, _("Shorten its frames."))


def _origin_problems(document: Document, clip: Clip) -> Iterator[Problem]:
    if (info := clip.import_info) is None:
        return
    subject = subject_of(clip)
    source = document.source(info.source_id)
    if document.clip_path(clip) or source is None:
        yield Problem(
            "foreign-clip",
            subject,
            _("It was imported, but is not stored in the graph that has its source."),
            _("Copy it as a manual clip, and remove this one."),
        )
    elif info.missing:
        yield Problem(
            "missing-clip",
            subject,
            _("The source “{source}” no longer has the tag “{tag}”.").format(
                source=source.label, tag=info.tag or clip.id
            ),
            _("Bring the tag back and refresh, relink the clip, or remove it."),
            Severity.WARNING,
        )
