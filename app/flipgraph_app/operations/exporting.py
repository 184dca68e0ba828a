"""Checks a document and writes an export of it, for the commands and for the window."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from flipgraph.compile.graphs import playable_graph
from flipgraph.export.drawing.animations import ANIMATION_FORMATS
from flipgraph.export.exporters.aseprite_sheet import AsepriteSheetExporter
from flipgraph.export.exporters.engines import PythonExporter, UnityExporter, WebExporter
from flipgraph.export.exporters.exporter import Exporter, ExportOptions
from flipgraph.export.exporters.godot import GodotExporter
from flipgraph.export.exporters.renpy import RenpyExporter
from flipgraph.export.exporters.review import ReviewExporter
from flipgraph.export.flattening import Flattened, flatten, flatten_replay
from flipgraph.export.rendering import RenderOptions, render_animation, render_frames
from flipgraph.export.writing.output import (
    Exported,
    Output,
    content_of,
    file_stem,
    files_of,
    write_output,
)
from flipgraph.i18n import _
from flipgraph.memory import within_memory
from flipgraph.model import Document
from flipgraph.model.paths import absolute
from flipgraph.model.subjects import subject_of
from flipgraph.preview.recording import Script
from flipgraph.preview.replay import Replay, read_recording
from flipgraph.problems import FlipgraphError, Problem, Severity, errors_in, refusal
from flipgraph.progress import Progress, unwatched
from flipgraph.storage.files import identity
from flipgraph.storage.pictures import with_fresh_pictures
from flipgraph.storage.project import project_root
from flipgraph.validation.files import file_problems
from flipgraph.validation.project import project_problems
from flipgraph.validation.structure import structure_problems
from flipgraph_app.operations.graph_ids import clash_key, graphs_by_id
from flipgraph_importers.checking import require_fresh
from flipgraph_importers.readers.folder import is_passed_over, is_picture

TARGETS: Mapping[str, type[Exporter]] = {
    "web": WebExporter,
    "unity": UnityExporter,
    "godot": GodotExporter,
    "python": PythonExporter,
    "renpy": RenpyExporter,
    "aseprite-json": AsepriteSheetExporter,
    "review": ReviewExporter,
}
TAGGED_TARGET = "aseprite-json"
"""The one whose tags can have a prefix."""

_PLAIN = RenderOptions()


@dataclass(frozen=True, slots=True)
class Destination:
    """Where an export goes, and how."""

    target: str
    folder: Path
    extrusion: int | None = None
    tag_prefix: str = ""

    @property
    def joins_graphs(self) -> bool:
        return TARGETS[self.target].JOINS_GRAPHS

    def start(self, project_name: str | None = None) -> "ExportRun":
        return ExportRun(self.target, self.folder, project_name, self.extrusion, self.tag_prefix)

    def export(self, document: Document, progress: Progress = unwatched) -> Exported:
        run = self.start()
        own, shared = run.add(document, progress), run.finish()
        return Exported([*own.files, *shared.files], [*own.notes, *shared.notes])


def export(
    document: Document, target: str, folder: Path, progress: Progress = unwatched
) -> Exported:
    """Export one graph, saved or not. If it raises, `Cancelled` too, nothing was written."""
    return Destination(target, folder).export(document, progress)


def render(
    document: Document,
    playable_id: str,
    path: Path,
    options: RenderOptions = _PLAIN,
    progress: Progress = unwatched,
) -> Exported:
    """`path` is an animation if its suffix is in `ANIMATION_FORMATS`, and otherwise a folder."""
    with within_memory(subject_of(document.playable(playable_id) or document.graph)):
        document = with_fresh_pictures(document)
        flattened = _flattened(document, playable_id, options.script)
        return _render(document, flattened, absolute(path), options, progress)


def render_replay(
    document: Document, recording: Path, start_ms: float, path: Path, options: RenderOptions
) -> Exported:
    """Of the options' script, only the length counts."""
    with within_memory(subject_of(document.graph)):
        document, read = with_fresh_pictures(document), read_recording(recording)
        replay = Replay(playable_graph(document), read, recording)
        flattened = flatten_replay(document, replay, start_ms, start_ms + options.script.length_ms)
        options = replace(options, script=Script(whole_character=read.is_character))
        return _render(document, flattened, absolute(path), options, unwatched)


def _render(
    document: Document, flattened: Flattened, path: Path, options: RenderOptions, progress: Progress
) -> Exported:
    warnings = _require_playable(document, flattened)
    is_folder = os.path.isdir(path)  # noqa: PTH112 - `Path.is_dir` raises where access is denied
    if (form := ANIMATION_FORMATS.get(path.suffix.lower())) and not is_folder:
        output = render_animation(document, flattened, path.name, form, options, progress)
        return _write(output, path.parent, files_of(document), warnings)
    output = render_frames(document, flattened, options, progress)
    return _write(output, path, files_of(document), warnings)


