"""The stage with its strip, transport, read-outs and view options."""

from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSizePolicy, QVBoxLayout, QWidget

from flipgraph.i18n import N_, _
from flipgraph.model import Clip, ClipSet, Document, Flow, Node
from flipgraph.runtime.results import FrameEvent
from flipgraph_app.workbench.preview.lane_painting import event_text
from flipgraph_app.workbench.preview.readouts import frame_text, time_text
from flipgraph_app.workbench.preview.run_strip import RunStrip
from flipgraph_app.workbench.preview.strip import FrameStrip
from flipgraph_app.workbench.preview.tools.tool_stage import ToolStage
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.state.pixmaps import has_same_art
from flipgraph_app.workbench.state.preferences import Backdrop, Zoom
from flipgraph_app.workbench.state.selection import record_of
from flipgraph_app.workbench.widgets.fields import (
    NumberField,
    action_button,
    add_switch,
    icon_button,
    in_a_row,
    menu_button,
)
from flipgraph_app.workbench.widgets.text import Readout, tooltip
from flipgraph_app.workbench.widgets.theme import icon

_ZOOMS = {
    Zoom.WHOLE: N_("Largest Whole Multiple"),
    Zoom.FIT: N_("Fit"),
    Zoom.ACTUAL: N_("Actual Pixels"),
    Zoom.MANUAL: N_("Manual (Mouse Wheel)"),
}
_BACKDROPS = {
    Backdrop.CHECKERBOARD: N_("Checkerboard"),
    Backdrop.DARK: N_("Dark Background"),
    Backdrop.LIGHT: N_("Light Background"),
}
_EVENT_SHOWN_MS = 1200


