"""An open document, its files and the one undo stack through which it changes."""

from collections.abc import Collection, Mapping
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from flipgraph.edits.graph import rename_graph
from flipgraph.edits.locations import moved_to, without_slicing
from flipgraph.edits.shared_files import (
    differing_files,
    replayed,
    shared_files,
    with_files_of,
    without_files,
)
from flipgraph.model import Document
from flipgraph.storage.documents import Store
from flipgraph.storage.folders import vanished_folder
from flipgraph.storage.pictures import Picture, with_pictures
from flipgraph_app.workbench.state.sharing import Sharing
from flipgraph_app.workbench.state.snapshots import Snapshot, Snapshots


class History(QObject):
    changed = Signal(Document, Document)
    """The document before and after."""
    withheld = Signal(list)
    """The stored paths of files that an undo or a redo left as another tab has them."""

    def __init__(
        self, document: Document | None = None, store: Store | None = None, *, is_saved: bool = True
    ) -> None:
        super().__init__()
        self.stack = QUndoStack(self)
        self.store = store or Store()
        self.document = document or Document.new(Path("untitled.flipgraph"))
        self.has_graph = document is not None
        self.snapshots = Snapshots()
        self._borrowing_ids: set[str] = set()
        self._copy_id = ""
        self._renames: dict[Path, tuple[Path, Path]] = {}
        """For each path whose folder went away: the graph's next path, and that folder."""
        self._pictures: dict[Path, Picture] = {}
        self.sharing = Sharing(self)
        self.stack.indexChanged.connect(self._settle)
        if not is_saved:
            self.stack.resetClean()
        self.show(self.document)

    @property
    def is_dirty(self) -> bool:
        return not self.stack.isClean() or bool(self.sharing.unsaved)

    def push(self, name: str, after: Document, gesture: object = None) -> None:
        """Successive edits of one `gesture` make one step."""
        if after is not self.document:
            before, after = self.sharing.prepared(after)
            if before is not self.document:
                self.hold(before)
            self.stack.push(_Step(self, name, after, gesture))

    def hold(self, document: Document) -> None:
        """It is the present one with further files, which the next step changes."""
        before = self.document
        self.show(self.sharing.caught_up(document))
        self.sharing.read_like_others(before)

    def save(self, *, overwrite: bool = False) -> None:
        self.store.save(without_files(self.document, self.sharing.borrowed), overwrite=overwrite)
        self._note_saved()

    def save_as(self, path: Path, borrowing_ids: Collection[str], graph_id: str = "") -> None:
        """Those sources leave the slicing to the original, and the copy has that id, whatever
        is undone later."""
        old_path = self.document.path
        carried = vanished_folder(old_path)
        copy = without_slicing(moved_to(self.document, path, carried), borrowing_ids)
        copy = _with_id(copy, graph_id)
        self.store.save_as(without_files(copy, self.sharing.borrowed))
        if carried:
            self._renames[old_path] = (copy.path, carried)
        self._copy_id = graph_id
        self._borrowing_ids.update(borrowing_ids)
        self.show(copy)
        self._note_saved()

    def _note_saved(self) -> None:
        self.store.track(self.document)
        self.sharing.note_saved()
        self.stack.setClean()

    def _settle(self) -> None:
        self.sharing.settle()

    def receive(self, other: "History", paths: Collection[Path]) -> None:
        """Take these shared files as another tab has them. It is no step, and undo keeps them."""
        if not paths:
            return
        document = with_files_of(self.document, other.document, paths)
        taken = {*paths, *map(document.resolve, differing_files(self.document, document))}
        self.store.read_like(other.store, other.document, taken & shared_files(document).keys())
        if document is not self.document:
            self._pictures = {path: it for path, it in self._pictures.items() if path not in taken}
            self.show(document)

    def repaint(self, pictures: Mapping[Path, Picture]) -> None:
        """Loose pictures are not ours to edit, so this is no step, and undo keeps them."""
        self._pictures.update(pictures)
        if (repainted := with_pictures(self.document, pictures)) is not self.document:
            self.show(repainted)

    def show(self, document: Document) -> None:
        before, self.document = self.document, document
        self.store.track(document)
        self.snapshots.follow(document)
        self.changed.emit(before, document)

    def restore(self, start: Snapshot, end: Snapshot) -> None:
        """Go from one side of a step to the other."""
        before = self.document
        document, kept = replayed(self._opened(start), self._opened(end), before)
        self.show(self.sharing.caught_up(document))
        self.sharing.hand_on(before)
        if kept:
            self.withheld.emit(kept)

    def _opened(self, snapshot: Snapshot) -> Document:
        """Undo goes back in content, not to where the graph was before a Save As."""
        document = self.snapshots.open(snapshot)
        if document.path != self.document.path:
            for old_path, (path, carried) in self._renames.items():
                if document.path == old_path:
                    document = moved_to(document, path, carried)
            document = without_slicing(moved_to(document, self.document.path), self._borrowing_ids)
            document = _with_id(document, self._copy_id)
        return with_pictures(document, self._pictures)


def _with_id(document: Document, graph_id: str) -> Document:
    """An empty one changes nothing."""
    return rename_graph(document, graph_id) if graph_id.strip() else document


class _Step(QUndoCommand):
    def __init__(self, history: History, name: str, after: Document, gesture: object) -> None:
        super().__init__(" ".join(name.splitlines()))
        self._history = history
        self._before, self._after = map(history.snapshots.take, (history.document, after))
        self._gesture = gesture

    def redo(self) -> None:
        self._history.restore(self._before, self._after)

    def undo(self) -> None:
        self._history.restore(self._after, self._before)

    def id(self) -> int:
        return -1 if self._gesture is None else 0

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Step) or other._gesture != self._gesture:
            return False
        if differing_files(self._after.document, other._before.document):
            return False  # one step around another tab's edit would undo that too
        self._after = other._after
        self.setObsolete(self._after == self._before)
        return True
