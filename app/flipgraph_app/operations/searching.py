"""Finds what is named in a graph, or in all the graphs of a project."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from flipgraph.collector import collector_paused
from flipgraph.model import Clip, Document
from flipgraph.model.events import frame_events
from flipgraph.model.nodes import EventNode
from flipgraph.model.subjects import edge_subject, subject_of, told_apart
from flipgraph.problems import FlipgraphError, Kind, Subject
from flipgraph.progress import Progress, unwatched
from flipgraph.storage.documents import load_document
from flipgraph.storage.files import Stamp, identity, stamp_of
from flipgraph.storage.project import graphs_in


@dataclass(frozen=True, slots=True)
class Entry:
    graph: Path
    subject: Subject
    """Where it is. It holds no record, so that an index keeps no graph in memory."""
    name: str
    remark: str = ""
    """What else it is found by."""
    is_event: bool = False
    frame: int | None = None
    flow_ids: tuple[str, ...] = ()
    """Those that pass a node, which tell it from others of its name."""


@dataclass(frozen=True, slots=True)
class ProjectIndex:
    entries: list[Entry]
    unreadable: list[Path]


def entries_of(document: Document) -> list[Entry]:
    return list(_entries(document))


def matching(entries: Iterable[Entry], text: str) -> list[Entry]:
    """Those with every word, in their order, but that an exact name and then its start lead."""
    text = text.strip().casefold()
    words = text.split()
    found = [
        entry
        for entry in entries
        if all(map(f"{entry.name}\n{entry.remark}".casefold().__contains__, words))
    ]
    found.sort(key=lambda it: ((name := it.name.casefold()) != text, not name.startswith(text)))
    return found


@collector_paused()  # each full collection would stop the window's thread too
def index_project(
    document: Document,
    root: Path,
    progress: Progress = unwatched,
    also_open: Sequence[Document] = (),
) -> ProjectIndex:
    """The other graphs of the project, as they are on disk unless they are open."""
    held = {identity(it.path) for it in (document, *also_open)}
    graphs = [path for path in graphs_in(root) if identity(path) not in held]
    within = (it for it in also_open if it.path.is_relative_to(root))
    index = ProjectIndex([entry for it in within for entry in _entries(it)], [])
    for done, path in enumerate(graphs):
        progress(done, len(graphs))
        try:
            index.entries.extend(_stored_entries(path))
        except FlipgraphError:
            index.unreadable.append(path)
    return index


def _stored_entries(path: Path) -> list[Entry]:
    """Read again only when the graph or one of its shared clips has changed."""
    kept = _kept_for(path)
    if not kept.stamps or any(stamp_of(file) != stamp for file, stamp in kept.stamps.items()):
        stamps = {path: stamp_of(path)}
        document = load_document(path, textures=False)
        stamps |= {it: stamp_of(it) for it in map(document.resolve, document.graph.shared_clips)}
        kept.entries, kept.stamps = entries_of(document), stamps
    return kept.entries


@dataclass(slots=True)
class _Kept:
    entries: list[Entry]
    stamps: dict[Path, Stamp | None]


@lru_cache(4096)
def _kept_for(_path: Path) -> _Kept:
    return _Kept([], {})


def _entries(document: Document) -> Iterator[Entry]:
    graph = document.graph

    def entry(subject: Subject, name: str, *others: str | None, **how: Any) -> Entry:
        remark = " · ".join(dict.fromkeys(it for it in others if it and it != name))
        subject = replace(told_apart(document, subject), record=None)
        flows = document.flows_through(subject.id) if subject.kind is Kind.NODE else ()
        return Entry(
            document.path, subject, name, remark, flow_ids=tuple(it.id for it in flows), **how
        )

    for each in document.playables:
        tag = each.import_info.tag if isinstance(each, Clip) and each.import_info else None
        yield entry(subject_of(each), each.id, each.display_name, tag)
    for parameter in graph.parameters:
        yield entry(subject_of(parameter), parameter.id, *parameter.choices)
    for layer in graph.layers:
        yield entry(subject_of(layer), layer.id)
    for owner, event in frame_events(document):
        yield entry(subject_of(owner), event.name, event.value, is_event=True, frame=event.frame)
    for node in graph.nodes:
        if isinstance(node, EventNode):
            yield entry(subject_of(node), node.name, node.value, node.label, is_event=True)
        else:
            yield entry(subject_of(node), node.label, node.played_id, node.parameter_id)
    for comment in graph.editor.comments:
        note = " ".join(comment.text.partition("\n")[2].split())
        yield entry(Subject(Kind.COMMENT, comment.id, comment.label), comment.label, note)
    for edge in (edge for edge in graph.edges if edge.tests):
        tested = dict.fromkeys(test.parameter for test in edge.tests)
        yield entry(edge_subject(document, edge), ", ".join(tested))
