"""Compiles a document into what the player reads, one clip or flow at a time. Private."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from itertools import accumulate
from pathlib import Path

from flipgraph import model
from flipgraph.i18n import _
from flipgraph.model import Clip, Document, Edge, Flow, Frame, GraphFile, Node, index
from flipgraph.model.flows import ALWAYS, CLIP_NODE, DEFAULT_EXIT
from flipgraph.model.memo import by_identity
from flipgraph.pixels.pictures import picture_of
from flipgraph.runtime.callbacks import log
from flipgraph.runtime.cursor import MAX_MS
from flipgraph.runtime.graph import Graph
from flipgraph.runtime.results import FrameEvent, PlaybackErrorCode, Unplayable
from flipgraph.runtime.routes import Reel, Route, Step
from flipgraph.runtime.sprites import Sprite


def playable_graph(document: Document) -> Graph:
    """The same object for snapshots that differ only in what playback never reads."""
    graph = document.graph
    return _graph(
        graph.id,
        graph.settings.default_playable_id,
        document.clips,
        graph.nodes,
        graph.edges,
        graph.flows,
        document.sprite_tables,
        document.textures,
    )


@by_identity(4)
def _graph(
    graph_id: str,
    default_id: str | None,
    clips: tuple[Clip, ...],
    nodes: tuple[Node, ...],
    edges: tuple[Edge, ...],
    flows: tuple[Flow, ...],
    tables: Mapping[str, model.SpriteTable],
    textures: Mapping[str, bytes],
) -> Graph:
    file = GraphFile.model_construct(
        id=graph_id, clips=clips, nodes=nodes, edges=edges, flows=flows
    )
    document = Document(Path(), file, sprite_tables=tables, textures=textures)
    return Graph(graph_id, default_id or "", _DocumentCompiler(document))


class _DocumentCompiler:
    """Compiles each thing when it is first asked for, and keeps it."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._pixels = _Pixels(document)
        self._sprites: dict[tuple[str | None, str | None], Sprite | None] = {}
        self._sound_clips: dict[str | None, Clip] = {}
        self._reels: dict[str, Reel] = {}
        self._steps: dict[str, Step] = {}
        self._routes: dict[str, Route] = {}

    @cached_property
    def _id_counts(self) -> Counter[str]:
        graph = self._document.graph
        return Counter([*(clip.id for clip in graph.clips), *(flow.id for flow in graph.flows)])

    def playable_ids(self) -> Sequence[str]:
        return list(self._id_counts)

    def clip_duration_ms(self, clip_id: str) -> int | None:
        clip = self._document.clip(clip_id)
        return None if clip is None else clip.duration_ms

    def route(self, playable_id: str) -> Route:
        if playable_id not in self._routes:
            self._routes[playable_id] = self._compile_route(playable_id)
        return self._routes[playable_id]

    def node_route(self, node_id: str) -> Route:
        node = self._node(node_id)
        return Route((self._step(node),), node.end_behavior, self._clip(node.clip_id).end_behavior)

    def reel(self, clip_id: str) -> Reel:
        if clip_id not in self._reels:
            frames = self._clip(clip_id).frames
            ends = tuple(accumulate(frame.duration_ms for frame in frames))
            self._reels[clip_id] = Reel(clip_id, tuple(map(self._sprite, frames)), ends)
        return self._reels[clip_id]

    def _compile_route(self, playable_id: str) -> Route:
        playable = self._document.playable(playable_id)
        if playable is None:
            message = _("The graph has no clip or flow “{id}”.").format(id=playable_id)
            raise Unplayable(PlaybackErrorCode.PLAYABLE_NOT_FOUND, message)
        if self._id_counts[playable_id] > 1:
            raise _invalid(_("Several clips or flows have the id “{id}”.").format(id=playable_id))
        if isinstance(playable, Clip):
            step = Step(self.reel(playable_id), _speed(playable.speed, playable_id))
            return Route((step,), None, playable.end_behavior)
        nodes = self._chain(playable)
        steps = tuple(map(self._step, nodes))
        default_end = playable.end_behavior or self._clip(nodes[-1].clip_id).end_behavior
        return Route(steps, nodes[-1].end_behavior, default_end, playable.async_completion)

    def _chain(self, flow: Flow) -> list[Node]:
        edges = self._document.graph.edges
        nodes = list(map(self._node, index.walk(edges, flow.entry_node_id)))
        exits = index.exits(edges)
        for node in nodes:
            if (leaving := exits.get(node.id)) and (
                node is nodes[-1]  # it leads back into the chain
                or node.end_behavior
                or len(leaving) > 1
                or (leaving[0].exit_name, leaving[0].condition.type) != (DEFAULT_EXIT, ALWAYS)
            ):
                message = _("The flow “{flow}” cannot get past the node “{node}”.")
                raise _invalid(message.format(flow=flow.id, node=node.label))
        return nodes

    def _node(self, node_id: str) -> Node:
        if (node := self._document.node(node_id)) is None:
            raise _invalid(_("The graph has no node {id}.").format(id=node_id))
        return node

    def _clip(self, clip_id: str | None) -> Clip:
        if clip_id not in self._sound_clips:
            self._sound_clips[clip_id] = self._checked_clip(clip_id)
        return self._sound_clips[clip_id]

    def _checked_clip(self, clip_id: str | None) -> Clip:
        if (clip := self._document.clip(clip_id)) is None:
            message = _("The graph has no clip “{id}”.")
        elif clip.is_missing:
            message = _("The clip “{id}” is missing from its source.")
        elif not clip.frames:
            message = _("The clip “{id}” has no frames.")
        elif any(frame.duration_ms <= 0 for frame in clip.frames):
            message = _("The clip “{id}” has a frame that lasts no time.")
        elif clip.duration_ms > MAX_MS:
            message = _("The clip “{id}” is too long to play.")
        else:
            return clip
        raise _invalid(message.format(id=clip_id or ""))

    def _step(self, node: Node) -> Step:
        if node.id not in self._steps:
            self._steps[node.id] = self._compile_step(node)
        return self._steps[node.id]

    def _compile_step(self, node: Node) -> Step:
        if node.type != CLIP_NODE:
            message = _("This version cannot play a node of the type “{type}”.")
            raise _invalid(message.format(type=node.type))
        clip = self._clip(node.clip_id)
        laps = node.repeat if isinstance(node.repeat, int) else 1
        if not 1 <= laps <= MAX_MS:
            message = _("The node “{node}” cannot play {count} times.")
            raise _invalid(message.format(node=node.label, count=laps))
        if any(not 0 <= event.frame < len(clip.frames) for event in node.events):
            message = _("The node “{node}” has an event on a frame that its clip does not have.")
            raise _invalid(message.format(node=node.label))
        return Step(
            self.reel(clip.id),
            _speed(node.speed_with(clip), node.label),
            node.id,
            laps,
            until_released=not isinstance(node.repeat, int),
            events=tuple(
                FrameEvent(event.name, event.value or "", node.id, clip.id, event.frame)
                for event in sorted(node.events, key=lambda event: event.frame)
            ),
        )

    def _sprite(self, frame: Frame) -> Sprite | None:
        key = (frame.texture, frame.sprite)
        if key not in self._sprites:
            self._sprites[key] = self._sprite_of(frame)
        return self._sprites[key]

    def _sprite_of(self, frame: Frame) -> Sprite | None:
        stored = self._document.sprite(frame)
        if stored is None or stored.gone:
            return None
        return Sprite(
            stored.id,
            stored.name,
            stored.width,
            stored.height,
            stored.offset_x,
            stored.offset_y,
            stored.canvas_width,
            stored.canvas_height,
            stored.pivot_x,
            stored.pivot_y,
            partial(self._pixels.of, frame.texture, stored),
        )


