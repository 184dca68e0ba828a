"""Notices when a source or one of the graph's own files changes on disk."""

from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Qt, QTimer

from flipgraph.i18n import _
from flipgraph.model import Document
from flipgraph.storage.files import Stamp, stamp_of
from flipgraph.storage.parts import owners_of
from flipgraph_app.operations.art_saves import ArtSaves
from flipgraph_app.workbench.automatic_refresh import AutomaticRefresh, follows_art
from flipgraph_app.workbench.commands import files
from flipgraph_app.workbench.dialogs.prompts import ask
from flipgraph_app.workbench.hidden_refresh import refresh_hidden
from flipgraph_app.workbench.path_watcher import PathWatcher
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.state.history import History
from flipgraph_app.workbench.state.jobs import is_occupied
from flipgraph_app.workbench.widgets.captions import some_of
from flipgraph_importers.formats import art_files

# Long enough for a file to be written, or for git to finish a checkout.
QUIET_MS = 400


@dataclass
class _Art:
    """The files that a graph's sources are read from, as they were last seen."""

    stamps: dict[Path, Stamp | None] = field(default_factory=dict)

    def take_in(self, document: Document) -> dict[str, list[Path]]:
        """Gives the files by source id. One that is new to it counts as unchanged."""
        art = {it.id: art_files(document, it) for it in reversed(document.graph.sources)}
        paths, known = chain.from_iterable(art.values()), self.stamps
        self.stamps = {path: known[path] if path in known else stamp_of(path) for path in paths}
        return art

    def changes(self, document: Document) -> dict[str, dict[Path, bool]]:
        """By source id: each of its files, and whether it has changed since the last call."""
        art = self.take_in(document)
        old, new = self.stamps, {path: stamp_of(path) for path in self.stamps}
        self.stamps = new
        return {key: {it: old[it] != new[it] for it in paths} for key, paths in art.items()}


@dataclass
class _Seen:
    automatic: AutomaticRefresh
    art: _Art = field(default_factory=_Art)


@dataclass
class _SeenHidden:
    """Its own stamps, so that the tab still finds as new whatever was not refreshed meanwhile."""

    saves: ArtSaves
    art: _Art


class Watcher(QObject):
    """A tab that is out of view only follows its art, and catches up as it comes into view."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._editor = editor
        self._seen: WeakKeyDictionary[History, _Seen] = WeakKeyDictionary()
        self._hidden: WeakKeyDictionary[History, _SeenHidden] = WeakKeyDictionary()
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._look)
        self._paths = PathWatcher(self)
        self._paths.stirred.connect(self._look_soon)
        editor.changed.connect(self._follow_document)
        editor.opened.connect(self._catch_up)
        editor.saved.connect(self._follow_files)
        editor.closed.connect(self._stop)

    @property
    def _tab(self) -> _Seen:
        return self._seen.setdefault(self._editor.history, _Seen(AutomaticRefresh(self._editor)))

    def _catch_up(self) -> None:
        self._hidden.pop(self._editor.history, None)
        if self._editor.history in self._seen:
            self._timer.start(0)
        self._follow_files()

    def _look_soon(self) -> None:
        self._timer.start(QUIET_MS)

    def _stop(self) -> None:
        self._timer.timeout.disconnect()

    def _follow_document(self, before: Document, after: Document) -> None:
        if (
            before.graph.sources is not after.graph.sources
            or before.clip_files.keys() != after.clip_files.keys()
        ):
            self._follow_files()

    def _follow_files(self) -> None:
        self._tab.art.take_in(self._editor.document)
        self._watch()

    def _watch(self) -> None:
        editor = self._editor
        own = editor.history.store.watched_paths() if editor.has_graph else []
        hidden = (self._seen_hidden(it).art.stamps for it in self._hidden_histories())
        self._paths.watch_only(chain(own, self._tab.art.stamps, *hidden))

    def _hidden_histories(self) -> list[History]:
        return [it for it in self._editor.tabs.histories if it is not self._editor.history]

    def _seen_hidden(self, history: History) -> _SeenHidden:
        if history not in self._hidden:
            art = _Art(self._seen[history].art.stamps if history in self._seen else {})
            art.take_in(history.document)
            self._hidden[history] = _SeenHidden(ArtSaves(), art)
        return self._hidden[history]

    def _look(self) -> None:
        editor = self._editor
        if is_occupied(editor.window):
            self._timer.start(QUIET_MS)
        elif editor.has_graph:
            self._look_at_own_files()
            self._look_at_sources()
            if follows_art(editor.preferences):
                for history in self._hidden_histories():
                    self._look_at_hidden(history)
            self._watch()

    def _look_at_own_files(self) -> None:
        editor = self._editor
        if not (changed := editor.history.store.newly_changed_outside()):
            return
        names, path = some_of([each.name for each in changed]), editor.document.path
        if not path.exists():
            editor.history.stack.resetClean()
            editor.refused.emit(
                _("{name} was deleted from disk. Save to keep it.").format(name=path.name)
            )
            return
        owners, sharing = owners_of(editor.document), editor.history.sharing
        shared = {owners[each] for each in changed if each in owners}
        if editor.history.is_dirty or shared & sharing.borrowed:
            heading = _("Changed outside Flipgraph: {names}").format(names=names)
            text = _(
                "Reloading loses your unsaved changes. "
                "If you keep them, Save asks before it replaces anything."
            )
            if ask(editor.window, heading, text, _("Keep Mine"), _("Reload"), cancel="") != 1:
                editor.history.stack.resetClean()  # no step is what the disk has now
                sharing.keep_unsaved()
                return
            sharing.give_up(shared)
        if files.read_graph(editor, path):
            editor.reread.emit()
            editor.reported.emit(_("Reloaded: {names}").format(names=names))
        else:
            editor.history.stack.resetClean()  # the window now holds the only sound copy

    def _look_at_sources(self) -> None:
        editor = self._editor
        sources, changed = editor.document.graph.sources, self._tab.art.changes(editor.document)
        self._tab.automatic.follow(changed)
        if self._tab.automatic.is_waiting:
            self._timer.start(QUIET_MS)
        for source in sources:
            if any(changed[source.id].values()):
                editor.findings.check_source(source)

    def _look_at_hidden(self, history: History) -> None:
        seen = self._seen_hidden(history)
        changed = seen.art.changes(history.document)
        source_ids = refresh_hidden(self._editor, history, seen.saves, changed)
        refreshed = (path for key in source_ids for path in changed[key])
        if history in self._seen:
            self._seen[history].art.stamps |= {path: seen.art.stamps[path] for path in refreshed}
        if seen.saves.is_waiting:
            self._timer.start(QUIET_MS)