class PreviewPanel(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor, playback = editor, editor.playback
        self.stage = ToolStage(editor)
        self.strip, self.run_strip = FrameStrip(editor), RunStrip(editor)
        self.run_strip.hide()
        self.frame_readout, self.time_readout = Readout(), Readout(at_right=True)
        self.play = icon_button("play", _("Play or Pause"), playback.toggle)
        self.speed = NumberField(0.05, 8, 0.25, 2, "×")
        self.speed.setToolTip(tooltip(_("Preview speed. The game does not see it.")))
        self.speed.edited.connect(lambda speed: self._set("speed", speed))
        self._event_timer = QTimer(self, singleShot=True, interval=_EVENT_SHOWN_MS)
        self._event_timer.timeout.connect(self._show_time)
        self._picture = self._stage_with_buttons()
        self._lay_out()
        self.stage.zoomed.connect(self._zoom_by_hand)
        playback.changed.connect(self._show_subject)
        playback.advanced.connect(self._show_time)
        editor.layer_view.changed.connect(self._show_time)
        editor.restyled.connect(self.stage.update)
        for signal in (editor.opened, editor.restyled, editor.stage_view.changed):
            signal.connect(self._fold)
        playback.fired.connect(self._show_event)
        editor.changed.connect(self._follow_art)
        editor.opened.connect(lambda: self.speed.show_value(editor.workspace.speed))

    def _lay_out(self) -> None:
        back, ahead, restart, stop, release = (
            action_button(self._editor.actions[name])
            for name in ("previous_frame", "next_frame", "restart", "stop", "release")
        )
        self.options = menu_button(
            "tune-variant", _("Zoom, Background and Onion Skin"), self._fill_options
        )
        transport = (
            restart,
            back,
            self.play,
            ahead,
            stop,
            release,
            None,
            self.speed,
            self.options,
            action_button(self._editor.actions["fold_stage"]),
        )
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 8, 8, 6)
        layout.setSpacing(4)
        layout.addWidget(self._picture, 1)
        for tool in self.stage.tools.values():
            layout.addWidget(tool)
        layout.addWidget(self.strip)
        layout.addWidget(self.run_strip)
        layout.addWidget(in_a_row(self.frame_readout, self.time_readout))
        layout.addWidget(in_a_row(*transport, spacing=1))

    def _stage_with_buttons(self) -> QWidget:
        buttons, row = QVBoxLayout(), QHBoxLayout(picture := QWidget())
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(4)
        buttons.setSpacing(1)
        for name in ("enlarge_stage", "layer_tool", "pivot_tool", "box_tool", "point_tool"):
            buttons.addWidget(action_button(self._editor.actions[name]))
        buttons.addStretch()
        row.addWidget(self.stage, 1)
        row.addLayout(buttons)
        return picture

    def _fold(self) -> None:
        is_folded, policy = self._editor.is_stage_folded, QSizePolicy.Policy
        self.setSizePolicy(policy.Preferred, policy.Fixed if is_folded else policy.Preferred)
        if is_folded and self.stage.hasFocus():
            self.setFocus()  # or a button would get it, and Space with it
        self._picture.setVisible(not is_folded)

    def _fill_options(self, menu: QMenu) -> None:
        workspace = self._editor.workspace
        groups: dict[str, dict[Any, str]] = {"zoom": _ZOOMS, "backdrop": _BACKDROPS}
        for name, captions in groups.items():
            for value, caption in captions.items():
                is_on = getattr(workspace, name) is value
                add_switch(menu, _(caption), is_on, partial(self._set, name, value))
            menu.addSeparator()
        onion, repeats = workspace.has_onion_skin, workspace.repeats
        toggle_onion = partial(self._set, "has_onion_skin", not onion)
        toggle_repeats = partial(self._editor.playback.set_repeats, not repeats)
        add_switch(menu, _("Onion Skin and Pivot"), onion, toggle_onion)
        toggle_marks = partial(self._set, "shows_marks", not workspace.shows_marks)
        add_switch(menu, _("Boxes and Points"), workspace.shows_marks, toggle_marks)
        add_switch(menu, _("Start Over at the End"), repeats, toggle_repeats)

    def _set(self, name: str, value: object) -> None:
        setattr(self._editor.workspace, name, value)
        self._editor.restyled.emit()

    def _zoom_by_hand(self, scale: float) -> None:
        self._editor.workspace.manual_zoom = scale
        self._set("zoom", Zoom.MANUAL)

    def _follow_art(self, before: Document, after: Document) -> None:
        if not has_same_art(before, after):
            self.strip.redraw()
            self.run_strip.redraw()
            self._show_subject()

    def _show_subject(self) -> None:
        playback = self._editor.playback
        self.stage.show_cast()
        self.strip.setVisible(not (playback.is_live or playback.remote))
        self.run_strip.setVisible(playback.is_live)
        self.play.setIcon(icon("pause" if playback.is_playing else "play"))
        self.play.setEnabled(playback.preview is not None)
        self._show_time()

    def _show_time(self) -> None:
        preview = self._editor.playback.preview
        self.stage.follow()
        self.frame_readout.show_text(frame_text(preview) if preview else "")
        self.time_readout.show_text(time_text(preview) if preview else "")
        if not self._event_timer.isActive():
            self._show_caption(self._caption())

    def _caption(self) -> str:
        layer_id, piece = self._editor.layer_view.in_hand, self.stage.piece_in_hand
        if layer_id is None or self._editor.playback.cast is None:
            return self._subject_caption()
        is_drawn = piece is not None and piece.is_drawn
        text = _("{subject} · {layer}") if is_drawn else _("{subject} · {layer} (not drawn)")
        return text.format(subject=self._subject_caption(), layer=layer_id)

    def _subject_caption(self) -> str:
        playback = self._editor.playback
        if playback.remote:
            view = self._editor.game_view
            text = _("In the game: {name}") if view.is_present else _("Replay: {name}")
            played = playback.subject.id if playback.subject else ""
            return " · ".join(filter(None, [text.format(name=view.name), played]))
        match record_of(self._editor.document, playback.subject):
            case ClipSet() as clip_set:
                return _("Clip set “{name}”").format(name=clip_set.id)
            case Clip() as clip:
                return _("Clip “{name}”").format(name=clip.id)
            case Node() as node:
                return _("Node “{name}”").format(name=node.label)
            case Flow() as flow:
                caption = _("Flow “{name}”").format(name=flow.id)
                jumped_to = playback.preview and playback.preview.jumped_to_id
                return f"{caption} → {jumped_to}" if jumped_to else caption
        return ""

    def _show_caption(self, caption: str) -> None:
        if caption != self.stage.caption:
            self.stage.caption = caption
            self.stage.update()

    def _show_event(self, event: FrameEvent) -> None:
        self._show_caption(_("Event: {event}").format(event=event_text(event)))
        self._event_timer.start()
