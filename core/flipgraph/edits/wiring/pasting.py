"""Pastes copied nodes under new GUIDs, with whatever of theirs the graph lacks."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import TypeVar

from flipgraph.edits.clips import add_shared_clip
from flipgraph.edits.derived_clips import derive_for_followers
from flipgraph.edits.graph import change_settings
from flipgraph.edits.layers import change_layer
from flipgraph.edits.records import swapped
from flipgraph.edits.wiring.comments import with_comments
from flipgraph.edits.wiring.copied_layers import add_layers
from flipgraph.edits.wiring.copying import CopiedNodes
from flipgraph.edits.wiring.flows import set_flow_color
from flipgraph.edits.wiring.nodes import Point, add_nodes, move_nodes
from flipgraph.edits.wiring.places import move_clear
from flipgraph.model import (
    Clip,
    ClipFile,
    ClipSet,
    Document,
    Edge,
    Node,
    Parameter,
    Test,
)
from flipgraph.model.paths import absolute, rebased_clip

_Member = TypeVar("_Member", Clip, ClipSet)
_LayerIds = Mapping[str, str | None]


def pasted_parameter_ids(document: Document, copied: CopiedNodes) -> dict[str, str]:
    """A parameter keeps its id, unless the graph has one of another type by that id."""
    ids = {parameter.id: parameter.id for parameter in copied.parameters}
    for parameter in copied.parameters:
        numbered = (f"{parameter.id}_{number}" for number in count(2))
        while (own := document.parameter(ids[parameter.id])) and own.type is not parameter.type:
            ids[parameter.id] = next(name for name in numbered if name not in ids.values())
    return ids


def paste(document: Document, copied: CopiedNodes, corner: Point, guids: Iterator[str]) -> Document:
    """The new nodes, comments and flows are the graph's last."""
    copied = copied.lacking_in(document)
    names = pasted_parameter_ids(document, copied)
    for parameter in copied.parameters:
        document = _with_parameter(document, parameter.but(id=names[parameter.id]))
    document, layer_ids = _with_layers(document, copied, names)
    document = _with_clips(document, copied, names, layer_ids)
    new_ids = {node.id: next(guids) for node in copied.nodes}
    new_ids |= {comment.id: next(guids) for comment in copied.comments}
    old_x, old_y = copied.corner
    places = {
        new_ids[node_id]: (look.x - old_x + corner[0], look.y - old_y + corner[1])
        for node_id, look in copied.places.items()
    }
    edges = [
        _testing(edge, names).but(
            id=next(guids),
            from_node_id=new_ids[edge.from_node_id],
            to_node_id=new_ids[edge.to_node_id],
        )
        for edge in copied.edges
    ]
    nodes = [_setting(node, names).but(id=new_ids[node.id]) for node in copied.nodes]
    added = add_nodes(document, nodes, places).with_graph(edges=(*document.graph.edges, *edges))
    added = _with_flows(added, copied, new_ids, layer_ids)
    collapsed = {new_ids[key] for key, look in copied.places.items() if look.collapsed}
    added = move_nodes(added, {key: places[key] for key in collapsed}, collapsed=True)
    comments = [
        it.but(
            id=new_ids[it.id], members=tuple(new_ids[key] for key in it.members if key in new_ids)
        )
        for it in copied.comments
    ]
    places |= {it.id: (it.x - old_x + corner[0], it.y - old_y + corner[1]) for it in comments}
    return move_clear(with_comments(added, (*added.graph.editor.comments, *comments)), places)


def _with_parameter(document: Document, pasted: Parameter) -> Document:
    """One that the graph has stays as it is, but gains the choices that it lacks."""
    parameters = document.graph.parameters
    if (own := document.parameter(pasted.id)) is None:
        return document.with_graph(parameters=(*parameters, pasted))
    choices = own.choices + tuple(each for each in pasted.choices if each not in own.choices)
    return document.with_graph(parameters=swapped(parameters, own, own.but(choices=choices)))


def _with_layers(
    document: Document, copied: CopiedNodes, names: Mapping[str, str]
) -> tuple[Document, _LayerIds]:
    """`copied` has only what the graph lacks."""
    playables = {it.id for it in copied.clip_sets} | {it.id for it in copied.derived_clips}
    playables |= {it.clip.id for it in copied.clips} | {it.flow.id for it in copied.flows}
    layers = [
        it.but(
            when=_renamed(it.when, names),
            default_playable_id=it.default_playable_id
            if it.default_playable_id in playables
            else None,
        )
        for it in copied.layers
    ]
    return add_layers(document, layers)


def _with_clips(
    document: Document, copied: CopiedNodes, names: Mapping[str, str], layer_ids: _LayerIds
) -> Document:
    def placed(member: _Member) -> _Member:
        return member.but(layer=layer_ids.get(member.layer or ""))

    for stored in copied.clips:
        clip = rebased_clip(stored.clip, copied.folder, document.folder)
        file = stored.file and document.relative(absolute(copied.folder / stored.file))
        if file and file not in document.graph.shared_clips:
            document = add_shared_clip(document, file, ClipFile(clip=clip))
        else:
            document = document.with_graph(clips=(*document.graph.clips, placed(_manual(clip))))
    derived = tuple(map(placed, reversed(copied.derived_clips)))
    sets = (
        placed(it).but(parameter=names.get(it.parameter, it.parameter)) for it in copied.clip_sets
    )
    document = document.with_graph(
        clips=(*document.graph.clips, *derived), clip_sets=(*document.graph.clip_sets, *sets)
    )
    for clip in derived:
        if clip.derived:
            document = derive_for_followers(document, clip.derived, clip.id)
    return document


def _with_flows(
    document: Document, copied: CopiedNodes, new_ids: Mapping[str, str], layer_ids: _LayerIds
) -> Document:
    """One that was a default is so here too, where there is none: a cut flow comes back whole."""
    for each in copied.flows:
        entry, layer_id = new_ids[each.flow.entry_node_id], layer_ids.get(each.flow.layer or "")
        flow = each.flow.but(entry_node_id=entry, layer=layer_id)
        document = document.with_graph(flows=(*document.graph.flows, flow))
        document = set_flow_color(document, flow.id, each.color)
        if each.is_default and document.graph.settings.default_playable_id is None:
            document = change_settings(document, default_playable_id=flow.id)
    flow_ids = {each.flow.id for each in copied.flows}
    for layer in copied.layers:
        own = document.layer(layer_ids.get(layer.id))
        if own and own.default_playable_id is None and layer.default_playable_id in flow_ids:
            document = change_layer(document, own.id, default_playable_id=layer.default_playable_id)
    return document


def _manual(clip: Clip) -> Clip:
    """It shows the same sprites."""
    events = tuple(event.but(imported=False) for event in clip.events)
    return clip.but(import_info=None, events=events)


def _testing(edge: Edge, names: Mapping[str, str]) -> Edge:
    tests = _renamed(edge.tests, names)
    return edge.but(condition=edge.condition.but(tests=tests)) if tests else edge


def _renamed(tests: Iterable[Test], names: Mapping[str, str]) -> tuple[Test, ...]:
    return tuple(it.but(parameter=names.get(it.parameter, it.parameter)) for it in tests)


def _setting(node: Node, names: Mapping[str, str]) -> Node:
    name = names.get(node.parameter_id or "")
    return node if name is None else node.but(parameter=name)
