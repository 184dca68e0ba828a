"""Edits of clip sets, derived clips and layers, and the other edits that must know them."""

from pathlib import Path

import pytest

from flipgraph.compile.layers import followed_pairs, layer_of
from flipgraph.edits import clip_sets, clips, frames, layers
from flipgraph.edits.derived_clips import change_derivation, derive_clip
from flipgraph.edits.direction_sets import accept_directions, direction_offers
from flipgraph.edits.wiring.copying import CopiedNodes, copy_nodes
from flipgraph.edits.wiring.flows import add_chain, change_flow, remove_flow, rename_flow
from flipgraph.edits.wiring.pasting import paste
from flipgraph.model import ClipNode, Derivation, Document, Event, Frame, Layer, Parameter, Test
from flipgraph.model.guids import new_guids
from flipgraph.model.marks import PixelPivot
from flipgraph.model.shown import shown_clip
from flipgraph.problems import FlipgraphError, Severity, errors_in
from flipgraph.validation.structure import structure_problems
from tests.builders import blank_clip, chain_document, guid

WORN = Test(parameter="worn", op="==", value=True)


def with_clips(*names, **lists):
    made = tuple(blank_clip(name, 10, 20, 30) for name in names)
    return Document.new(Path("hero.flipgraph")).with_graph(clips=made, **lists)


def accepted(document):
    return accept_directions(document, direction_offers(document))


def variants(document, set_id):
    return {each.value: each.clip_id for each in document.clip_set(set_id).variants}


def codes(document):
    return {it.code for it in structure_problems(document) if it.severity is not Severity.INFO}


def refused(edit, *arguments, **options):
    with pytest.raises(FlipgraphError) as caught:
        edit(*arguments, **options)
    return caught.value.code


@pytest.fixture
def knight():
    parts = (
        Layer(id="body", default_playable_id="walk_R"),
        Layer(id="sword", parent="body", follow_prefix="sword_", x=2),
        Layer(id="glow", parent="sword", follow_prefix="glow_", x=3),
    )
    names = ("walk_D", "walk_R", "sword_walk_D", "sword_walk_R", "glow_sword_walk_R")
    return accepted(with_clips(*names, layers=parts))


@pytest.mark.parametrize(
    ("names", "set_id", "expected"),
    [
        ("walk_N walk_E walk_S", "walk", "down=walk_S right=walk_E up=walk_N left=walk_W"),
        ("idle-down idle-left", "idle", "down=idle-down right=idle-right left=idle-left"),
        ("RunUp RunRight", "Run", "right=RunRight up=RunUp left=RunLeft"),
        ("RUN_LEFT", "RUN", "right=RUN_RIGHT left=RUN_LEFT"),
        ("left_hit Up_Hit", "hit", "right=right_hit up=Up_Hit left=left_hit"),
        ("a_front a_side a_back", "a", "down=a_front right=a_side up=a_back left=a_left"),
        ("goNE goS", "go", "down=goS up_right=goNE up_left=goNW"),
        ("go_down_left", "go", "down_right=go_down_right down_left=go_down_left"),
        ("go.NorthWest", "go", "up_right=go.NorthEast up_left=go.NorthWest"),
        ("走_r 走_u", "走", "right=走_r up=走_u left=走_l"),
        ("go go_east", "go_facing", "right=go_east left=go_west"),
    ],
)
def test_directions_become_a_set_with_the_lacking_side_mirrored(names, set_id, expected):
    document = accepted(with_clips(*names.split()))
    assert variants(document, set_id) == dict(pair.split("=") for pair in expected.split())
    assert all(clip.derived.mirror for clip in document.clips if clip.id not in names.split())
    assert not codes(document)
    assert direction_offers(document) == []


@pytest.mark.parametrize(
    "names",
    ["jump_up jump_down", "left right", "plan_e", "hit_a hit_b hit_c hit_d hit_e", "bright inside"],
)
def test_names_that_only_resemble_directions_are_not_offered(names):
    assert direction_offers(with_clips(*names.split())) == []


