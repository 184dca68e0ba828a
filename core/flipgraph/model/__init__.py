"""The data that Flipgraph stores and edits. Private: the file formats are the stable interface."""

from flipgraph.model.clips import Clip, ClipFile, Frame, ImportInfo
from flipgraph.model.document import Document
from flipgraph.model.flows import Condition, Edge, Event, Flow, Node
from flipgraph.model.graph import EditorData, FlowLook, GraphFile, NodeLook, Settings
from flipgraph.model.sources import Pivot, Source
from flipgraph.model.sprites import Sprite, SpriteTable

__all__ = [
    "Clip",
    "ClipFile",
    "Condition",
    "Document",
    "Edge",
    "EditorData",
    "Event",
    "Flow",
    "FlowLook",
    "Frame",
    "GraphFile",
    "ImportInfo",
    "Node",
    "NodeLook",
    "Pivot",
    "Settings",
    "Source",
    "Sprite",
    "SpriteTable",
]
