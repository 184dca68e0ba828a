"""Cards, pages and wires of the nodes that choose, wait, tell and jump."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit

from flipgraph.edits.wiring.nodes import add_nodes, change_node, move_nodes
from flipgraph.edits.wiring.shapes import shape_of
from flipgraph.model import ClipSet, Parameter, Test, Variant
from flipgraph.model.edges import Chance, LoopBack, When
from flipgraph.model.nodes import UnknownNode
from flipgraph.problems import Kind
from flipgraph_app.workbench.canvas.geometry import INLET, geometry_of
from tests.app.workbench import wiring
from tests.app.workbench.user import BODY, LEFT, OUTLET, button_in, type_into, words_in
from tests.app.workbench.wiring import field, rows
from tests.builders import guid

PARAMETERS = (
    Parameter(id="speed", type="number"),
    Parameter(id="grounded", type="bool"),
    Parameter(id="mood", type="choice", choices=("calm", "angry")),
    Parameter(id="attack", type="trigger"),
)


def change_graph(user, **changes):
    user.editor.edit("prepare", lambda document: document.with_graph(**changes))


def add_below(user, *answers):
    """From the palette, and then out of the way of the chain."""
    wiring.add(user, *answers)
    (node_id,) = user.selected
    user.editor.edit("prepare", move_nodes, {node_id: (-450, 100)})
    user.press("A")
    return user.document.node(node_id)


def wire_up(user, label, row, end, answer=None):
    if answer:
        user.will_type(answer)
    user.drag_on_canvas(wiring.socket_spot(user, label, row), user.spot(end, BODY))
    user.settle()


def tick(user, text):
    boxes = user.page.findChildren(QCheckBox)
    user.click(next(box for box in boxes if box.isVisible() and text in box.text()))


@pytest.fixture
def switch(user):
    change_graph(user, parameters=PARAMETERS)
    add_below(user, "switch")
    for answer in ("attack", "mood is angry", "not grounded"):
        wire_up(user, "Switch", "when…", "wake", answer)
    wire_up(user, "Switch", "otherwise", "idle")
    return user


def test_a_row_is_dragged_to_reorder_in_one_step_and_its_wire_follows(switch):
    user, steps = switch, switch.stack.count()
    user.drag_on_canvas(*(wiring.row_spot(user, "Switch", it) for it in ("attack", "otherwise")))
    assert rows(user, "Switch")[:4] == ["mood is angry", "not grounded", "attack", "otherwise"]
    assert user.stack.count() == steps + 1
    geometry = geometry_of(user.document)
    shape = shape_of(user.document, user.node("Switch"))
    assert geometry.rect(user.node("Switch").id).height() == shape.height
    for outlet in shape.outlets[:-1]:
        start = user.canvas.items_in_view.wires[outlet.edge.id].path().pointAtPercent(0)
        assert start.y() == geometry.corner(user.node("Switch").id).y() + outlet.y
    user.press("Ctrl+Z")
    assert rows(user, "Switch")[0] == "attack"


def test_a_card_that_is_too_small_to_show_its_rows_is_dragged_as_a_whole(switch):
    user, node_id = switch, switch.node("Switch").id
    edges, before = user.graph.edges, user.graph.editor.nodes[node_id]
    user.canvas.look_at(user.canvas.center, 0.27)
    start = wiring.row_spot(user, "Switch", "attack")
    user.drag_on_canvas(start, start + QPoint(0, 54))
    assert (user.graph.edges, user.selected) == (edges, [node_id])
    assert user.graph.editor.nodes[node_id].y == before.y + 200


def test_the_page_reorders_edits_and_deletes_cases(switch):
    user = switch
    wiring.click_header(user, "Switch")
    cases = user.page.cases.list
    first, last = (cases.visualRect(cases.model().index(n, 0)).center() for n in (0, 2))
    user.drag(cases.viewport(), last, first)
    assert rows(user, "Switch")[:3] == ["not grounded", "attack", "mood is angry"]
    user.choose(field(user, "Value", QComboBox), "true")
    user.click(button_in(user.page, "Move Case Down"))
    assert rows(user, "Switch")[:2] == ["attack", "grounded"]
    user.click(button_in(user.page, "Delete Case"))
    assert rows(user, "Switch")[:3] == ["attack", "mood is angry", "otherwise"]


def test_a_case_keeps_its_test_and_turn_when_it_is_redirected_or_split(switch):
    user, before = switch, rows(switch, "Switch")
    wire_up(user, "Switch", "attack", "idle")
    wiring.click(user, wiring.row_spot(user, "Switch", "mood is angry"))
    user.will_type("random")
    user.click(button_in(user.page, "Insert Node"))
    ends = [edge.to_node_id for edge in user.document.exits_of(user.node("Switch").id)]
    assert [user.document.node(end).label for end in ends] == ["idle", "Random", "wake", "idle"]
    user.press("A")
    assert (rows(user, "Switch"), rows(user, "Random")) == (before, ["100%", "by chance…"])


def test_tests_are_chosen_and_a_parameter_is_made_without_leaving_the_list(switch):
    user = switch
    wiring.click(user, wiring.row_spot(user, "Switch", "attack"))
    user.choose(field(user, "Parameter", QComboBox), "speed")
    user.choose(field(user, "Comparison", QComboBox), "≤")
    wiring.type_number(user, "Value", "2.5")
    user.will_click("Add", typed="health")
    user.choose(user.page.tests.adder, "New parameter…")
    user.settle()
    assert rows(user, "Switch")[0] == "speed ≤ 2.5 and health > 0"
    user.click(button_in(user.page.tests.rows[0].widget, "Delete Test"))
    assert user.editor.selected.tests == (Test(parameter="health", op=">", value=0),)


def test_a_problem_leads_to_its_case_where_choosing_mends_it(switch):
    user, edge = switch, switch.graph.edges[1]
    mistyped = When(tests=(Test(parameter="grounded", op="==", value=1),))
    edges = (each.but(condition=mistyped) if each is edge else each for each in user.graph.edges)
    change_graph(user, edges=tuple(edges))
    assert "mistyped-parameter" in user.problem_codes()
    user.click_row(user.window.drawer.problems.list, lambda it: it.cells[2] == "mistyped-parameter")
    assert user.selected == [edge.id]
    row = wiring.socket(user, "Switch", "grounded = 1")
    assert (row.is_selected, row.severity) == (True, "error")
    user.choose(field(user, "Value", QComboBox), "true")
    assert "mistyped-parameter" not in user.problem_codes()


def test_a_clip_gains_exits_on_conditions_and_keeps_its_plain_one(user):
    change_graph(user, parameters=PARAMETERS)
    wire_up(user, "wake", "when…", "idle", "attack")
    wire_up(user, "wake", "when…", "wake", "speed")
    assert [edge.is_plain for edge in user.graph.edges] == [True, False, False]
    wiring.type_number(user, "From frame", "2")
    tick(user, "Keep the frame")
    assert rows(user, "wake") == ["attack", "speed > 0, from frame 2", "when…"]
    assert user.editor.selected.condition.keep_frame
    user.choose(field(user, "Taken", QComboBox), "Always")
    assert "itself" in user.notice
    assert field(user, "Taken", QComboBox).currentText() == "When…"


def test_a_wire_that_closes_a_circle_offers_to_loop_back(user):
    user.will(lambda chooser: chooser.reject())
    user.connect("idle", "wake")
    assert user.stack.isClean()
    user.will_type("1 time")
    user.connect("idle", "wake")
    wiring.type_number(user, "Loops", "3")
    wire = user.canvas.items_in_view.wires[user.selected[0]]
    assert (wire.look.label, wire.look.is_dashed) == ("loop back 3 times", True)
    assert wire.path().boundingRect().top() < user.item("wake").sceneBoundingRect().top()
    user.editor.selection.select()
    wiring.click(user, user.canvas.mapFromScene(wire.label.pos()))
    user.choose(field(user, "Loops", QComboBox), "Until released")
    assert user.editor.selected.condition == LoopBack(times="until_released")
    assert "cycle" not in user.problem_codes()


def test_a_random_shows_percentages_from_either_end_of_a_wire(user):
    add_below(user, "random")
    wire_up(user, "Random", "by chance…", "wake")
    user.drag_on_canvas(user.spot("idle", INLET), user.spot("Random", wiring.HEADER))
    wiring.click_header(user, "Random")
    wiring.type_number(user, "Weight", "3")
    tick(user, "Never the same")
    assert rows(user, "Random") == ["75%", "25%", "by chance…"]
    assert user.node("Random").avoid_repeat
    assert user.graph.edges[1].condition == Chance(weight=3)


def test_a_wait_and_a_repeat_have_ranges_that_stay_in_order(user):
    add_below(user, "wait")
    tick(user, "At random")
    wiring.type_number(user, "Time", "2500")
    wiring.type_number(user, "Up to", "4000")
    assert user.item("Wait").card.lines[0].text == "2.50 s – 4.00 s"
    user.click_node("wake")
    tick(user, "At random")
    wiring.type_number(user, "Up to", "4")
    assert user.item("wake").card.lines[1].text == "1–4× · Continue"
    tick(user, "Until released")
    assert user.node("wake").repeat_max is None


def test_a_change_reaches_only_the_selected_nodes_of_its_type(user):
    wait = add_below(user, "wait")
    user.press("Ctrl+A")
    wiring.type_number(user, "Time", "70")
    assert user.document.node(wait.id).min_ms == 70
    assert not hasattr(user.node("wake"), "min_ms")


def test_a_set_node_takes_values_that_fit_its_parameter(user):
    change_graph(user, parameters=PARAMETERS)
    node_id = add_below(user, "set", "speed").id

    def line():
        return user.canvas.items_in_view.nodes[node_id].card.lines[0].text

    user.choose(field(user, "How", QComboBox), "Add")
    wiring.type_number(user, "New value", "2")
    assert line() == "speed += 2"
    user.choose(field(user, "Parameter", QComboBox), "mood")
    user.choose(field(user, "New value", QComboBox), "angry")
    assert line() == "mood = angry"
    user.choose(field(user, "Parameter", QComboBox), "attack")
    assert line() == "attack"
    assert "mistyped-parameter" not in user.problem_codes()


def test_an_event_comes_from_a_wire_let_go_and_is_named_on_its_page(user):
    user.will_type("event")
    user.drag_on_canvas(user.spot("wake", INLET), user.spot("wake", INLET) + QPoint(-40, 200))
    type_into(field(user, "Event", QLineEdit), "step")
    type_into(field(user, "Value", QLineEdit), "<b>left")
    assert user.item("step").card.lines[0].text == "step: <b>left"
    assert user.document.plain_exit_of(user.node("step").id).to_node_id == user.node("wake").id


def test_a_jump_follows_a_rename_and_is_named_before_its_flow_goes(user):
    add_below(user, "Jump", "intro")
    assert user.item("Jump to intro").card.sockets == ()
    user.will_click("Create", typed="again")
    user.press("Ctrl+G", "Esc", "Shift+F")
    assert user.item("idle").opacity() == 1
    user.pick(Kind.FLOW, "intro")
    user.will_click("Rename", typed="opening")
    user.press("F2")
    user.will_click("Delete")
    user.press("Del")
    assert "would lead nowhere: Jump to opening" in user.read[-1]
    assert "unknown-playable" in user.problem_codes()


def test_add_case_works_from_the_keyboard(switch):
    user = switch
    wiring.click_header(user, "Switch")
    user.will_type("wave")
    user.will_type("speed < 3")
    user.press("C")
    assert rows(user, "Switch")[3] == "speed < 3"
    assert user.canvas.view_rect.contains(geometry_of(user.document).rect(user.node("wave").id))


def test_pasting_says_which_parameters_had_to_take_another_name(switch):
    user, told = switch, []
    user.editor.reported.connect(told.append)
    user.press("Ctrl+A", "Ctrl+C")
    change_graph(user, parameters=(Parameter(id="attack", type="number"),))
    user.press("Ctrl+V")
    assert "attack → attack_2" in told[-1]
    assert [it.id for it in user.graph.parameters] == ["attack", "grounded", "mood", "attack_2"]


def test_a_node_may_play_a_clip_set(user):
    variants = (Variant(value="calm", clip_id="talk"), Variant(value="angry", clip_id="wave"))
    faces = ClipSet(id="face", parameter="mood", variants=variants)
    change_graph(user, parameters=PARAMETERS, clip_sets=(faces,))
    user.click_node("idle")
    user.choose(field(user, "Clip", QComboBox), "face")
    assert user.item("face").card.lines[0][1:3] == ("face", "2 clips")
    assert user.item("face").pictures.clip.id == "talk"
    user.press("F6")
    user.playback.preview.set("mood", "angry")
    user.playback.advance(400)
    assert user.item("face").pictures.clip.id == "wave"


def test_a_node_of_an_unknown_type_has_a_card_and_a_page(user):
    node = UnknownNode(id=guid("later"), type="blend")
    user.editor.edit("prepare", add_nodes, [node], {node.id: (0, 300)})
    user.editor.edit("prepare", change_node, node.id, display_name="mix")
    user.press("A")
    wiring.click_header(user, "mix")
    assert "blend" in words_in(user.page)


def test_a_slip_on_a_socket_only_selects(user):
    spot = user.spot("wake", OUTLET)
    user.drag_on_canvas(spot, spot + QPoint(-12, 0))
    QTest.mouseClick(user.canvas.viewport(), LEFT, pos=wiring.row_spot(user, "wake", "when…"))
    assert (user.selected, user.stack.isClean()) == ([user.node("wake").id], True)