def test_a_set_of_four_shows_its_sides_for_the_diagonals_of_a_set_of_eight():
    names = "run_n run_ne run_e run_se run_s idle_n idle_e idle_s"
    document = accepted(with_clips(*names.split()))
    assert len(document.parameter("facing").choices) == 8
    assert variants(document, "idle")["up_left"] == "idle_w"
    assert not codes(document)


def test_a_direction_that_is_drawn_later_joins_the_set_under_the_users_own_parameter():
    heading = Parameter(id="heading", type="choice", choices=("E", "W"))
    document = accepted(with_clips("walk_right", parameters=(heading,)))
    document = accepted(clips.add_manual_clip(document, "walk_up", [Frame(duration_ms=1)]))
    assert variants(document, "walk") == {"E": "walk_right", "W": "walk_left", "up": "walk_up"}
    assert len(document.graph.parameters) == len(document.graph.clip_sets) == 1


def test_followers_get_the_same_mirrors_and_no_sets(knight):
    assert [each.id for each in knight.graph.clip_sets] == ["walk"]
    assert knight.layer("body").default_playable_id == "walk"
    assert knight.clip("glow_sword_walk_L").derived.clip_id == "glow_sword_walk_R"
    changed = change_derivation(knight, "walk_L", reverse=True)
    assert changed.clip("sword_walk_L").derived.reverse
    assert not codes(changed)


def test_a_renamed_clip_keeps_its_variant_mirror_layer_and_followers(knight):
    document = layers.change_layer(knight, "body", default_playable_id="walk_R")
    document = clips.rename_clip(document, "walk_R", "stride")
    assert variants(document, "walk")["right"] == "stride"
    assert document.clip("sword_walk_L").derived.clip_id == "sword_stride"
    assert document.layer("body").default_playable_id == "stride"
    assert len(followed_pairs(document, document.layer("glow"))) == 2
    assert not codes(document)


def test_a_rename_never_writes_another_shared_clip(knight):
    document = clips.add_manual_clip(knight, "glow_sword_walk_D", file="glow.flipclip")
    assert refused(clips.rename_clip, document, "walk_D", "down") == "clip-shared"


def test_a_renamed_set_keeps_its_nodes_and_outer_sets(knight):
    document = knight.with_graph(nodes=(ClipNode(id=guid("n"), clip_id="walk"),))
    document = clip_sets.add_clip_set(document, "outer", "facing", ["walk"])
    document = clip_sets.rename_clip_set(document, "walk", "go")
    assert (document.graph.nodes[0].clip_id, variants(document, "outer")) == ("go", {"down": "go"})


def test_what_others_need_goes_only_with_them(knight):
    for needed in ("walk_D", "sword_walk_R", "walk_R"):
        assert refused(clips.remove_clip, knight, needed) == "clip-in-use"
    leaving = [knight.playable(name) for name in ("walk_D", "walk_L", "walk")]
    assert refused(clips.remove_clips, knight, leaving) == "clip-in-use"
    knight = layers.change_layer(knight, "body", default_playable_id=None)
    assert codes(clips.remove_clips(knight, leaving)) == {"unused-parameter"}


def test_circles_are_refused(knight):
    outer = clip_sets.add_clip_set(knight, "outer", "facing", ["walk"])
    assert refused(clip_sets.change_variant, outer, "walk", 0, clip_id="outer") == "set-cycle"
    assert refused(layers.change_layer, knight, "body", parent="glow") == "parent-cycle"
    twice = derive_clip(knight, "walk_L", "back", reverse=True)
    assert refused(change_derivation, twice, "walk_L", clip_id="back") == "bad-derivation"


def test_variants_take_the_values_that_their_clips_are_named_for():
    mood = Parameter(id="mood", type="choice", choices=("calm", "happy", "unhappy"))
    speed, armed = Parameter(id="speed", type="number"), Parameter(id="armed", type="bool")
    document = with_clips("plain", "face_unhappy", parameters=(mood, speed, armed))
    document = clip_sets.add_clip_set(document, "face", "mood", ["plain", "face_unhappy"])
    assert variants(document, "face") == {"unhappy": "face_unhappy", "calm": "plain"}
    swapped = clip_sets.change_variant(document, "face", 0, value="calm")
    assert variants(swapped, "face") == {"calm": "face_unhappy", "unhappy": "plain"}
    for parameter_id in ("speed", "armed"):
        document = clip_sets.set_parameter(document, "face", parameter_id)
        assert codes(document) == {"unused-parameter"}
    assert refused(clip_sets.add_variant, document, "face", "plain") == "no-free-value"


