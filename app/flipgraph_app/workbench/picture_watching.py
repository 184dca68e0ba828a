"""Shows a loose picture anew when the artist saves it."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from flipgraph.model import Document
from flipgraph.storage.files import Stamp, stamp_of
from flipgraph.storage.pictures import loose_pictures, read_picture
from flipgraph_app.workbench.path_watcher import PathWatcher
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.state.jobs import is_occupied

_QUIET_MS = 300


class PictureWatcher(QObject):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._editor = editor
        self._stamps: dict[Path, Stamp | None] = {}
        self._timer = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._timer.timeout.connect(self._look)
        self._paths = PathWatcher(self)
        self._paths.stirred.connect(self._look_soon)
        editor.changed.connect(self._follow_document)
        editor.opened.connect(self._start_over)
        editor.closed.connect(self._stop)

    def _look_soon(self) -> None:
        self._timer.start()

    def _stop(self) -> None:
        self._timer.timeout.disconnect()

    def _start_over(self) -> None:
        self._stamps = {}
        self._look_soon()

    def _follow_document(self, before: Document, after: Document) -> None:
        if (
            before.path != after.path
            or before.clips is not after.clips
            or before.graph.sources is not after.graph.sources
        ):
            self._look_soon()

    def _look(self) -> None:
        editor = self._editor
        if is_occupied(editor.window):
            self._look_soon()
            return
        paths = list(loose_pictures(editor.document))
        self._paths.watch_only(paths)
        old, self._stamps = self._stamps, {path: stamp_of(path) for path in paths}
        touched = [path for path in paths if old.get(path, ()) != self._stamps[path]]
        before = editor.document
        editor.history.repaint({path: read_picture(path) for path in touched})
        if editor.document is not before:
            editor.reread.emit()
