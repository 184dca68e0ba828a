"""Words for what has changed between two reports, and why."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from flipgraph.compile.parameters import as_number, spelled
from flipgraph.i18n import N_, _
from flipgraph.model import ClipNode, Document, Edge, Test
from flipgraph.model.edges import Chance, LoopBack
from flipgraph.model.parameters import Value
from flipgraph.model.shown import shown_clip
from flipgraph.model.subjects import edge_subject, subject_of
from flipgraph.preview.reports import LayerReport, Report
from flipgraph.runtime.clips import EPSILON_MS
from flipgraph.runtime.evaluator import Step
from flipgraph.runtime.parameters import COMPARISONS
from flipgraph.runtime.saved_state import SavedState
from flipgraph.runtime.tap import Call, given_value
from flipgraph_app.workbench.widgets.conditions import words_for_exit

_CALLS = {
    "play": N_("the game played “{id}”"),
    "queue": N_("the game queued “{id}”"),
    "stop": N_("the game stopped it"),
    "disable": N_("the game disabled it"),
    "skip": N_("the game skipped"),
    "restore": N_("the game restored a saved state"),
    "reload": N_("the graph was reloaded"),
}
_MOST_REASONS = 3


class Change(NamedTuple):
    layer_id: str
    text: str
    is_event: bool = False


def changes_between(document: Document, before: Report | None, after: Report) -> Iterator[Change]:
    for layer in after.layers:
        earlier = before.layer(layer.id) if before else None
        if before is None or earlier is None:
            text = _("At {place}").format(place=_place(document, layer.state))
        else:
            text = _move(document, earlier.state, layer, after.call, after.clock - before.clock)
        if text:
            yield Change(layer.id, text)
        for name in layer.ids_of("event"):
            yield Change(layer.id, _("Event “{name}”").format(name=name), is_event=True)


def words_for_step(document: Document, step: Step) -> str:
    if step.kind == "event":
        return _("Event “{name}”").format(name=step.id)
    if node := document.node(step.id):
        return str(subject_of(node))
    edge = document.edge(step.id)
    return str(edge_subject(document, edge)) if edge else _("one that is not in this graph")


def _move(
    document: Document, was: SavedState, layer: LayerReport, call: Call | None, seconds: float
) -> str:
    state = layer.state
    wires = list(filter(None, map(document.edge, layer.ids_of("wire"))))
    reasons = _reasons(document, was, state, wires)
    is_elsewhere = (was.playable_id, was.node_id) != (state.playable_id, state.node_id)
    if call and call.goes_on and state.playable_id == was.playable_id:
        call = None  # a game makes that call on every tick, and it has started nothing
    if call and call.call in _CALLS and (is_elsewhere or layer.ids_of("node")):
        cause = _(_CALLS[call.call]).format(id=call.id)
    elif reasons.new and (is_elsewhere or wires):
        has_ended = reasons.may_be_late and _runs_out(document, was, seconds)
        cause = _listed([_("it ended"), *reasons.new] if has_ended else reasons.new)
    elif is_elsewhere:
        plain = _plain_causes(document, was, state, wires)
        cause = _listed([*plain, *reasons.standing]) or _("it ended")
    elif was.state != state.state:
        return _("The game paused it") if state.state == "paused" else _("The game resumed it")
    else:
        return ""
    return _("{start} to {end}: {cause}").format(
        start=_place(document, was), end=_place(document, state), cause=cause
    )


def _runs_out(document: Document, was: SavedState, seconds: float) -> bool:
    """The clip or the Wait reaches its end within that time."""
    if (node := document.node(was.node_id)) is None:
        return False
    length_ms, speed = was.drawn, was.speed
    if isinstance(node, ClipNode) and (clip := document.clip(was.clip_id)):
        length_ms, speed = shown_clip(document, clip).duration_ms, speed * node.speed_with(clip)
    return was.clip_ms + 1000 * seconds * speed + EPSILON_MS >= length_ms


@dataclass
class _Reasons:
    new: list[str] = field(default_factory=list)
    """Tests whose outcome has changed since the last report."""
    standing: list[str] = field(default_factory=list)
    may_be_late: bool = False
    """One that is new tests a number, of which a game does not tell at once."""


def _reasons(document: Document, was: SavedState, now: SavedState, wires: list[Edge]) -> _Reasons:
    """The tests of the wires that were taken, and the failing ones of the cases that were left."""
    left = (document.edge(case.id) for case in was.cases if case not in now.cases)
    tests = [test for wire in wires for test in wire.tests]
    for case in filter(None, left):
        tests += [it for it in case.tests if it.op and not _holds(document, it, now)]
    reasons = _Reasons()
    for test in tests:
        words = {"name": test.parameter, "value": spelled(_value(document, test.parameter, now))}
        if test.op is None:
            reasons.new.append(_("“{name}” was triggered").format(**words))
        elif _holds(document, test, was) != _holds(document, test, now):
            reasons.new.append(_("“{name}” became {value}").format(**words))
            reasons.may_be_late |= isinstance(_value(document, test.parameter, now), float)
        else:
            reasons.standing.append(_("“{name}” is {value}").format(**words))
    return reasons


def _plain_causes(
    document: Document, was: SavedState, now: SavedState, wires: list[Edge]
) -> Iterator[str]:
    clip, node = document.clip(was.clip_id), document.node(was.node_id)
    was_at_its_end = (
        clip is not None and was.frame_index == len(shown_clip(document, clip).frames) - 1
    )
    was_cut_off = bool(wires) and wires[0].from_node_id == was.node_id and bool(wires[0].tests)
    if (was_at_its_end or (node and not node.played_id)) and not was_cut_off:
        yield _("it ended")
    if now.playable_id and now.playable_id != was.playable_id:
        yield _("“{id}” was queued").format(id=now.playable_id)
    for wire in wires:
        if isinstance(wire.condition, Chance):
            yield _("by chance ({share})").format(share=words_for_exit(document, wire))
        elif isinstance(wire.condition, LoopBack):
            yield words_for_exit(document, wire)


def _place(document: Document, state: SavedState) -> str:
    if state.state == "stopped":
        return _("a stop")
    node = document.node(state.node_id)
    return _("“{name}”").format(name=node.label if node else state.clip_id or state.playable_id)


def _value(document: Document, name: str, state: SavedState) -> Value | None:
    parameter = document.parameter(name)
    if (
        parameter is None
        or (it := next((p for p in state.parameters if p.id == name), None)) is None
    ):
        return None
    return given_value(parameter.type, it.value, it.choice)


def _holds(document: Document, test: Test, state: SavedState) -> bool:
    if (parameter := document.parameter(test.parameter)) is None or test.op is None:
        return False
    value = as_number(parameter, _value(document, test.parameter, state))
    wanted = as_number(parameter, test.value)
    return value is not None and wanted is not None and COMPARISONS[test.op](value, wanted)


def _listed(reasons: list[str]) -> str:
    return _(", ").join(list(dict.fromkeys(reasons))[:_MOST_REASONS])
