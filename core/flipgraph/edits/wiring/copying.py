"""Copies nodes with their edges, flows, clips, layers and parameters."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Self, TypeVar

from pydantic import model_validator

from flipgraph.compile.clips import sets_behind
from flipgraph.compile.layers import layer_of
from flipgraph.edits.derived_clips import derived_from
from flipgraph.edits.graph import is_default
from flipgraph.edits.references import follower_clips
from flipgraph.edits.wiring.comments import with_contents
from flipgraph.edits.wiring.copied_layers import counterparts, with_ancestors
from flipgraph.edits.wiring.flows import flow_color
from flipgraph.edits.wiring.folding import comments_of
from flipgraph.edits.wiring.nodes import Point
from flipgraph.edits.wiring.places import node_places
from flipgraph.model import (
    Clip,
    ClipSet,
    Comment,
    Document,
    Edge,
    Flow,
    Layer,
    Node,
    NodeLook,
    Parameter,
    index,
)
from flipgraph.model.nodes import StoredNode
from flipgraph.model.record import Record
from flipgraph.model.shown import clips_behind

_Member = TypeVar("_Member", Clip, ClipSet, Flow)


class CopiedClip(Record):
    clip: Clip
    file: str | None = None
    """That of a shared clip."""


class CopiedFlow(Record):
    flow: Flow
    color: str
    is_default: bool


class CopiedNodes(Record):
    nodes: tuple[StoredNode, ...]
    edges: tuple[Edge, ...]
    places: dict[str, NodeLook]
    parameters: tuple[Parameter, ...] = ()
    clip_sets: tuple[ClipSet, ...] = ()
    derived_clips: tuple[Clip, ...] = ()
    """Like sets, they have no art of their own, and work with that of another graph."""
    comments: tuple[Comment, ...] = ()
    clips: tuple[CopiedClip, ...] = ()
    """Those that have frames of their own."""
    flows: tuple[CopiedFlow, ...] = ()
    """Those that start at one of the nodes."""
    layers: tuple[Layer, ...] = ()
    """Each clip, set and flow names its own, even the first."""
    folder: Path = Path()
    """What their paths are relative to."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        """It may come from the clipboard, where any text can be."""
        node_ids = {node.id for node in self.nodes}
        ends = {end for edge in self.edges for end in (edge.from_node_id, edge.to_node_id)}
        ends |= {it.flow.entry_node_id for it in self.flows}
        if (
            not (node_ids or self.comments)
            or node_ids != self.places.keys()
            or not ends <= node_ids
        ):
            raise ValueError("not copied nodes")
        return self

    @property
    def corner(self) -> Point:
        looks: list[NodeLook | Comment] = [*self.places.values(), *self.comments]
        return min(look.x for look in looks), min(look.y for look in looks)

    def lacking_in(self, document: Document) -> Self:
        """Where the graph has the id, the nodes play what it has, and need nothing behind ours."""
        lacking = self._behind([node.played_id for node in self.nodes], document)
        following = self._followers(lacking, document)
        lacking |= self._behind([key for keys in following.values() for key in keys], document)
        clips = tuple(it for it in self.clips if it.clip.id in lacking)
        derived_clips = tuple(it for it in self.derived_clips if it.id in lacking)
        clip_sets = tuple(it for it in self.clip_sets if it.id in lacking)
        flows = tuple(it for it in self.flows if document.playable(it.flow.id) is None)
        members: list[Clip | ClipSet | Flow] = [*derived_clips, *clip_sets]
        members += [*(it.clip for it in clips), *(it.flow for it in flows)]
        layers = with_ancestors(self.layers, [*following, *(it.layer for it in members)])
        known = counterparts(document, layers)
        named = _named_by(
            self.nodes, self.edges, clip_sets, (it for it in layers if it.id not in known)
        )
        return self.but(
            clips=clips,
            derived_clips=derived_clips,
            clip_sets=clip_sets,
            flows=flows,
            layers=layers,
            parameters=tuple(it for it in self.parameters if it.id in named),
        )

    def _behind(self, waiting: list[str | None], document: Document) -> set[str]:
        """These, with their variants and originals, as far as the graph lacks them."""
        behind = {it.id: [each.clip_id for each in it.variants] for it in self.clip_sets}
        behind |= {it.id: [it.derived.clip_id] for it in self.derived_clips if it.derived}
        lacking: set[str] = set()
        for key in waiting:  # it grows meanwhile
            if key and key not in lacking and document.playable(key) is None:
                lacking.add(key)
                waiting += behind.get(key, ())
        return lacking

    def _followers(self, lacking: set[str], document: Document) -> dict[str, list[str]]:
        """By layer, the clips that it shows with our art. It has none for the graph's own."""
        stored = {it.clip.id for it in self.clips}
        copied = stored | {it.id for it in self.derived_clips}
        waiting = [key for key in sorted(lacking) if self._behind([key], document) & stored]
        following: dict[str, list[str]] = {}
        for key in waiting:  # it grows meanwhile
            for layer in self.layers:
                if layer.follow_prefix and (own := layer.follow_prefix + key) in copied:
                    following.setdefault(layer.id, []).append(own)
                    waiting.append(own)
        return following


