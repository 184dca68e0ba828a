"""Commands that create, open and save graphs."""

from pathlib import Path

from flipgraph.edits.locations import moved_to
from flipgraph.i18n import N_, _
from flipgraph.model import Document
from flipgraph.model.paths import GRAPH_SUFFIX, absolute
from flipgraph.problems import FlipgraphError, Subject, refusal
from flipgraph.storage.documents import Store
from flipgraph.storage.folders import FOLDER_GONE, renamed_place, vanished_folder
from flipgraph.storage.locating import is_folder_source, locate
from flipgraph.storage.project import second_owners
from flipgraph_app.demo import demo_copy
from flipgraph_app.operations.graph_ids import id_for_copy
from flipgraph_app.workbench.commands.failures import failing_as
from flipgraph_app.workbench.dialogs import paths
from flipgraph_app.workbench.dialogs.prompts import ask, confirm, problem_prompt
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.state.jobs import run_job
from flipgraph_app.workbench.widgets.captions import some_of

_NOT_SAVED = N_("The graph was not saved.")
_OBSTACLES = {
    "changed-outside": (N_("Saving would replace changes made elsewhere."), N_("Replace Them")),
    FOLDER_GONE: (N_("The graph's folder is no longer there."), N_("Make the Folder Again")),
}


def may_leave(editor: Editor) -> bool:
    """Whether the graph in view may go: it is saved, or the user lets its changes go."""
    if not editor.history.is_dirty:
        return True
    heading = _("Save the changes to {name}?").format(name=editor.document.path.name)
    choice = ask(editor.window, heading, _("Otherwise they are lost."), _("Save"), _("Discard"))
    return choice == 1 or (choice == 0 and bool(save(editor)))


def start_folder(editor: Editor) -> Path:
    if editor.has_graph:
        return editor.document.folder
    return next((path.parent for path in editor.preferences.recent_files), Path.cwd())


@failing_as(N_("The graph could not be created."))
def new_graph(editor: Editor) -> None:
    """It is given its place at once, since every path in it is relative to that."""
    proposal = start_folder(editor) / (_("untitled") + GRAPH_SUFFIX)
    if path := paths.file_to_write(editor.window, _("New Graph"), proposal, paths.GRAPHS):
        _check_not_open(editor, path)
        document, store = Document.new(path), Store()
        store.save_as(document)
        editor.open(document, store)


def _check_not_open(editor: Editor, path: Path) -> None:
    if editor.tabs.of(path):
        cause, remedy = _("It is open in a tab."), _("Close that tab, or choose another name.")
        raise refusal("graph-open", Subject.file(path), cause, remedy)


def open_graph(editor: Editor, path: Path) -> bool:
    """One that is open already comes into view."""
    if history := editor.tabs.of(path):
        editor.show(history)
        return True
    return bool(read_graph(editor, path))


@failing_as(N_("The graph could not be opened."))
def read_graph(editor: Editor, path: Path) -> bool:
    """From the disk, in place of whatever its tab holds."""
    store, title = Store(), _("Opening {name}…").format(name=path.name)
    editor.open(run_job(editor.window, title, lambda _progress: store.load(path)), store)
    return True


@failing_as(N_("The graph could not be opened."))
def open_demo(editor: Editor, name: str = "fox") -> None:
    open_graph(editor, demo_copy(name))


@failing_as(_NOT_SAVED)
def save(editor: Editor) -> bool:
    history = editor.history
    try:
        history.save()
    except FlipgraphError as error:
        if error.code not in _OBSTACLES:
            raise
        heading, insist = _OBSTACLES[error.code]
        prompt = problem_prompt(editor.window, _(heading), error.problems)
        prompt.add_choices(_("Save As…"), _(insist))
        if (choice := prompt.answer()) != 1:
            return choice == 0 and bool(save_as(editor))
        history.save(overwrite=True)
    _note_saved(editor)
    if changed := history.store.changed_outside():  # such a file was not edited here, and is kept
        message = _("{names} changed outside Flipgraph. Choose File > Reload to see that.")
        editor.refused.emit(message.format(names=some_of([path.name for path in changed])))
    return True


@failing_as(_NOT_SAVED)
def save_as(editor: Editor) -> bool:
    document, window = editor.document, editor.window
    proposal = renamed_place(document.path, editor.history.store.baseline.get(document.path))
    if (path := paths.file_to_write(window, _("Save As"), proposal, paths.GRAPHS)) is None:
        return False
    if absolute(path) == document.path:
        return bool(save(editor))
    _check_not_open(editor, path)
    if carried := vanished_folder(document.path):
        document = moved_to(document, path, carried)
    owners = second_owners(document, path)
    if owners and not confirm(
        window,
        _("Only one graph may slice a texture."),
        _(
            "In the copy, these sources will use their sprites without changing them: {names}."
        ).format(names=some_of([source.label for source in owners])),
        _("Save"),
    ):
        return False
    graph_id = id_for_copy(editor.document, path)
    editor.history.save_as(path, [source.id for source in owners], graph_id)
    _note_saved(editor)
    if graph_id != document.graph.id:
        text = _("The copy has the id “{id}”, which names its exports. The original keeps its own.")
        editor.refused.emit(text.format(id=graph_id))
    return True


def _note_saved(editor: Editor) -> None:
    editor.tabs.mark()
    editor.preferences.add_recent(editor.document.path)
    editor.reported.emit(_("Saved {path}").format(path=editor.document.path))
    editor.saved.emit()


def reload(editor: Editor) -> None:
    if may_leave(editor):
        read_graph(editor, editor.document.path)


@failing_as(N_("The file cannot be used."))
def locate_file(editor: Editor, stored: str) -> None:
    document, name = editor.document, _("Locate {name}").format(name=Path(stored).name)
    if is_folder_source(document, stored):
        found = paths.folder_to_use(editor.window, name, document.folder)
    else:
        found = paths.file_to_open(editor.window, name, document.folder, paths.ANYTHING)
    if found:
        editor.history.push(name, locate(document, stored, found))
