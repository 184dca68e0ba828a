"""Names a record as the subject of a problem."""

from flipgraph.model.clips import Clip
from flipgraph.model.document import Document
from flipgraph.model.flows import Edge, Flow, Node
from flipgraph.model.graph import GraphFile
from flipgraph.model.sources import Source
from flipgraph.problems import Kind, Subject


def subject_of(record: GraphFile | Clip | Flow | Node | Source) -> Subject:
    match record:
        case GraphFile():
            return Subject(Kind.GRAPH, record.id)
        case Clip():
            return Subject(Kind.CLIP, record.id)
        case Flow():
            return Subject(Kind.FLOW, record.id)
        case Node():
            return Subject(Kind.NODE, record.id, record.label)
        case Source():
            return Subject(Kind.SOURCE, record.id, record.label)


def edge_subject(document: Document, edge: Edge) -> Subject:
    ends = (document.node(edge.from_node_id), document.node(edge.to_node_id))
    return Subject(Kind.EDGE, edge.id, " → ".join(node.label if node else "?" for node in ends))
