"""Commands that arrange and delete nodes."""

from collections.abc import Mapping, Sequence

from flipgraph.edits import repairs
from flipgraph.edits.graph import is_default
from flipgraph.edits.wiring import aligning, deletion, layout
from flipgraph.edits.wiring.comments import with_contents
from flipgraph.edits.wiring.folding import comments_of
from flipgraph.edits.wiring.nodes import Point
from flipgraph.edits.wiring.places import SNAP, corners_of, move_items
from flipgraph.i18n import _, ngettext
from flipgraph.model import Document, index
from flipgraph.model.guids import new_guids
from flipgraph.model.subjects import edge_subject
from flipgraph_app.workbench.dialogs.prompts import confirm
from flipgraph_app.workbench.state import selection
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.widgets.captions import some_of


def delete_from_canvas(editor: Editor, node_ids: Sequence[str], edge_ids: Sequence[str]) -> None:
    """Comments may be among `node_ids`."""
    real = [key for key in node_ids if editor.document.node(key)]
    count = len(real or node_ids or edge_ids)
    if node_ids and not real:
        name = ngettext("Delete {count} comment", "Delete {count} comments", count)
    elif node_ids:
        name = ngettext("Delete {count} node", "Delete {count} nodes", count)
    else:
        name = ngettext("Delete {count} connection", "Delete {count} connections", count)
    name = name.format(count=count)
    reach = deletion.reach_of(editor.document, node_ids, edge_ids)
    action = _("Delete with Flow") if reach.flows_lost else _("Delete")
    if not reach or confirm(editor.window, name, _consequences(editor.document, reach), action):
        editor.edit(name, deletion.delete, node_ids, edge_ids, with_flows=True)


def _consequences(document: Document, reach: deletion.Reach) -> str:
    lost, cut, changed = (
        [flow.id for flow in flows]
        for flows in (reach.flows_lost, reach.flows_cut, reach.flows_changed)
    )
    wires = [edge_subject(document, edge).name for edge in reach.edges_lost]
    sentences = (
        (
            _(
                "These flows start here, and would be deleted too: {names}. "
                "To keep one, give it another entry first."
            ),
            lost,
        ),
        (_("These flows would end earlier: {names}."), cut),
        (_("These flows would lose one of their ways: {names}."), changed),
        (_("These Jumps would lead nowhere: {names}."), [it.label for it in reach.jumps_stranded]),
        (_("These connections would go: {names}."), wires),
    )
    said = [text.format(names=some_of(names)) for text, names in sentences if names]
    if any(is_default(document, flow) for flow in reach.flows_lost):
        said.append(_("The graph will have no default."))
    return "\n\n".join(said)


def move(editor: Editor, places: Mapping[str, Point], gesture: object) -> None:
    name = ngettext("Move {count} node", "Move {count} nodes", len(places))
    is_boxed = not comments_of(editor.document).keys().isdisjoint(places)
    name = _("Move comment") if is_boxed else name.format(count=len(places))
    editor.edit(name, move_items, places, gesture=gesture)


def nudge(editor: Editor, x: int, y: int) -> None:
    document, item_ids = editor.document, editor.selection.item_ids()
    corners = corners_of(document, with_contents(document, item_ids))
    places = {key: (at[0] + x * SNAP, at[1] + y * SNAP) for key, at in corners.items()}
    move(editor, places, gesture=item_ids)


def align(editor: Editor, axis: int, share: float) -> None:
    editor.edit(_("Align"), aligning.align, editor.selection.item_ids(), axis, share)


def distribute(editor: Editor, axis: int) -> None:
    editor.edit(_("Distribute"), aligning.distribute, editor.selection.item_ids(), axis)


def lay_out(editor: Editor) -> None:
    """What is selected or wired to the one selected node, else the highlighted flow, else all."""
    document, chosen = editor.document, editor.selection.item_ids()
    if len(chosen) == 1 and document.node(chosen[0]):
        chosen = layout.wired_to(document, chosen[0])
    if len(with_contents(document, chosen)) == 1:
        editor.refused.emit(_("Select several nodes to lay them out, or none to lay out all."))
        return
    if not chosen:
        flow = document.flow(editor.selection.highlighted_flow_id or "")
        chosen = [it.id for it in document.nodes_of(flow)] if flow else all_item_ids(document)
    editor.edit(_("Lay out nodes"), layout.lay_out, chosen)
    editor.framing_asked.emit(chosen)


def all_item_ids(document: Document) -> list[str]:
    return [*index.by_id(document.graph.nodes), *comments_of(document)]


def select_all(editor: Editor) -> None:
    nodes = selection.nodes(node.id for node in editor.document.graph.nodes)
    editor.selection.select(*selection.comments(comments_of(editor.document)), *nodes)


def repair(editor: Editor) -> None:
    editor.edit(_("Repair the graph"), repairs.repair, new_guids())