@pytest.mark.parametrize("mirror", [False, True])
def test_a_manual_copy_of_a_derived_clip_shows_the_same_and_needs_no_other(mirror):
    document = clips.change_clip(
        with_clips("a"), "a", events=(Event(frame=0, name="step"),), pivot=PixelPivot(x=1, y=2)
    )
    document = derive_clip(document, "a", "b", mirror=mirror, reverse=True)
    before = shown_clip(document, document.clip("b"))
    document = clips.copy_as_manual(document, "b", "c")
    document = clips.remove_clips(document, [document.clip("a"), document.clip("b")])
    after = shown_clip(document, document.clip("c"))
    assert (after.frames, after.events) == (before.frames, before.events)


def test_frame_edits_keep_every_event_on_its_frame():
    step = (Event(frame=0, name="step"),)
    document = clips.change_clip(with_clips("a"), "a", events=step)
    document = clips.change_clip(derive_clip(document, "a", "b", reverse=True), "b", events=step)
    document = document.with_graph(nodes=(ClipNode(id=guid("n"), clip_id="b", events=step),))
    document = frames.insert_frames(document, "a", 3, [Frame(duration_ms=40)] * 2)
    document = frames.move_frames(document, "a", [0], 1)
    owners = (document.clip("a"), document.clip("b"), document.graph.nodes[0])
    assert [owner.events[0].frame for owner in owners] == [1, 2, 2]
    assert refused(frames.remove_frames, document, "b", [0]) == "frames-read-only"


def test_playables_stay_on_their_layer_through_a_reorder_and_a_rename(knight):
    document = layers.reorder_layer(knight, knight.layer("sword"), 0)
    document = layers.rename_layer(document, document.layer("body"), "torso")
    assert [layer.id for layer in document.graph.layers] == ["sword", "torso", "glow"]
    assert layer_of(document, document.clip_set("walk")).id == "torso"
    assert document.layer("sword").parent == "torso"
    assert not codes(document)


def test_the_children_of_a_removed_layer_stay_in_place_and_keep_following(knight):
    document = clips.change_clip(knight, "sword_walk_R", layer="sword")
    document = layers.remove_layer(document, document.layer("sword"))
    assert document.layer("glow") == Layer(
        id="glow", parent="body", x=5, follow_prefix="glow_sword_"
    )
    assert not codes(document)
    assert not codes(layers.remove_layer(document, document.layer("body")))


def test_a_pasted_node_brings_its_set_mirror_and_parameter(knight):
    knight = knight.with_graph(nodes=(ClipNode(id=guid("n"), clip_id="walk"),))
    text = copy_nodes(knight, [guid("n")]).model_dump_json()
    other = with_clips(
        "walk_D",
        "walk_R",
        "hat_walk_R",
        parameters=(Parameter(id="facing", type="number"),),
        layers=(Layer(id="all"), Layer(id="hat", parent="all", follow_prefix="hat_")),
    )
    for _time in range(2):
        other = paste(other, CopiedNodes.model_validate_json(text), (0, 0), new_guids())
    assert [(each.id, each.parameter) for each in other.graph.clip_sets] == [("walk", "facing_2")]
    assert {clip.id for clip in other.clips if clip.derived} == {"walk_L", "hat_walk_L"}
    assert not errors_in(structure_problems(other))


