"""Merges three versions of a graph, clip or sprite table, as git asks of a merge driver."""

import json
from pathlib import Path
from typing import Any

from flipgraph.edits.refresh.marks import without_marks
from flipgraph.i18n import _
from flipgraph.limits import MAX_JSON_BYTES
from flipgraph.merge.canvases import on_common_canvases, unrecorded_canvases
from flipgraph.merge.cases import put_cases_in_order
from flipgraph.merge.clashes import clashes
from flipgraph.merge.covering import clear_of_ours
from flipgraph.merge.following import (
    renamed_flows,
    stranded,
    with_frames_of,
    with_layers_renamed,
    with_looks_renamed,
)
from flipgraph.merge.markers import marked_up
from flipgraph.merge.parameters import with_common_names
from flipgraph.merge.trees import ABSENT, Conflict, conflicts_in, is_reordered, merged
from flipgraph.model import Clip, ClipFile, GraphFile, SpriteTable
from flipgraph.model.record import StoredFile
from flipgraph.model.subjects import subject_of
from flipgraph.problems import Kind, Problem, Subject
from flipgraph.storage.files import read_file, write_file
from flipgraph.storage.formats import encode, parse, validated, with_line_ends_of

_KINDS = {
    "clips": Kind.CLIP,
    "flows": Kind.FLOW,
    "nodes": Kind.NODE,
    "edges": Kind.EDGE,
    "sources": Kind.SOURCE,
    "parameters": Kind.PARAMETER,
    "clip_sets": Kind.CLIP_SET,
    "layers": Kind.LAYER,
}
_WRITTEN_IF_USED = ("parameters", "layers", "clip_sets")
_SHOWN_CHARACTERS = 60


def merge_files(base: Path, ours: Path, theirs: Path, name: Path | None = None) -> list[Problem]:
    """Write the merge to `ours`, and return its conflicts and warnings.

    `name` is the file's, for messages.

    If a version cannot be read, this raises and `ours` stays as it is.
    """
    name = name or ours
    ours_data = read_file(ours, MAX_JSON_BYTES)
    base_data = read_file(base, MAX_JSON_BYTES)
    our_file = _version(ours_data, _("{name} (ours)").format(name=name))
    kind = type(our_file)
    their_data = read_file(theirs, MAX_JSON_BYTES)
    their_file = _version(their_data, _("{name} (theirs)").format(name=name), kind)
    base_file = None  # git gives an empty base when both branches added the file
    if base_data:
        base_file = _version(base_data, _("{name} (base)").format(name=name), kind)
    graphs: list[GraphFile] = []
    unmarked: list[Problem] = []
    match base_file, our_file, their_file:
        case GraphFile() as was, GraphFile() as mine, GraphFile() as yours:
            graphs, unmarked = _in_common_terms(was, mine, yours)
            base_file, our_file, their_file = *graphs[:2], clear_of_ours(*graphs)
    tree = merged(_tree(base_file) if base_file else ABSENT, _tree(our_file), _tree(their_file))
    # Enough for whichever side of a conflict is kept. Without one, `encode` works it out.
    tree["format_version"] = max(our_file.least_version, their_file.least_version)
    if graphs:
        unmarked += put_cases_in_order(tree["edges"], *graphs)
        unmarked += _disputed_layer_order(*graphs)
    if kind is GraphFile:
        _drop_looks_of_the_deleted(tree)
        if not tree["editor"]["comments"]:
            del tree["editor"]["comments"]
        tree = {key: value for key, value in tree.items() if value or key not in _WRITTEN_IF_USED}
    if conflicts := list(conflicts_in(tree)):
        data = marked_up(tree)
        problems = [_problem(conflict, name, our_file, their_file) for conflict in conflicts]
    else:
        file = validated(kind, tree, name)
        sides = [side for side in (our_file, their_file) if isinstance(side, GraphFile)]
        data, problems = encode(file), clashes(file, sides) if isinstance(file, GraphFile) else []
    write_file(ours, with_line_ends_of(ours_data, data))
    return [*problems, *unmarked]


