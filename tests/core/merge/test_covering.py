"""Both branches add nodes, and find the same free room for them."""

from itertools import combinations

from flipgraph.edits.clips import change_clip
from flipgraph.edits.wiring.comments import add_comment, holdings
from flipgraph.edits.wiring.flows import add_chain
from flipgraph.edits.wiring.places import corners_of, item_rects, move_items
from flipgraph.model.guids import new_guids
from tests.builders import chain_document, guid

BASE = move_items(chain_document("a", "b"), {guid("a"): (0, 0), guid("b"): (250, 0)})


def with_flow(flow_id, document=BASE):
    return add_chain(document, flow_id, "aba", None, new_guids())


def ids_of(document, flow_id):
    return [node.id for node in document.nodes_of(document.flow(flow_id))]


def is_apart(document):
    rects = [it for key, it in item_rects(document).items() if document.node(key)]
    return all(
        a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top
        for a, b in combinations(rects, 2)
    )


def test_two_new_flows_lie_in_two_rows(merge):
    problems, graph = merge(BASE, with_flow("leap"), with_flow("bark"))
    merged = BASE.but(graph=graph)
    assert (list(problems), is_apart(merged)) == ([], True)
    for flow_id in ("main", "leap", "bark"):
        assert len({y for _x, y in corners_of(merged, ids_of(merged, flow_id)).values()}) == 1


def test_a_new_box_goes_with_its_nodes_also_beside_a_conflict(merge):
    def boxed(flow_id, speed):
        side = change_clip(with_flow(flow_id), "a", speed=speed)
        lowered = {
            key: (x, y + 200) for key, (x, y) in corners_of(side, ids_of(side, flow_id)).items()
        }
        return add_comment(move_items(side, lowered), guid(flow_id), flow_id, lowered, (0, 0))

    problems, graph = merge(BASE, boxed("leap", 2.0), boxed("bark", 3.0))
    merged = BASE.but(graph=graph)
    assert (list(problems), is_apart(merged)) == (["merge-conflict"], True)
    for flow_id in ("leap", "bark"):
        assert holdings(merged, [guid(flow_id)]) == {guid(flow_id): ids_of(merged, flow_id)}


def test_new_nodes_that_cover_nothing_stay(merge):
    ours, theirs = with_flow("leap"), with_flow("bark")
    aside = {
        key: (x - 900, y) for key, (x, y) in corners_of(theirs, ids_of(theirs, "bark")).items()
    }
    theirs = move_items(theirs, aside)
    _problems, graph = merge(BASE, ours, theirs)
    assert graph.editor.nodes == ours.graph.editor.nodes | theirs.graph.editor.nodes
