"""Keeps a project's graphs apart by their ids, which name their exports."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from flipgraph.edits.numbering import free_name
from flipgraph.export.writing.output import file_stem
from flipgraph.limits import MAX_JSON_BYTES
from flipgraph.model import Document
from flipgraph.problems import FlipgraphError
from flipgraph.storage.files import read_file
from flipgraph.storage.formats import parse
from flipgraph.storage.project import graphs_in, project_root


def clash_key(graph_id: str) -> str:
    """Windows and macOS take Hero and hero for one file."""
    return file_stem(graph_id).casefold()


def graphs_by_id(root: Path) -> Mapping[str, Sequence[Path]]:
    """By `clash_key`."""
    found: dict[str, list[Path]] = {}
    for path in graphs_in(root):
        if graph_id := _id_on_disk(path):
            found.setdefault(clash_key(graph_id), []).append(path)
    return found


def id_for_copy(document: Document, path: Path) -> str:
    """The id of the graph when it is saved as `path`, so that it replaces no other's export."""
    if not os.path.lexists(document.path):  # it moves, and the game must still find it
        return document.graph.id
    if replaced_id := _id_on_disk(path):
        return replaced_id
    taken = graphs_by_id(project_root(path))
    wanted = document.graph.id if path.stem == document.path.stem else path.stem
    return free_name(wanted, lambda it: clash_key(it) in taken)


def _id_on_disk(path: Path) -> str | None:
    try:
        graph_id = parse(read_file(path, MAX_JSON_BYTES), path).get("id")
    except FlipgraphError:  # it cannot be exported either
        return None
    return graph_id if isinstance(graph_id, str) and graph_id.strip() else None
