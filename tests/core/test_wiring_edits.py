"""Edits of graphs that fork and loop."""

from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flipgraph.edits.repairs import repair
from flipgraph.edits.wiring import copying, deletion, edges, flows, layout, nodes, pasting
from flipgraph.edits.wiring.shapes import cases_of, shape_of
from flipgraph.model import ClipNode, Edge, Parameter, Test
from flipgraph.model.edges import Always, Chance, LoopBack, When
from flipgraph.model.guids import new_guids
from flipgraph.model.nodes import JumpNode, RandomNode, SetNode, SwitchNode, WaitNode
from flipgraph.problems import FlipgraphError
from flipgraph.validation.structure import structure_problems
from tests.builders import chain_document

GO = When(tests=(Test(parameter="go"),))
MAKERS = {
    "s": lambda key: SwitchNode(id=key),
    "r": lambda key: RandomNode(id=key),
    "w": lambda key: WaitNode(id=key, min_ms=1),
    "j": lambda key: JumpNode(id=key, playable_id="main"),
    "c": lambda key: ClipNode(id=key, clip_id="a"),
}


def graph_of(names, *wires):
    """A node's first letter is its type, and the flow "main" starts at the first node."""
    document = chain_document("a").with_graph(
        nodes=tuple(MAKERS[name[0]](name) for name in names.split()),
        edges=tuple(
            Edge(id=f"e{n}", from_node_id=a, to_node_id=b, condition=(*how, Always())[0])
            for n, (a, b, *how) in enumerate(wires)
        ),
        parameters=(Parameter(id="go", type="trigger"),),
        flows=(),
    )
    return flows.create_flow(document, "main", names.split()[0])


def laid_out(document):
    laid = layout.lay_out(document, [node.id for node in document.graph.nodes])
    return laid.graph.editor.nodes


def refusal_code(edit, *arguments):
    with pytest.raises(FlipgraphError) as caught:
        edit(*arguments)
    return caught.value.problems[0].code


def test_a_new_plain_exit_leaves_the_cases_alone():
    document = graph_of("c1 c2 c3", ("c1", "c2", GO), ("c1", "c2"))
    exits = edges.connect(document, "new", "c1", "c3").exits_of("c1")
    assert [edge.id for edge in exits] == ["e0", "new"]


def test_only_a_circle_of_plain_wires_is_refused():
    document = graph_of("s c1 c2 j", ("s", "c1", GO), ("c1", "c2"))
    assert edges.connection_refusal(document, "c2", "s") is None
    assert refusal_code(edges.connect, document, "new", "c2", "c1") == "cycle"
    looped = edges.connect(document, "new", "c2", "c1", LoopBack(times=2))
    assert refusal_code(edges.set_condition, looped, "new", Always()) == "cycle"
    assert refusal_code(edges.connect, document, "new", "j", "c1") == "bad-exit"
    assert refusal_code(edges.connect, document, "new", "s", "c1", Chance()) == "bad-exit"


def test_a_case_cannot_become_a_second_plain_exit():
    document = graph_of("s c1 c2", ("s", "c1", GO), ("s", "c2"))
    assert refusal_code(edges.set_condition, document, "e0", Always()) == "several-exits"


def test_reordering_cases_moves_no_other_edge():
    document = graph_of("s c1 c2", ("s", "c1", GO), ("c1", "c2"), ("s", "c2"), ("s", "c2", GO))
    moved = edges.move_case(document, "e3", -5)
    assert [edge.id for edge in moved.graph.edges] == ["e3", "e1", "e2", "e0"]
    assert edges.move_case(document, "e3", 9) is document


def test_a_node_on_a_loop_back_leaves_the_graph_playable():
    document = graph_of("c1 c2 w", ("c1", "c2"), ("c2", "c1", LoopBack(times=2)))
    inserted = edges.insert(document, "e1", "w", "new")
    assert [edge.to_node_id for edge in cases_of(inserted, "c2")] == ["w"]
    assert not {"cycle", "broken-flow"} & {it.code for it in structure_problems(inserted)}


def test_true_replaces_1_although_python_calls_them_equal():
    one, true = (When(tests=(Test(parameter="go", op="==", value=it),)) for it in (1, True))
    document = edges.set_condition(graph_of("s c", ("s", "c", one)), "e0", true)
    assert document.edge("e0").tests[0].value is True
    document = nodes.add_nodes(document, [SetNode(id="set", parameter="go", value=0)], {})
    assert nodes.change_node(document, "set", value=False).node("set").value is False