class ExportRun:
    """Exports graphs to one folder: `add` each, and then `finish`. A refused graph harms none."""

    def __init__(
        self,
        target: str,
        folder: Path,
        project_name: str | None = None,
        extrusion: int | None = None,
        tag_prefix: str = "",
    ) -> None:
        folder = absolute(folder)
        self._folder = root = _root_of(folder, TARGETS[target].ROOT_FILE)
        subfolder = "".join(f"{part}/" for part in folder.relative_to(root).parts)
        options = ExportOptions(
            project_name, extrusion, lambda name: content_of(root / name), tag_prefix, subfolder
        )
        self._exporter = TARGETS[target](options)
        self._inputs: set[str] = set()
        self._written: dict[str, Path] = {}
        self._projects: dict[Path, Mapping[str, Sequence[Path]]] = {}

    def add(self, document: Document, progress: Progress = unwatched) -> Exported:
        with within_memory(subject_of(document.graph)):
            return self._add(with_fresh_pictures(document), progress)

    def _add(self, document: Document, progress: Progress) -> Exported:
        warnings = _require_sound(document)
        self._inputs |= files_of(document)
        stem = file_stem(document.graph.id)
        if first := self._written.get(clash_key(document.graph.id)):
            raise refusal(
                "duplicate-graph-id",
                subject_of(document.graph),
                _("Its files would replace those of {graph}, which has the same id.").format(
                    graph=document.relative(first)
                ),
                _("Give one of the graphs another id, or export them to different folders."),
            )
        output = self._exporter.add(document, stem, progress)
        if not output.files:
            return Exported((), [*warnings, *output.notes])
        _require_apart_from_art(document, [self._folder / name for name in output.files])
        exported = _write(output, self._folder, self._inputs, warnings + self._namesakes(document))
        self._written[clash_key(document.graph.id)] = document.path
        return exported

    def keep(self, document: Document) -> None:
        """In the place of `add`, for a graph whose earlier export stays. Its id is then taken."""
        self._written.setdefault(clash_key(document.graph.id), document.path)
        self._exporter.keep(document.graph.id)

    def finish(self) -> Exported:
        return write_output(self._exporter.finish(), self._folder, self._inputs)

    def _namesakes(self, document: Document) -> list[Problem]:
        """Another run may have exported them to the same folder."""
        root = project_root(document.path)
        if root not in self._projects:
            self._projects[root] = graphs_by_id(root)
        return [
            Problem(
                "duplicate-graph-id",
                subject_of(document.graph),
                _(
                    "{graph} has the same id, so in one folder their exports replace each other."
                ).format(graph=document.relative(other)),
                _("Give one of the graphs another id, or export them to different folders."),
                Severity.WARNING,
            )
            for other in self._projects[root].get(clash_key(document.graph.id), ())
            if identity(other) != identity(document.path)
        ]


def _root_of(folder: Path, root_file: str) -> Path:
    above = (folder, *folder.parents) if root_file else ()
    return next((each for each in above if os.path.lexists(each / root_file)), folder)


def _require_sound(document: Document) -> list[Problem]:
    """Refuse a graph with errors or changed sources, and return its warnings."""
    found = [*structure_problems(document), *file_problems(document), *project_problems(document)]
    return _warnings_of(found) + require_fresh(document)


def _require_apart_from_art(document: Document, files: Sequence[Path]) -> None:
    """A page in a folder of frames would be one of them at the next refresh, without end."""
    places = {identity(it) for it in {file.parent for file in files if is_picture(file.name)}}
    for source in document.graph.sources:
        art = identity(document.resolve(source.path))
        inside = (Path(it).relative_to(art) for it in places if Path(it).is_relative_to(art))
        if source.enabled and any(not any(map(is_passed_over, it.parts)) for it in inside):
            raise refusal(
                "export-into-art",
                subject_of(source),
                _("The export's pictures would lie in its folder, and be taken for frames."),
                _("Export to another folder."),
            )


def _flattened(document: Document, playable_id: str, script: Script) -> Flattened:
    try:
        return flatten(document, playable_id, script)
    except FlipgraphError as error:  # the cause is among the graph's errors, if it has any
        found = [*structure_problems(document), *file_problems(document)]
        raise FlipgraphError(*errors_in(found), *error.problems) from error


def _require_playable(document: Document, flattened: Flattened) -> list[Problem]:
    """As `_require_sound`, but only for the files and sources behind the frames that are played."""
    frames = [piece.frame for piece in flattened.pieces]
    own = [each for each in structure_problems(document) if each.subject == flattened.subject]
    warnings = _warnings_of([*own, *file_problems(document, frames)])
    return warnings + require_fresh(document, {it.texture for it in frames if it.texture})


def _warnings_of(found: Sequence[Problem]) -> list[Problem]:
    if errors := errors_in(found):
        raise FlipgraphError(*errors)
    return [problem for problem in found if problem.severity is Severity.WARNING]


def _write(output: Output, folder: Path, inputs: set[str], warnings: list[Problem]) -> Exported:
    exported = write_output(output, folder, inputs)
    return Exported(exported.files, [*warnings, *exported.notes])
