"""Commands that copy, paste and duplicate nodes."""

from pydantic import ValidationError
from PySide6.QtGui import QGuiApplication

from flipgraph.edits import clippings
from flipgraph.edits.nodes import Point
from flipgraph.i18n import _
from flipgraph.model.guids import new_guids
from flipgraph.problems import Kind
from flipgraph_app.workbench.commands.wiring import delete_from_canvas
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.state.selection import nodes


def copy(editor: Editor) -> None:
    clipping = clippings.copy_nodes(editor.document, editor.selection.ids(Kind.NODE))
    QGuiApplication.clipboard().setText(clipping.model_dump_json())


def cut(editor: Editor) -> None:
    copy(editor)
    delete_from_canvas(editor, editor.selection.ids(Kind.NODE), [])


def paste(editor: Editor) -> None:
    try:
        clipping = clippings.Clipping.model_validate_json(QGuiApplication.clipboard().text())
    except ValidationError:
        editor.refused.emit(_("There are no nodes on the clipboard."))
    else:
        _add(editor, _("Paste nodes"), clipping, editor.drop_point())


def duplicate(editor: Editor) -> None:
    """The copies go below the originals."""
    clipping = clippings.copy_nodes(editor.document, editor.selection.ids(Kind.NODE))
    _add(editor, _("Duplicate nodes"), clipping, clipping.corner)


def _add(editor: Editor, name: str, clipping: clippings.Clipping, corner: Point) -> None:
    if editor.edit(name, clippings.paste, clipping, corner, new_guids()):
        added = editor.document.graph.nodes[-len(clipping.nodes) :]
        editor.selection.locate(*nodes(node.id for node in added))
