"""Renders a clip or flow to numbered pictures or to an animation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from PIL import Image

from flipgraph.export.animations import AnimationFormat
from flipgraph.export.cels import Cel, cel_key, encode_png, read_cels
from flipgraph.export.flattening import Flattened, dropped_note, flatten, whole_durations
from flipgraph.export.output import Output, note
from flipgraph.export.staging import Color, Stage
from flipgraph.i18n import _
from flipgraph.limits import MAX_FRAMES, MAX_PIXEL_BYTES, MAX_TEXTURE_SIDE, too_large
from flipgraph.model import Document
from flipgraph.problems import Problem, Subject
from flipgraph.progress import Progress
from flipgraph.runtime.behaviors import EndBehavior


@dataclass(frozen=True, slots=True)
class RenderOptions:
    scale: int = 1
    background: Color | None = None
    laps: int = 1
    loop: bool = False
    """Let an animation start over even if the game would stop."""


def render_frames(
    document: Document, playable_id: str, options: RenderOptions, progress: Progress
) -> Output:
    """A PNG for each frame played, on its own canvas. An empty frame has that of the whole."""
    flattened = flatten(document, playable_id, options.laps)
    cels = _cels_shown(document, flattened, progress)
    whole = Stage.around(cel.sprite for cel in cels if cel)
    stages = {cel: Stage.around([cel.sprite]) if cel else whole for cel in cels}
    for stage in stages.values():
        _check_side(stage, options.scale, MAX_TEXTURE_SIDE, flattened.subject)
    files = {}
    for done, (cel, stage) in enumerate(stages.items()):
        progress(done, len(stages))
        files[cel] = encode_png(stage.draw(cel, options.background, options.scale))
    digits = max(4, len(str(len(cels) - 1)))
    named = {f"{number:0{digits}}.png": files[cel] for number, cel in enumerate(cels)}
    return Output(named, flattened.notes, series=[r"\d{4,5}\.png"])


def render_animation(
    document: Document,
    playable_id: str,
    name: str,
    form: AnimationFormat,
    options: RenderOptions,
    progress: Progress,
) -> Output:
    flattened = flatten(document, playable_id, options.laps)
    subject = flattened.subject
    cels = _cels_shown(document, flattened, progress)
    stage = Stage.around(cel.sprite for cel in cels if cel)
    _check_side(stage, options.scale, form.max_side, subject)
    timed = list(zip(cels, (shot.duration_ms for shot in flattened.shots), strict=True))
    runs = [(cel, sum(ms for _cel, ms in run)) for cel, run in groupby(timed, lambda t: t[0])]
    wholes = list(whole_durations([ms for _cel, ms in runs], form.unit_ms, form.shortest_ms))
    count = sum(-(-ms // form.longest_ms) for ms in wholes)
    _check_length(count, stage, options.scale, subject)
    drawn: dict[Cel | None, Image.Image] = {}
    pictures, durations = [], []
    for done, ((cel, _ms), whole) in enumerate(zip(runs, wholes, strict=True)):
        progress(done, len(runs))
        for piece in _pieces(whole, form.longest_ms):
            if cel not in drawn:
                drawn[cel] = stage.draw(cel, options.background, options.scale)
            pictures.append(drawn[cel])
            durations.append(piece)
    notes = [*flattened.notes, *_ending_notes(flattened, options)]
    notes += form.picture_notes(list(drawn.values()), subject)
    if dropped := wholes.count(0):
        notes.append(dropped_note(subject, dropped, form.shortest_ms))
    loops = options.loop or flattened.end is EndBehavior.LOOP
    return Output({name: form.encode(pictures, durations, loops)}, notes)


def _cels_shown(document: Document, flattened: Flattened, progress: Progress) -> list[Cel | None]:
    cels = read_cels(document, (shot.frame for shot in flattened.shots), progress)
    return [cels.get(cel_key(shot.frame)) for shot in flattened.shots]


def _pieces(duration_ms: int, longest_ms: int) -> Sequence[int]:
    """A frame that is too long for its format is shown several times."""
    full, rest = divmod(duration_ms, longest_ms)
    return [longest_ms] * full + [rest] * bool(rest)


def _check_side(stage: Stage, scale: int, limit: int, subject: Subject) -> None:
    if (side := max(stage.width, stage.height) * scale) > limit:
        raise too_large(subject, _("pixels a side"), side, limit)


def _check_length(frames: int, stage: Stage, scale: int, subject: Subject) -> None:
    if frames > MAX_FRAMES:
        raise too_large(subject, _("frames"), frames, MAX_FRAMES)
    if (size := frames * stage.width * stage.height * scale**2 * 4) > MAX_PIXEL_BYTES:
        raise too_large(subject, _("bytes of pixels"), size, MAX_PIXEL_BYTES)


def _ending_notes(flattened: Flattened, options: RenderOptions) -> Iterator[Problem]:
    if flattened.intro:
        yield note(
            "intro-repeats",
            flattened.subject,
            _("A picture file cannot play an intro and then loop, so the intro repeats too."),
            _("Ask for more laps to see the loop for longer."),
        )
    elif flattened.end in (EndBehavior.CLEAR, EndBehavior.HIDE_TARGET) and not options.loop:
        yield note(
            "end-held",
            flattened.subject,
            _("The file stays on the last frame, where the game would show nothing."),
            _("Add an empty frame to end on nothing."),
        )