def _named_by(
    nodes: Iterable[Node], edges: Iterable[Edge], sets: Iterable[ClipSet], layers: Iterable[Layer]
) -> set[str | None]:
    """The parameters that these use."""
    tests = [*(it for edge in edges for it in edge.tests), *(it for on in layers for it in on.when)]
    return {
        *(test.parameter for test in tests),
        *(node.parameter_id for node in nodes),
        *(each.parameter for each in sets),
    }


def copy_nodes(document: Document, node_ids: Collection[str]) -> CopiedNodes:
    """A comment may be named too, and brings what it holds."""
    chosen = set(with_contents(document, node_ids))
    nodes = [node for node in index.by_id(document.graph.nodes).values() if node.id in chosen]
    edges = [
        edge
        for edge in document.graph.edges
        if edge.from_node_id in chosen and edge.to_node_id in chosen
    ]
    played = dict.fromkeys(node.played_id for node in nodes)
    sets = {each.id: each for key in played for each in sets_behind(document, key)}
    named = _named_by(nodes, edges, sets.values(), document.graph.layers)
    clips = [clip for key in played for clip in clips_behind(document, key)]
    needed = {it.id: it for clip in clips for it in derived_from(document, clip)}
    shown_with = [it for key in needed for it in follower_clips(document, key).values()]
    needed |= {it.id: it for clip in shown_with for it in derived_from(document, clip)}
    parameters, places = index.by_id(document.graph.parameters), node_places(document)
    return CopiedNodes(
        nodes=tuple(nodes),
        edges=tuple(edges),
        places={node.id: places[node.id] for node in nodes},
        parameters=tuple(each for each in parameters.values() if each.id in named),
        clip_sets=tuple(_naming_its_layer(document, it) for it in sets.values()),
        derived_clips=tuple(
            _naming_its_layer(document, it) for it in needed.values() if it.derived
        ),
        clips=tuple(
            CopiedClip(clip=_naming_its_layer(document, it), file=document.clip_path(it))
            for it in needed.values()
            if not it.derived
        ),
        flows=tuple(
            CopiedFlow(
                flow=_naming_its_layer(document, it),
                color=flow_color(document, it.id),
                is_default=is_default(document, it),
            )
            for it in document.graph.flows
            if it.entry_node_id in chosen and document.playable(it.id) is it
        ),
        layers=document.graph.layers,
        folder=document.folder,
        comments=tuple(it for key, it in comments_of(document).items() if key in chosen),
    )


def _naming_its_layer(document: Document, member: _Member) -> _Member:
    is_shared = isinstance(member, Clip) and document.clip_path(member)  # it stays as its file is
    layer = layer_of(document, member)
    return member.but(layer=layer.id) if layer and not is_shared else member