def pasted_into(other, layers, *node_clips):
    """From a graph in which "cape" and "hat" follow "body", and "eyes" has a clock of its own."""
    homes = {"run": "body", "cape_run": None, "hat_run": "hat", "blink": "eyes"}
    source = with_clips().with_graph(
        clips=tuple(blank_clip(key, 10, layer=layer) for key, layer in homes.items()),
        nodes=tuple(ClipNode(id=guid(key), clip_id=key) for key in node_clips),
        parameters=(Parameter(id="worn", type="bool"),),
        layers=(
            Layer(id="cape", parent="body", follow_prefix="cape_"),
            Layer(id="body", default_playable_id="run"),
            Layer(id="eyes", parent="body", point="head", default_playable_id="blink"),
            Layer(id="hat", parent="body", follow_prefix="hat_", when=(WORN,)),
        ),
    )
    text = copy_nodes(source, [node.id for node in source.graph.nodes]).model_dump_json()
    other = other.with_graph(layers=layers)
    for _time in range(2):
        other = paste(other, CopiedNodes.model_validate_json(text), (0, 0), new_guids())
    assert not errors_in(structure_problems(other))
    return other


def test_a_pasted_flow_brings_its_layer_and_is_still_its_default():
    eyes = Layer(id="eyes", parent="body", default_playable_id="blinking")
    source = chain_document("blink", flow="blinking").with_graph(layers=(Layer(id="body"), eyes))
    source = change_flow(source, "blinking", layer="eyes")
    other = paste(with_clips("blink"), copy_nodes(source, [guid("blink")]), (0, 0), new_guids())
    assert (other.flow("blinking").layer, other.layer("eyes")) == ("eyes", eyes)
    assert not errors_in(structure_problems(other))


def homes_in(document):
    return {clip.id: layer_of(document, clip).id for clip in document.clips}


def test_pasted_followers_keep_their_order_and_the_graphs_own_clips_stay_on_the_base():
    other = with_clips("own", parameters=(Parameter(id="worn", type="number"),))
    other = pasted_into(other, (), "run")
    assert [it.id for it in other.graph.layers] == ["cape", "body", "hat"]
    assert homes_in(other) == {"own": "body", "run": "body", "cape_run": "cape", "hat_run": "hat"}
    assert other.layer("hat").when == (WORN.but(parameter="worn_2"),)


def test_the_graphs_own_layers_stand_in_for_pasted_ones():
    own = (Layer(id="all"), Layer(id="cap", parent="all", follow_prefix="hat_"), Layer(id="cape"))
    other = pasted_into(with_clips(), own, "run", "blink")
    assert homes_in(other) == {
        "run": "all",
        "cape_run": "cape_2",
        "hat_run": "cap",
        "blink": "eyes",
    }
    assert other.graph.layers[-1] == Layer(
        id="eyes", parent="all", point="head", default_playable_id="blink"
    )
    assert not other.graph.parameters


def test_a_pasted_node_that_plays_the_graphs_own_clip_brings_no_followers():
    other = pasted_into(with_clips("run"), (), "run")
    assert (len(other.clips), other.graph.layers, other.graph.parameters) == (1, (), ())


def test_a_layers_default_follows_its_flow(knight):
    document = add_chain(knight, "move", ["walk"], None, new_guids())
    document = layers.change_layer(document, "body", default_playable_id="move")
    document = rename_flow(document, "move", "go")
    assert document.layer("body").default_playable_id == "go"
    assert remove_flow(document, document.flow("go")).layer("body").default_playable_id is None


def test_a_derived_clip_keeps_in_step_until_it_has_a_setting_of_its_own():
    document = derive_clip(derive_clip(with_clips("a"), "a", "b", mirror=True), "b", "c")
    document = clips.change_clip(document, "c", speed=3)
    document = clips.change_clip(document, "a", speed=2, end_behavior="loop")
    assert [clip.speed for clip in document.clips] == [2, 2, 3]
    assert {clip.end_behavior for clip in document.clips} == {"loop"}


def test_a_circle_of_derived_clips_can_still_be_edited():
    document = with_clips().with_graph(
        clips=tuple(blank_clip(a, derived=Derivation(clip_id=b)) for a, b in ("ab", "ba"))
    )
    document = clips.change_clip(clips.rename_clip(document, "a", "c"), "b", speed=2)
    assert [clip.speed for clip in document.clips] == [2, 2]
    assert not clips.remove_clips(document, document.clips).clips
