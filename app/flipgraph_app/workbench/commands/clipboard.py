"""Commands that copy, paste and duplicate nodes."""

from pydantic import ValidationError
from PySide6.QtGui import QGuiApplication

from flipgraph.edits.wiring import copying, pasting
from flipgraph.edits.wiring.comments import with_contents
from flipgraph.edits.wiring.nodes import Point
from flipgraph.i18n import _
from flipgraph.model import Document
from flipgraph.model.guids import new_guids
from flipgraph.model.paths import absolute
from flipgraph.storage.documents import on_disk, with_named_files
from flipgraph_app.workbench.commands.wiring import delete_from_canvas
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.state.selection import comments, nodes
from flipgraph_app.workbench.widgets.captions import some_of


def copy(editor: Editor) -> None:
    copied = copying.copy_nodes(editor.document, editor.selection.item_ids())
    QGuiApplication.clipboard().setText(copied.model_dump_json())


def cut(editor: Editor) -> None:
    copy(editor)
    delete_from_canvas(editor, with_contents(editor.document, editor.selection.item_ids()), [])


def paste(editor: Editor) -> None:
    try:
        copied = copying.CopiedNodes.model_validate_json(QGuiApplication.clipboard().text())
    except ValidationError:
        editor.refused.emit(_("There are no nodes on the clipboard."))
    else:
        _add(editor, _("Paste nodes"), copied, editor.drop_point())


def duplicate(editor: Editor) -> None:
    """The copies go below the originals."""
    copied = copying.copy_nodes(editor.document, editor.selection.item_ids())
    _add(editor, _("Duplicate nodes"), copied, copied.corner)


def _add(editor: Editor, name: str, copied: copying.CopiedNodes, corner: Point) -> None:
    before = editor.document
    if editor.edit(name, _pasted, _findable(editor, copied), corner):
        old, graph = before.graph, editor.document.graph
        editor.selection.locate(
            *nodes(it.id for it in graph.nodes[len(old.nodes) :]),
            *comments(it.id for it in graph.editor.comments[len(old.editor.comments) :]),
        )
        if said := _what_came_along(copied, before, editor.document):
            editor.reported.emit(said)


def _what_came_along(copied: copying.CopiedNodes, before: Document, after: Document) -> str:
    lacking = copied.lacking_in(before)
    ids = pasting.pasted_parameter_ids(before, lacking)
    layers = {it.id for it in after.graph.layers} - {it.id for it in before.graph.layers}
    # In the graph that they were copied from, nobody expects a second flow.
    left = (it.flow for it in copied.flows if it not in lacking.flows)
    sentences = (
        (_("These flows came along: {names}."), [it.flow.id for it in lacking.flows]),
        (
            _("These flows did not come along, as their ids are taken: {names}."),
            [it.id for it in left if before.node(it.entry_node_id) is None],
        ),
        (_("These clips came along: {names}."), [it.clip.id for it in lacking.clips]),
        (_("These layers came along: {names}."), sorted(layers)),
        (
            _("Here these parameters have another type, so the copies use others: {names}."),
            [f"{old} → {new}" for old, new in ids.items() if old != new],
        ),
    )
    return " ".join(text.format(names=some_of(names)) for text, names in sentences if names)


def _findable(editor: Editor, copied: copying.CopiedNodes) -> copying.CopiedNodes:
    """A clip whose file is neither on disk nor in a tab comes as the graph's own."""

    def is_there(file: str) -> bool:
        path = absolute(copied.folder / file)
        return on_disk(path) is not None or bool(editor.history.sharing.holder_of(path))

    clips = (it if it.file and is_there(it.file) else it.but(file=None) for it in copied.clips)
    return copied.but(clips=tuple(clips))


def _pasted(document: Document, copied: copying.CopiedNodes, corner: Point) -> Document:
    """With the files of new clips as they are now, and not as they were when they were copied."""
    pasted = pasting.paste(document, copied, corner, new_guids())
    if pasted.clips is document.clips:
        return pasted
    return with_named_files(pasted.but(clip_files=document.clip_files))