class _Pixels:
    """Cuts a whole sheet at once: only a few sheets stay decoded, and a scene may show dozens."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._sheets: dict[str | None, dict[str | None, bytes]] = {}

    def of(self, texture: str | None, sprite: model.Sprite) -> bytes:
        if texture not in self._sheets:
            self._sheets[texture] = self._cut(texture)
        if (pixels := self._sheets[texture].get(sprite.id)) is not None:
            return pixels
        message = _("“{texture}” does not hold the picture “{name}”. Refresh the graph.")
        log.warning(message.format(texture=texture, name=sprite.name))
        return bytes(4 * sprite.width * sprite.height)

    @cached_property
    def _frames(self) -> dict[str | None, dict[str | None, Frame]]:
        """One for each sprite that a clip shows, by texture."""
        found: dict[str | None, dict[str | None, Frame]] = {}
        for clip in self._document.clips:
            for frame in clip.frames:
                found.setdefault(frame.texture, {})[frame.sprite] = frame
        return found

    def _cut(self, texture: str | None) -> dict[str | None, bytes]:
        return {
            sprite_id: picture.tobytes()
            for sprite_id, frame in self._frames[texture].items()
            if (picture := picture_of(self._document, frame)) is not None
        }


def _speed(speed: float, owner: str) -> float:
    if not 0 <= speed < math.inf:
        message = _("The speed of “{name}” is {speed}.").format(name=owner, speed=speed)
        raise Unplayable(PlaybackErrorCode.INVALID_SPEED, message)
    return speed


def _invalid(message: str) -> Unplayable:
    return Unplayable(PlaybackErrorCode.INVALID_PLAYABLE_DATA, message)
