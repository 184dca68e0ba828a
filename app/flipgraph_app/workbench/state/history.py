"""The open document, its files and the one undo stack through which it changes."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from flipgraph.edits.locations import moved_to
from flipgraph.model import Document
from flipgraph.storage.documents import Store


class History(QObject):
    changed = Signal(Document, Document)
    """The document before and after."""

    def __init__(self) -> None:
        super().__init__()
        self.stack = QUndoStack(self)
        self.store = Store()
        self.document = Document.new(Path("untitled.flipgraph"))
        self.has_graph = False

    @property
    def is_dirty(self) -> bool:
        return not self.stack.isClean()

    def start(self, document: Document | None, store: Store, *, is_saved: bool) -> None:
        """Begin anew with another graph, or with none."""
        self.stack.clear()
        self.store = store
        self.has_graph = document is not None
        if not is_saved:
            self.stack.resetClean()
        self.show(document or Document.new(Path("untitled.flipgraph")))

    def push(self, name: str, after: Document, gesture: object = None) -> None:
        """Successive edits of one `gesture` make one step."""
        if after is not self.document:
            self.stack.push(_Step(self, name, after, gesture))

    def save_elsewhere(self, copy: Document, step_name: str) -> None:
        """Save As. What the copy has changed besides its place is the step `step_name`."""
        self.store.save_as(copy)
        self.show(moved_to(self.document, copy.path) if step_name else copy)
        self.push(step_name, copy)

    def show(self, document: Document) -> None:
        before, self.document = self.document, document
        self.store.track(document)
        self.changed.emit(before, document)

    def restore(self, snapshot: Document) -> None:
        """Undo goes back in content, not to where the graph was before a Save As."""
        path = self.document.path
        self.show(snapshot if snapshot.path == path else moved_to(snapshot, path))


class _Step(QUndoCommand):
    def __init__(self, history: History, name: str, after: Document, gesture: object) -> None:
        super().__init__(" ".join(name.splitlines()))
        self._history = history
        self._before, self._after = history.document, after
        self._gesture = gesture

    def redo(self) -> None:
        self._history.restore(self._after)

    def undo(self) -> None:
        self._history.restore(self._before)

    def id(self) -> int:
        return -1 if self._gesture is None else 0

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Step) or other._gesture != self._gesture:
            return False
        self._after = other._after
        self.setObsolete(self._after == self._before)
        return True
