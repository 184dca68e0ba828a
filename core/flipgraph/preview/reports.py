"""What a watched player has reported, from a running game or from a replay."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Final, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from flipgraph.preview.replay import Replay
from flipgraph.progress import Progress
from flipgraph.runtime.evaluator import Step
from flipgraph.runtime.saved_state import SavedState
from flipgraph.runtime.tap import Call
from flipgraph.runtime.watch import Watch

MOMENTS_KEPT: Final = 20_000


class Message(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)


class ReportedStep(Message):
    kind: Literal["node", "wire", "event", ""] = ""
    """Empty where an engine cannot leave a field out."""
    id: str = ""


class LayerReport(Message):
    id: str = ""
    trail: list[ReportedStep] = []
    state: SavedState

    @property
    def steps(self) -> list[Step]:
        return [Step(it.kind, it.id) for it in self.trail if it.kind]

    def ids_of(self, kind: str) -> list[str]:
        return [step.id for step in self.trail if step.kind == kind]


class LayerFrame(Message):
    frame_index: int = 0
    clip_ms: float = 0.0


class NewFrame(Message):
    """Time alone has brought it up."""

    clock: float = 0.0
    layers: list[LayerFrame] = []


class Frames(Message):
    type: Literal["frames"] = "frames"
    player: str = ""
    clock: float = 0.0
    frames: list[NewFrame] = []


class Report(Message):
    type: Literal["report"] = "report"
    player: str = ""
    clock: float = 0.0
    frames: list[NewFrame] = []
    """Those that came before it."""
    is_held: bool = False
    layers: Annotated[list[LayerReport], Field(min_length=1)]
    call: Call | None = None
    hit: ReportedStep | None = None

    @property
    def graph_id(self) -> str:
        return self.layers[0].state.graph_id

    @property
    def breakpoint(self) -> Step | None:
        """The one that has just held it."""
        return Step(self.hit.kind, self.hit.id) if self.hit and self.hit.kind else None

    def layer(self, layer_id: str) -> LayerReport | None:
        return next((it for it in self.layers if it.id == layer_id), None)

    def at(self, frame: NewFrame) -> "Report":
        """What a report on that later frame would have said."""
        layers = [
            LayerReport(id=layer.id, state=replace(layer.state, **dict(place)))
            for layer, place in zip(self.layers, frame.layers, strict=True)
        ]
        return Report(player=self.player, clock=frame.clock, layers=layers)


class Moment(NamedTuple):
    number: int
    seconds: float
    report: Report
    ways: Mapping[str, list[str]]
    """For each layer, the wires by which it came to its node."""

    def only_changes_values(self, earlier: "Moment") -> bool:
        """As while the player is held, and the game goes on giving them."""
        return (
            self.seconds == earlier.seconds
            and not any(layer.trail for layer in self.report.layers)
            and _shown_in(self.report) == _shown_in(earlier.report)
        )


def _shown_in(report: Report) -> list[tuple[str, str, int]]:
    return [(it.state.node_id, it.state.clip_id, it.state.frame_index) for it in report.layers]


class Journal:
    """Moments keep their numbers when the oldest are forgotten."""

    def __init__(self) -> None:
        self.moments: list[Moment] = []
        self._lost_seconds = 0.0

    def add(self, report: Report) -> Moment:
        last = self.moments[-1] if self.moments else None
        if last and report.clock < last.report.clock:  # another player has taken over the name
            self._lost_seconds = last.seconds
        ways = {
            layer.id: last.ways.get(layer.id, [])
            if last and not layer.ids_of("node")
            else layer.ids_of("wire")
            for layer in report.layers
        }
        number = last.number + 1 if last else 0
        self.moments.append(Moment(number, self._lost_seconds + report.clock, report, ways))
        return self.moments[-1]

    def add_frames(self, frames: list[NewFrame]) -> None:
        """One that does not fit the last report is passed over."""
        for frame in frames[-MOMENTS_KEPT:] if self.moments else ():
            last = self.moments[-1].report
            if frame.clock >= last.clock and len(frame.layers) == len(last.layers):
                self.add(last.at(frame))

    def forget_the_oldest(self) -> None:
        while len(self.moments) > MOMENTS_KEPT:
            del self.moments[: MOMENTS_KEPT // 10]

    def moment(self, number: int) -> Moment:
        """Or the nearest that there is."""
        return self.moments[min(max(number - self.moments[0].number, 0), len(self.moments) - 1)]

    def neighbour(self, moment: Moment, direction: int) -> Moment:
        """The next one, ahead (1) or back (-1), that has more to show than new values."""
        number = moment.number + direction
        while self.moments[0].number < number < self.moments[-1].number:
            if not self.moment(number).only_changes_values(self.moment(number - 1)):
                break
            number += direction
        return self.moment(number)

    def moment_at(self, seconds: float) -> Moment:
        return self.moments[
            max(bisect_right(self.moments, seconds, key=lambda it: it.seconds), 1) - 1
        ]


def journal_of(replay: Replay, progress: Progress) -> Journal:
    """What the link would have reported while the recording was made."""
    journal = Journal()

    def hear(_kind: str, **report: Any) -> None:
        journal.add(Report.model_validate(report))

    watch = Watch(replay.performer, hear, gathers_frames=False)
    for done, _seconds in enumerate(replay.ticks()):
        progress(done, replay.tick_count)
    watch.hold()
    return journal
