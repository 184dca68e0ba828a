"""All previews of a window, on one timer and the runtime's evaluator."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from flipgraph.edits.parameters import default_of
from flipgraph.model import Document, Node, Parameter
from flipgraph.model.parameters import Value
from flipgraph.model.subjects import subject_of
from flipgraph.preview.cast import Cast, layer_playing
from flipgraph.preview.live import LivePreview
from flipgraph.preview.opening import node_preview, playable_preview
from flipgraph.preview.preview import Preview
from flipgraph.preview.reported import ReportedCast
from flipgraph.problems import Kind, Subject
from flipgraph.runtime.behaviors import ParameterType
from flipgraph.runtime.results import Unplayable
from flipgraph.validation.structure import structure_of
from flipgraph_app.workbench.state.card_loops import CardLoops
from flipgraph_app.workbench.state.layer_view import LayerView
from flipgraph_app.workbench.state.preferences import NodePolicy, Workspace
from flipgraph_app.workbench.state.previewed import subject_to_preview
from flipgraph_app.workbench.state.selection import Selection, record_of, renamed, unnamed
from flipgraph_app.workbench.state.tabs import Tabs
from flipgraph_app.workbench.state.tryout import follow_renames, tried_value
from flipgraph_app.workbench.widgets.signals import PAYLOAD

_TICK_MS = 16
BLANK = -1
"""The frame index of a node that has cleared or hidden its picture."""


class Remote(Protocol):
    """What takes the transport's orders while a game or a replay is shown."""

    @property
    def is_playing(self) -> bool: ...
    @property
    def can_be_steered(self) -> bool: ...
    @property
    def given_values(self) -> Mapping[str, Value]: ...

    def toggle(self) -> None: ...
    def step(self, frames: int) -> None: ...
    def steer(self, parameter_id: str, value: Value | None) -> None: ...


