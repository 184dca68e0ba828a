"""Comment boxes through edits, the file and a merge."""

import json
from itertools import combinations
from pathlib import Path

import pytest

from flipgraph.edits.repairs import repair
from flipgraph.edits.wiring import aligning, comments, copying, deletion, layout, nodes, pasting
from flipgraph.edits.wiring.crowding import collapse_nodes
from flipgraph.edits.wiring.folding import comments_of, folded_into
from flipgraph.edits.wiring.places import item_rects
from flipgraph.merge.driver import merge_files
from flipgraph.model import Comment, GraphFile
from flipgraph.model.guids import new_guids
from flipgraph.storage.formats import decode, encode
from tests.core.test_wiring_edits import graph_of


def chain():
    document = graph_of("c1 c2 c3 c4", ("c1", "c2"), ("c2", "c3"), ("c3", "c4"))
    return nodes.move_nodes(document, {f"c{n}": (400 * n, 300 * (n % 2)) for n in range(1, 5)})


def boxed(document=None, box="k", held=("c2", "c3")):
    return comments.add_comment(document or chain(), box, "Attack", held, (0, 0))


def held_by(document, box):
    return sorted(comments.holdings(document, [box])[box])


def overlap(one, other):
    return all(max(one[n], other[n]) < min(one[n + 2], other[n + 2]) for n in (0, 1))


def test_only_a_graph_that_uses_them_stores_them_and_its_version_stays():
    plain = json.loads(encode(chain().graph))
    assert list(plain["editor"]) == ["nodes", "flows"]
    assert list(plain["editor"]["nodes"]["c1"]) == ["x", "y"]
    graph = comments.fold(boxed(), ["k"]).graph.but(parameters=())
    assert decode(GraphFile, encode(graph), Path()) == graph
    assert json.loads(encode(graph))["format_version"] == 1


def test_nested_boxes_hold_the_same_after_a_layout_and_a_second_changes_nothing():
    document = boxed(boxed(), "outer", ["k", "c4"])
    laid = layout.lay_out(document, ["c1", "c2", "c3", "c4"])
    assert (held_by(laid, "k"), held_by(laid, "outer")) == (["c2", "c3"], ["c2", "c3", "c4", "k"])
    assert item_rects(laid)["c2"].top == item_rects(laid)["c3"].top
    assert layout.lay_out(laid, ["c1", "c2", "c3", "c4"]).graph == laid.graph


def test_a_box_whose_room_was_taken_unfolds_clear_with_its_own_nodes():
    laid = layout.lay_out(comments.fold(boxed(), ["k"]), ["c1", "c2", "c3", "c4"])
    opened = comments.unfold(laid, ["k"])
    rects = item_rects(opened)
    assert held_by(opened, "k") == ["c2", "c3"]
    assert not any(overlap(rects[a], rects[b]) for a, b in combinations(("c1", "k", "c4"), 2))


def test_a_copy_of_a_folded_box_hides_the_copies_of_its_nodes():
    document = nodes.move_nodes(boxed(), {"c2": (800, 0)}, collapsed=True)
    document = comments.fold(document, ["k"])
    copied = copying.copy_nodes(document, ["k"])
    graph = pasting.paste(document, copied, copied.corner, new_guids()).graph
    assert graph.editor.comments[1].members == tuple(node.id for node in graph.nodes[4:])
    assert [graph.editor.nodes[node.id].collapsed for node in graph.nodes[4:]] == [True, False]
    assert len(graph.edges) == 4


def test_deleting_a_folded_box_shows_its_nodes_and_a_repair_keeps_them_hidden():
    document = comments.fold(boxed(), ["k"])
    assert deletion.delete(document, ["k"]).graph == chain().graph
    assert deletion.delete(document, ["c2"]).graph.editor.comments[0].members == ("c3",)
    repaired = repair(document, new_guids())
    assert set(folded_into(comments_of(repaired))) == {it.id for it in repaired.graph.nodes[1:3]}


def test_boxes_that_list_each_other_leave_one_to_be_seen():
    pair = [Comment(id=a, folded=True, members=(a, b, "gone")) for a, b in ("ab", "ba")]
    document = comments.with_comments(chain(), pair)
    assert "a" not in folded_into(comments_of(document))
    assert len(layout.lay_out(document, ["a", "b", "c1"]).graph.editor.comments) == 2


def test_aligning_and_distributing_take_a_box_with_its_nodes():
    chosen = ["c1", "k", "c2", "c4"]
    document = aligning.distribute(aligning.align(boxed(), chosen, 1, 1), chosen, 0)
    first, box, last = map(item_rects(document).get, ("c1", "k", "c4"))
    assert first.bottom == box.bottom == last.bottom
    assert box.left - first.right == last.left - box.right
    assert held_by(document, "k") == ["c2", "c3"]


def merge(folder, *documents):
    paths = [folder / name for name in ("base", "ours", "theirs")]
    for path, document in zip(paths, documents, strict=True):
        path.write_bytes(encode(document.graph))
    assert not merge_files(*paths)
    return decode(GraphFile, paths[1].read_bytes(), paths[1]).editor.comments


def test_two_branches_merge_their_first_boxes_and_their_changes_to_one(tmp_path):
    both = merge(tmp_path, chain(), boxed(), boxed(box="other", held=["c1"]))
    assert {it.id for it in both} == {"k", "other"}
    worded = comments.change_comment(boxed(), "k", text="Combo")
    (one,) = merge(tmp_path, boxed(), worded, comments.fold(boxed(), ["k"]))
    assert (one.text, one.members) == ("Combo", ("c2", "c3"))


def laid_out_collapsed(boxes):
    document = graph_of("c1 c2 c3 c4 c5", ("c1", "c4"))
    ids = [node.id for node in document.graph.nodes]
    document = nodes.move_nodes(document, {key: (0, 400 * n) for n, key in enumerate(ids)})
    if boxes:
        document = boxed(boxed(document), "outer", ["k", "c4"])
    return layout.lay_out(collapse_nodes(document, ids, collapsed=True), ids), ids


@pytest.mark.parametrize("boxes", [False, True])
@pytest.mark.parametrize("count", [1, 2, 5])
def test_nodes_that_are_opened_after_a_layout_cover_nothing_and_stay_in_their_boxes(boxes, count):
    laid, ids = laid_out_collapsed(boxes)
    opened = collapse_nodes(laid, ids[:count], collapsed=False)
    rects = item_rects(opened)
    with_flags = [rects[key]._replace(top=rects[key].top - 23) for key in ids]
    assert not any(overlap(*pair) for pair in combinations(with_flags, 2))
    assert rects["c1"][:2] == item_rects(laid)["c1"][:2]
    for box in comments_of(laid):
        assert held_by(opened, box) == held_by(laid, box)
        assert all(rects[key].bottom < rects[box].bottom for key in held_by(laid, box))


def test_nodes_with_room_to_open_stay_where_they_are():
    ids = ["c1", "c2", "c3", "c4"]
    collapsed = collapse_nodes(boxed(), ids, collapsed=True)
    assert collapse_nodes(collapsed, ids, collapsed=False).graph == boxed().graph


def test_a_chain_below_an_opened_node_goes_down_as_one():
    ids = ["c1", "c2", "c3"]
    document = nodes.move_nodes(
        graph_of("c1 c2 c3", ("c2", "c3")), {"c1": (0, 0), "c2": (0, 100), "c3": (250, 100)}
    )
    opened = collapse_nodes(collapse_nodes(document, ids, collapsed=True), ids, collapsed=False)
    rects = item_rects(opened)
    assert rects["c1"].bottom < rects["c2"].top == rects["c3"].top