def _in_common_terms(*graphs: GraphFile) -> tuple[list[GraphFile], list[Problem]]:
    """The base and both sides, with the merged graph's names, and on its clips' rows."""
    named, problems = with_common_names(*graphs)
    problems += unrecorded_canvases(*graphs)
    base, ours, theirs = named = on_common_canvases(*with_layers_renamed(*named))
    was, mine, yours = (
        [without_marks(clip).model_dump(mode="json") for clip in it.clips] for it in graphs
    )
    records = merged(was, mine, yours, ("clips",))
    # A conflict in another field leaves no doubt about a clip's frames.
    known = (
        {key: value for key, value in record.items() if not any(conflicts_in(value))}
        for record in records
        if isinstance(record, dict)
    )
    clips = [Clip.model_validate(record) for record in known if {"id", "frames"} <= record.keys()]
    new_ids = renamed_flows(base, theirs) | renamed_flows(base, ours)
    problems += [it for side in (ours, theirs) for it in stranded(base, side, clips)]
    return [with_looks_renamed(with_frames_of(it, clips), new_ids) for it in named], problems


def _disputed_layer_order(*graphs: GraphFile) -> list[Problem]:
    base, ours, theirs = ([layer.id for layer in graph.layers] for graph in graphs)
    if not (is_reordered(ours, base) and is_reordered(theirs, base) and is_reordered(theirs, ours)):
        return []
    cause = _("Each side put its layers in another order; the merged graph has ours.")
    remedy = _("Check their order in the workbench.")
    return [Problem("merge-conflict", subject_of(graphs[1]), cause, remedy)]


def _version(data: bytes, label: str, kind: type[StoredFile] | None = None) -> StoredFile:
    tree = parse(data, Path(label))
    if kind is None:  # git's temporary files have no suffix to tell by
        kind = GraphFile if "id" in tree else ClipFile if "clip" in tree else SpriteTable
    return validated(kind, tree, Path(label))


def _tree(file: StoredFile) -> Any:
    """With every default spelled out, so that leaving one out is not taken for an edit."""
    tree = json.loads(encode(file))
    for name in _WRITTEN_IF_USED if isinstance(file, GraphFile) else ():
        tree.setdefault(name, [])
    if isinstance(file, GraphFile):
        tree["editor"].setdefault("comments", [])
    return tree


def _drop_looks_of_the_deleted(graph: dict[str, Any]) -> None:
    """Moving a node that the other side deleted is no conflict."""
    for section in ("nodes", "flows"):
        ids = {record["id"] for record in graph[section] if isinstance(record, dict)}
        ids |= {record.place[-1] for record in graph[section] if isinstance(record, Conflict)}
        looks = graph["editor"][section]
        for key in [key for key, look in looks.items() if isinstance(look, Conflict)]:
            if key not in ids:
                del looks[key]


def _problem(conflict: Conflict, name: Path, *sides: StoredFile) -> Problem:
    subject, field = _subject(conflict, name, sides)
    if conflict.ours is ABSENT:
        cause = _("Our side deleted it, and theirs changed it.")
    elif conflict.theirs is ABSENT:
        cause = _("Our side changed it, and theirs deleted it.")
    elif isinstance(conflict.ours, dict | list):
        cause = _("Each side has its own version of it.")
    else:
        cause = _("Our side has {ours}, and theirs has {theirs}.").format(
            ours=_shown(conflict.ours), theirs=_shown(conflict.theirs)
        )
    if field:
        cause = _("The conflict is in “{field}”. {cause}").format(field=field, cause=cause)
    remedy = _("Keep one side between the markers in {name}, and delete the markers.")
    return Problem("merge-conflict", subject, cause, remedy.format(name=name))


def _subject(conflict: Conflict, name: Path, sides: tuple[StoredFile, ...]) -> tuple[Subject, str]:
    """The record that holds the conflict, and the way from it to the value."""
    is_look = conflict.place[0] == "editor"
    place = conflict.place[is_look:]
    if len(place) < 2 or place[0] not in _KINDS or not isinstance(sides[0], GraphFile):
        return Subject.file(name), ".".join(conflict.place)
    section, record_id, *field = place
    records = (record for side in sides for record in getattr(side, section))
    record = next((record for record in records if record.id == record_id), None)
    label = getattr(record, "label", "")
    return Subject(_KINDS[section], record_id, label), ".".join(["editor"] * is_look + field)


def _shown(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)[:_SHOWN_CHARACTERS]