def test_pasted_parameters_are_shared_extended_or_renamed():
    mood = Parameter(id="mood", type="choice", choices=("calm", "angry"))
    source = graph_of("s c", ("s", "c", GO))
    source = nodes.add_nodes(source, [SetNode(id="set", parameter="mood", value="angry")], {})
    unused = Parameter(id="unused", type="bool")
    source = source.with_graph(parameters=(*source.graph.parameters, mood, unused))
    copied = copying.copy_nodes(source, ["s", "c", "set"])
    copied = copying.CopiedNodes.model_validate_json(copied.model_dump_json())
    own = (Parameter(id="go", type="number"), mood.but(choices=("sad", "calm")))
    target = chain_document("a").with_graph(parameters=own)
    for _time in range(2):
        target = pasting.paste(target, copied, (0, 0), new_guids())
    assert [(it.id, it.type, it.choices) for it in target.graph.parameters] == [
        ("go", "number", ()),
        ("mood", "choice", ("sad", "calm", "angry")),
        ("go_2", "trigger", ()),
    ]
    assert {test.parameter for edge in target.graph.edges for test in edge.tests} == {"go_2"}


def test_deleting_an_entry_tells_of_the_jumps_that_stay():
    document = graph_of("s c j", ("s", "c", GO))
    assert [it.id for it in deletion.reach_of(document, ["s"], []).jumps_stranded] == ["j"]
    assert not deletion.reach_of(document, ["s", "j"], []).jumps_stranded
    reach = deletion.reach_of(document, [], ["e0"])
    assert (reach.flows_cut, [flow.id for flow in reach.flows_changed]) == ([], ["main"])


def test_repair_numbers_parameters_that_share_an_id():
    twins = tuple(Parameter(id=name, type="bool") for name in ("go", "go", "go_2"))
    repaired = repair(chain_document("a").with_graph(parameters=twins), new_guids())
    assert [it.id for it in repaired.graph.parameters] == ["go", "go_3", "go_2"]


def test_layout_keeps_cases_in_order_and_chains_straight():
    wires = [("s", "c4"), ("s", "c3", GO), ("s", "c1", GO), ("c1", "c2", GO), ("c3", "w")]
    at = laid_out(graph_of("s c1 c2 c3 c4 w", *wires, ("w", "c3", LoopBack(times=1)), ("c4", "s")))
    assert at["s"].x < at["c1"].x == at["c3"].x == at["c4"].x < at["c2"].x == at["w"].x
    assert at["c3"].y == at["w"].y < at["c1"].y == at["c2"].y < at["c4"].y


def test_layout_keeps_a_case_in_its_place_that_an_earlier_node_leads_to_as_well():
    wires = [("c1", "s"), ("c1", "c2", GO), ("s", "c2", GO), ("s", "c3", GO), ("s", "c4")]
    at = laid_out(graph_of("c1 s c2 c3 c4", *wires))
    assert at["c2"].y < at["c3"].y < at["c4"].y


def test_layout_puts_a_join_after_its_longest_way():
    wires = [("r", "c1", Chance()), ("r", "c2", Chance()), ("c2", "w"), ("w", "c3"), ("c1", "c3")]
    at = laid_out(graph_of("r c1 c2 c3 w", *wires))
    assert at["c1"].x == at["c2"].x < at["w"].x < at["c3"].x


def test_layout_fills_the_room_beside_short_flows_that_stand_with_a_long_one():
    chain, lone = [f"c{n}" for n in range(10)], [f"c{n}" for n in range(10, 30)]
    at = laid_out(graph_of(" ".join(chain + lone), *pairwise(chain)))
    assert max(at[key].x for key in lone) < at["c9"].x


NAMES = "s1 s2 r w1 w2 j c1 c2 c3 c4"
some_node = st.sampled_from(NAMES.split())
some_condition = st.sampled_from([Always(), GO, Chance(), LoopBack(times=1)])


@given(st.lists(st.tuples(some_node, some_node, some_condition), max_size=25))
def test_layout_never_lets_cards_of_any_size_overlap(wires):
    document = graph_of(NAMES, *wires)
    at = laid_out(document)
    for pair in combinations(document.graph.nodes, 2):
        left, right = sorted(pair, key=lambda node: at[node.id].x)
        upper, lower = sorted(pair, key=lambda node: at[node.id].y)
        is_beside = at[left.id].x + shape_of(document, left).width < at[right.id].x
        assert is_beside or at[upper.id].y + shape_of(document, upper).height < at[lower.id].y
