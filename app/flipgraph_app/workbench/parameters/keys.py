"""Lets the keys that are bound to parameters steer a running flow, in place of any command."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QWidget

from flipgraph.model import Parameter
from flipgraph.model.parameters import Value
from flipgraph.runtime.behaviors import ParameterType
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.state.preferences import KeyBinding
from flipgraph_app.workbench.state.tryout import bindings_of


class _Hold(NamedTuple):
    binding: KeyBinding
    resting: Value
    """What its parameter was before any key held it."""
    scan_code: int
    """0 where the system gives none."""

    def ends_with(self, release: QKeyEvent) -> bool:
        """The key has another name if Shift has gone down or up meanwhile."""
        return (
            self.binding.key == _name_of(release) or 0 < self.scan_code == release.nativeScanCode()
        )


class BoundKeys(QObject):
    """It filters the window and the focused widget only: the application has far more events."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._editor = editor
        self._holds: list[_Hold] = []
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)
        editor.window.installEventFilter(self)
        editor.leaving.connect(self._let_go)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowDeactivate:  # no release will come
            self._let_go()
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.KeyRelease:
            return not event.isAutoRepeat() and self._let_go(event)
        if not (bound := self._bound_to(event)):
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            for parameter, binding in bound:
                self._press(parameter, binding, event.nativeScanCode())
        return True

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        window = self._editor.window
        if old and old is not window:
            old.removeEventFilter(self)
        if new and new.window() is window:
            new.installEventFilter(self)

    def _bound_to(self, event: QKeyEvent) -> list[tuple[Parameter, KeyBinding]]:
        editor, focused = self._editor, QApplication.focusWidget()
        is_typing = isinstance(focused, QLineEdit | QPlainTextEdit | QAbstractSpinBox)
        is_using_tool = editor.stage_view.tool is not None and not editor.playback.is_playing
        if is_typing or is_using_tool or _is_chord(event) or not editor.playback.runs_flow:
            return []
        return [
            (parameter, binding)
            for parameter in editor.document.graph.parameters
            for binding in bindings_of(editor.workspace, parameter)
            if binding.key == _name_of(event)
        ]

    def _press(self, parameter: Parameter, binding: KeyBinding, scan_code: int) -> None:
        playback = self._editor.playback
        value, present = binding.value, playback.value_of(parameter)
        if binding.is_held:
            earlier = (it.resting for it in self._holds if it.binding.parameter == parameter.id)
            self._holds.append(_Hold(binding, next(earlier, present), scan_code))
        elif parameter.type is ParameterType.BOOL:
            value = not present
        playback.steer(parameter.id, value)

    def _let_go(self, release: QKeyEvent | None = None) -> bool:
        """Of every key, unless one was released. A key that is still down takes over."""
        released = [hold for hold in self._holds if release is None or hold.ends_with(release)]
        self._holds = [hold for hold in self._holds if hold not in released]
        for binding, resting, _scan_code in released:
            held = [it.binding for it in self._holds if it.binding.parameter == binding.parameter]
            self._editor.playback.steer(binding.parameter, held[-1].value if held else resting)
        return bool(released)


def _name_of(event: QKeyEvent) -> str:
    return QKeySequence(event.key()).toString()


def _is_chord(event: QKeyEvent) -> bool:
    """Shift is part of a sign such as "!", or of a digit on a French keyboard."""
    others = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    is_sign = len(name := _name_of(event)) == 1 and not name.isalpha()
    return bool(others & ~Qt.KeyboardModifier.ShiftModifier if is_sign else others)
