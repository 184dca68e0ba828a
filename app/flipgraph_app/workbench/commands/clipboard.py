"""Commands that copy, paste and duplicate nodes."""

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from flipgraph.edits import clippings
from flipgraph.edits.layout import ROW, node_places
from flipgraph.edits.nodes import Point
from flipgraph.i18n import _
from flipgraph.model.guids import new_guids
from flipgraph.problems import Kind
from flipgraph_app.workbench.commands.wiring import delete_from_canvas
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.state.selection import nodes

_NODES = "application/x-flipgraph-nodes"
_NUDGE = 32


def copy(editor: Editor) -> None:
    clipping = clippings.copy_nodes(editor.document, editor.selection.ids(Kind.NODE))
    data = QMimeData()
    data.setData(_NODES, clipping.model_dump_json().encode())
    QGuiApplication.clipboard().setMimeData(data)


def cut(editor: Editor) -> None:
    copy(editor)
    delete_from_canvas(editor, editor.selection.ids(Kind.NODE), [])


def paste(editor: Editor) -> None:
    data = QGuiApplication.clipboard().mimeData()
    if data is None or not data.hasFormat(_NODES):
        editor.refused.emit(_("There are no nodes on the clipboard."))
        return
    clipping = clippings.Clipping.model_validate_json(bytes(data.data(_NODES).data()))
    _add(editor, _("Paste nodes"), clipping, editor.drop_point())


def duplicate(editor: Editor) -> None:
    """The copies go below the originals."""
    clipping = clippings.copy_nodes(editor.document, editor.selection.ids(Kind.NODE))
    bottom = max(look.y for look in clipping.places.values())
    _add(editor, _("Duplicate nodes"), clipping, (clipping.corner[0], bottom + ROW))
    editor.selection.located.emit()


def _add(editor: Editor, name: str, clipping: clippings.Clipping, corner: Point) -> None:
    taken = {(look.x, look.y) for look in node_places(editor.document).values()}
    x, y = round(corner[0]), round(corner[1])
    while (x, y) in taken:  # a copy exactly on top of a node would hide it
        x, y = x + _NUDGE, y + _NUDGE
    if editor.edit(name, clippings.paste, clipping, (x, y), new_guids()):
        added = editor.document.graph.nodes[-len(clipping.nodes) :]
        editor.selection.select(*nodes(node.id for node in added))
