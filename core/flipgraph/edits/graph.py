"""Edits of the graph's own name and settings."""

from typing import Any

from flipgraph.i18n import _
from flipgraph.model import Document
from flipgraph.model.subjects import subject_of
from flipgraph.problems import refusal


def set_display_name(document: Document, name: str) -> Document:
    return document.with_graph(display_name=name)


def rename_graph(document: Document, graph_id: str) -> Document:
    graph = document.graph
    if not graph_id.strip():
        raise refusal(
            "empty-id",
            subject_of(graph),
            _("An id cannot be empty."),
            _("Choose a name that the game can find it by."),
        )
    return document.with_graph(
        id=graph_id, display_name=renamed_label(graph.display_name, graph.id, graph_id)
    )


def renamed_label(display_name: str, old_id: str, new_id: str) -> str:
    """A display name that only repeated the id follows it."""
    return new_id if display_name == old_id else display_name


def change_settings(document: Document, **changes: Any) -> Document:
    return document.with_graph(settings=document.graph.settings.but(**changes))


def is_default(document: Document, playable: object) -> bool:
    default_id = document.graph.settings.default_playable_id
    return default_id is not None and document.playable(default_id) is playable
