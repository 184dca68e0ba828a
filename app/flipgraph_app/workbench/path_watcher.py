"""Says when some files may have changed on disk."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, Signal
from PySide6.QtWidgets import QApplication

from flipgraph.storage.files import stamp_of


class PathWatcher(QObject):
    stirred = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self.stirred)
        self._watcher.directoryChanged.connect(self.stirred)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        # Network drives send no notice, so the user's coming back counts too.
        application.applicationStateChanged.connect(self.stirred)

    def watch_only(self, paths: Iterable[Path]) -> None:
        """And their folders, since a file that is replaced by a rename loses its watch."""
        with_folders = {each for path in paths for each in (path, path.parent)}
        wanted = {str(path) for path in with_folders if stamp_of(path)}
        watched = {*self._watcher.files(), *self._watcher.directories()}
        if unwanted := watched - wanted:
            self._watcher.removePaths(list(unwanted))
        if fresh := wanted - watched:
            self._watcher.addPaths(list(fresh))