class Playback(QObject):
    """The main preview follows the transport. Other nodes loop as the node policy says."""

    changed = Signal()
    """The main preview is another one, or has started or stopped."""
    advanced = Signal()
    """Time has passed, or a parameter has another value."""
    flow_started = Signal()
    document_followed = Signal()
    """Previews, values and keys have caught up with an edit of more than the nodes' places."""
    nodes_changed = Signal(PAYLOAD)
    """By node id, each new frame index; None where the node has come to rest."""
    extra_previews_advanced = Signal()
    fired = Signal(PAYLOAD)
    refused = Signal(str)

    def __init__(
        self,
        parent: QObject,
        tabs: Tabs,
        selection: Selection,
        layer_view: LayerView,
        workspace: Workspace,
    ) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.subject: Subject | None = None
        """The clip, node or flow of the main preview."""
        self.cast: Cast | ReportedCast | None = None
        """The main preview, with the character's other layers."""
        self.remote: Remote | None = None
        """Until any preview of our own takes its place."""
        self.obstacle = ""
        """Why the subject has no preview."""
        self.is_playing = False
        self.is_engaged = False
        """Playing, paused or stepped: anything but stopped."""
        self.node_frames: dict[str, int] = {}
        self._tabs, self._selection, self._layer_view = tabs, selection, layer_view
        self._is_automatic = False
        self._followed: Subject | None = None
        self._visible: set[str] = set()
        self._loops = CardLoops()
        self._extra_previews: list[Preview] = []
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        selection.changed.connect(self._follow_selection)

    @property
    def preview(self) -> Preview | None:
        return self.cast.preview if self.cast else None

    @property
    def _own_cast(self) -> Cast | None:
        return self.cast if isinstance(self.cast, Cast) else None

    @property
    def is_ticking(self) -> bool:
        return self._timer.isActive()

    @property
    def runs_flow(self) -> bool:
        is_flow = self.subject is not None and self.subject.kind is Kind.FLOW
        return is_flow and self.is_engaged and not (self.preview and self.preview.is_finished)

    @property
    def active_node_id(self) -> str | None:
        """The node that the running flow is at."""
        return self.preview.node_id if self.preview and self.runs_flow else None

    @property
    def awaits_release(self) -> bool:
        return self.is_engaged and self._own_cast is not None and self._own_cast.awaits_release

    @property
    def is_live(self) -> bool:
        return isinstance(self.preview, LivePreview)

    def value_of(self, parameter: Parameter) -> Value:
        """That of the main preview, which Set nodes change; else what one would start with."""
        if self.remote and parameter.id in self.remote.given_values:
            return self.remote.given_values[parameter.id]
        value = self.preview.get(parameter.id) if self.preview and self.is_engaged else None
        return self.starting_value_of(parameter) if value is None else value

    def starting_value_of(self, parameter: Parameter) -> Value:
        value = tried_value(self.workspace, parameter)
        return default_of(parameter) if value is None else value

    def steer(self, parameter_id: str, value: Value | None) -> None:
        """Give every preview the value. None fires a trigger, and starts what stands stopped."""
        if self.remote:
            self.remote.steer(parameter_id, value)
            return
        if value is not None:
            self.workspace.values[parameter_id] = value
        elif not self.is_engaged or (self._own_cast and self._own_cast.is_finished):
            self.restart()
        self._hand_over(parameter_id, value)
        self._show_new_values()

    def reset_values(self) -> None:
        self.workspace.values.clear()
        for parameter in self._tabs.document.graph.parameters:
            if parameter.type is not ParameterType.TRIGGER:
                self._hand_over(parameter.id, default_of(parameter))
        self._show_new_values()

    def show_remote(self, remote: Remote, cast: ReportedCast) -> None:
        """Again for each report."""
        played = self._tabs.document.playable(cast.preview.state.playable_id)
        shown = (remote, cast, unnamed(subject_of(played)) if played else None)
        if shown == (self.remote, self.cast, self.subject) and remote.is_playing == self.is_playing:
            self._publish_node_frames()
            self.advanced.emit()
        else:
            self.remote, self.cast, self.subject = shown
            self.obstacle = ""
            self._set_state(is_playing=remote.is_playing)

    def toggle(self) -> None:
        if self.remote:
            self.remote.toggle()
        elif self.is_playing:
            self._set_state(is_playing=False)
        elif self.preview and not self.preview.is_finished:
            self._start(afresh=not self.is_engaged)
        else:
            self.restart()

    def pause(self) -> None:
        if self.is_playing:
            self.toggle()

    def toggle_flow(self, flow_id: str) -> None:
        subject = Subject(Kind.FLOW, flow_id)
        if subject != self.subject or self.remote:
            self._load(subject)
            self._take_layer()
            self.is_engaged = False
        self.toggle()

    def restart(self) -> None:
        self._load(self.subject)
        if self.obstacle:
            self.refused.emit(self.obstacle)
        self._start(afresh=True)

    def stop(self) -> None:
        before = self.subject
        self._load(self._subject_for_selection())
        if self.subject != before:
            self._take_layer()
        self._set_state(is_playing=False, is_engaged=False)

    def stop_by_hand(self) -> None:
        """After a flow, the selected node plays again as the policy says."""
        if self.subject and self.subject.kind is Kind.FLOW:
            self.resume_policy()
        else:
            self.stop()

    def resume_policy(self) -> None:
        """Show what the selection and the node policy ask for."""
        subject = self._subject_for_selection()
        is_selected = subject is not None and subject == self._selection.primary
        starts = is_selected and self.workspace.policy is not NodePolicy.STATIC
        kind = subject and subject.kind
        self._load(subject, is_automatic=starts and kind is Kind.NODE)
        self._take_layer()
        starts = starts and kind is not Kind.FLOW
        self._set_state(is_playing=starts, is_engaged=starts)

    def step(self, frames: int) -> None:
        if self.remote:
            self.remote.step(frames)
        elif cast := self._own_cast:
            cast.step(frames)
            self._set_state(is_playing=False)

    def seek(self, milliseconds: float) -> None:
        if cast := self._own_cast:
            cast.seek(milliseconds)
            self._set_state(is_playing=False)

    def release(self) -> None:
        if cast := self._own_cast:
            cast.release()

    def set_policy(self, policy: NodePolicy) -> None:
        self.workspace.policy = policy
        if not self.runs_flow:
            self.resume_policy()

    def set_repeats(self, repeats: bool) -> None:
        self.workspace.repeats = repeats
        self._reload()

    def set_visible_nodes(self, node_ids: Iterable[str]) -> None:
        self._visible = set(node_ids)
        if self.workspace.policy is NodePolicy.VISIBLE:
            self._choose_loops()

    def set_extra_previews(self, previews: list[Preview]) -> None:
        """Previews of other documents, which only need the timer."""
        self._extra_previews = previews
        self._choose_loops()

    def follow_document(self, before: Document, after: Document) -> None:
        if structure_of(before) == structure_of(after):
            return
        self._loops = CardLoops()
        follow_renames(self.workspace, before, after)
        self.subject = self.subject and renamed(self.subject, before, after)
        is_kept = record_of(after, self.subject) and (self.is_engaged or self._selection.primary)
        if is_kept or self.remote:
            self._reload()
        else:
            self.stop()
        self.document_followed.emit()

    def close(self) -> None:
        self._timer.timeout.disconnect()

    def advance(self, milliseconds: float) -> None:
        milliseconds *= self.workspace.speed
        self._loops.advance(milliseconds)
        for preview in self._extra_previews:
            preview.advance(milliseconds)
        if self._extra_previews:
            self.extra_previews_advanced.emit()
        if (cast := self._own_cast) and self.is_playing:
            was_finished = cast.preview.is_finished
            for event in cast.advance(milliseconds):
                self.fired.emit(event)
            if cast.is_finished or cast.preview.is_finished != was_finished:
                self._set_state(is_playing=not cast.is_finished)
            self.advanced.emit()
        self._publish_node_frames()

    def _start(self, *, afresh: bool) -> None:
        if afresh and self.subject and self.subject.kind is Kind.FLOW:
            self.flow_started.emit()
        self._set_state(is_playing=True)

    def _hand_over(self, parameter_id: str, value: Value | None) -> None:
        if value is not None:
            self._loops.set(parameter_id, value)
        if self.remote:
            self.remote.steer(parameter_id, value)
            return
        for preview in filter(None, (self.preview, *self._extra_previews)):
            if value is not None and preview.accepts(parameter_id, value):
                preview.set(parameter_id, value)
            elif value is None and preview.get(parameter_id) is not None:
                preview.trigger(parameter_id)

    def _show_new_values(self) -> None:
        """What stands stopped shows the frame that it would now start with."""
        if (self.is_live or (self._own_cast and self._own_cast.has_layers)) and not self.is_engaged:
            self.stop()
        else:
            self.advanced.emit()

    def _tick(self) -> None:
        elapsed = self._clock.nsecsElapsed()
        self._clock.start()
        self.advance(elapsed / 1e6)

    def _subject_for_selection(self) -> Subject | None:
        return subject_to_preview(self._tabs.document, self._selection, self.subject)

    def _take_layer(self) -> None:
        own = self.cast.layer_id if self.cast else None
        self._layer_view.take(self._selection.only(Kind.LAYER) or own or None)

    def _play_for_layer(self, subject: Subject | None) -> None:
        self._load(subject)
        starts = self.workspace.policy is not NodePolicy.STATIC
        self._set_state(is_playing=starts, is_engaged=starts)
        if subject and subject.kind is Kind.FLOW:
            self._selection.set_flow(subject.id)

    def _follow_selection(self) -> None:
        """A running flow plays on while its nodes are picked and changed."""
        primary, subject = self._selection.primary, self._subject_for_selection()
        is_new = primary != self._followed or (subject != self.subject and not self.is_engaged)
        self._followed = primary
        if self.remote:
            if is_new and primary and primary.kind in (Kind.CLIP, Kind.CLIP_SET, Kind.FLOW):
                self.resume_policy()
            elif primary and primary.kind is Kind.LAYER:
                self._layer_view.take(primary.id)
            return
        if self.runs_flow and not record_of(self._tabs.document, self.subject):
            return  # it was renamed or removed, which `follow_document` is about to see
        if primary and primary.kind is Kind.LAYER and is_new:
            if subject != self.subject:
                self._play_for_layer(subject)
            return
        if self.runs_flow:
            is_other_flow = self.subject != Subject(Kind.FLOW, self._selection.flow_id or "")
            is_new = is_other_flow or (is_new and bool(self._selection.clip_ids()))
        if is_new:
            self.resume_policy()

    def _load(self, subject: Subject | None, *, is_automatic: bool = False) -> None:
        self.subject, self._is_automatic = subject, is_automatic
        self.cast, self.remote, self.obstacle = None, None, ""
        self.is_playing = False
        if subject is None:
            return
        document, starts_over = self._tabs.document, is_automatic or self.workspace.repeats
        values, record = self.workspace.values, record_of(document, subject)
        try:
            if isinstance(record, Node):
                preview = node_preview(document, record, starts_over=starts_over, values=values)
            else:
                preview = playable_preview(
                    document, subject.id, starts_over=starts_over, values=values
                )
            self.cast = Cast(document, preview, layer_playing(document, record))
        except Unplayable as reason:
            self.obstacle = str(reason)

    def _reload(self) -> None:
        """The same subject at the same time, as the document now has it."""
        if self.remote:
            return
        old, was_playing = self._own_cast, self.is_playing
        self._load(self.subject, is_automatic=self._is_automatic)
        if old and self._own_cast:
            self._own_cast.carry_on_from(old)
        is_playing = was_playing or (old is None and self._is_automatic)
        self._set_state(is_playing=is_playing, is_engaged=self.is_engaged or is_playing)

    def _set_state(self, *, is_playing: bool, is_engaged: bool = True) -> None:
        self.is_playing = is_playing and self.preview is not None
        self.is_engaged = is_engaged and self.preview is not None
        self._choose_loops()
        self.changed.emit()
        self.advanced.emit()

    def _choose_loops(self) -> None:
        wanted: set[str] = set()
        if self.workspace.policy is NodePolicy.VISIBLE and not self.runs_flow:
            wanted = self._visible
        elif self.workspace.policy is NodePolicy.SELECTED and not self.runs_flow:
            primary = self._selection.primary
            if primary and primary.kind is Kind.NODE and primary != self.subject:
                wanted = {primary.id}
        self._loops.keep(self._tabs.document, wanted, self.workspace.values)
        if not ((self.is_playing and not self.remote) or self._loops or self._extra_previews):
            self._timer.stop()
        elif not self._timer.isActive():
            self._clock.start()
            self._timer.start()
        self._publish_node_frames()

    def _publish_node_frames(self) -> None:
        frames = self._loops.frames
        main, is_flow = self.preview, self.subject and self.subject.kind is Kind.FLOW
        if main and main.node_id and self.is_engaged and not (is_flow and main.node_id in frames):
            frames[main.node_id] = BLANK if main.is_blank else main.frame_index
        old, self.node_frames = self.node_frames, frames
        if frames != old:
            rested = dict.fromkeys(old.keys() - frames.keys())
            self.nodes_changed.emit(rested | dict(frames.items() - old.items()))
