"""Commands that make, share, find and remove clips."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QCursor

from flipgraph.edits import clips
from flipgraph.edits.frames import DEFAULT_DURATION_MS
from flipgraph.edits.graph import change_settings
from flipgraph.edits.ids import check_new_id, free_id
from flipgraph.edits.references import User, removal_refusal, users_of
from flipgraph.i18n import N_, _
from flipgraph.limits import MAX_JSON_BYTES
from flipgraph.model import Clip, ClipFile, ClipSet, Document, Frame, Node
from flipgraph.model.paths import CLIP_SUFFIX, absolute
from flipgraph.model.subjects import subject_of
from flipgraph.problems import Kind, Subject, refusal
from flipgraph.storage.documents import with_named_files
from flipgraph.storage.files import read_file
from flipgraph.storage.formats import decode
from flipgraph.storage.parts import rebased_file
from flipgraph_app.workbench.commands.failures import failing_as
from flipgraph_app.workbench.dialogs import paths
from flipgraph_app.workbench.dialogs.chooser import choose
from flipgraph_app.workbench.dialogs.grid import ask_grid
from flipgraph_app.workbench.dialogs.naming import NamePrompt
from flipgraph_app.workbench.dialogs.prompts import ask, confirm
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.state.jobs import run_job
from flipgraph_app.workbench.state.selection import record_of
from flipgraph_app.workbench.widgets.captions import KINDS, advice, some_of
from flipgraph_app.workbench.widgets.fields import CheckField
from flipgraph_app.workbench.widgets.lists import Row
from flipgraph_importers.loose import Grid, frames_from_grid, frames_from_pictures

_NO_CLIP = N_("The clip could not be made.")


@failing_as(_NO_CLIP)
def new_clip(editor: Editor) -> None:
    _add_manual(editor, _("clip"), editor.document, ())


@failing_as(_NO_CLIP)
def clip_from_pictures(editor: Editor, files: Sequence[Path] = ()) -> None:
    if files := files or ask_pictures(editor):
        stem = re.sub(r"[\s_.-]*\d+$", "", files[0].stem) or files[0].parent.name
        _add_manual(editor, stem, *read_pictures(editor, files))


def ask_pictures(editor: Editor) -> list[Path]:
    folder = editor.document.folder
    return paths.files_to_open(editor.window, _("Choose Pictures"), folder, paths.PICTURES)


def read_pictures(editor: Editor, files: Sequence[Path]) -> tuple[Document, Sequence[Frame]]:
    document = editor.document
    return run_job(
        editor.window,
        _("Reading pictures…"),
        lambda _progress: frames_from_pictures(document, files, DEFAULT_DURATION_MS),
    )


@failing_as(_NO_CLIP)
def clip_from_grid(
    editor: Editor, sheet: Path | None = None, answer: tuple[Grid, int] | None = None
) -> None:
    document, window = editor.document, editor.window
    sheet = sheet or paths.file_to_open(
        window, _("Choose a Sheet"), document.folder, paths.PICTURES
    )
    if sheet and (chosen := answer or ask_grid(window, sheet)):
        sliced = run_job(
            window,
            _("Reading pictures…"),
            lambda _progress: frames_from_grid(document, sheet, *chosen),
        )
        _add_manual(editor, sheet.stem, *sliced)


def _add_manual(editor: Editor, name: str, sliced: Document, frames: Sequence[Frame]) -> None:
    def add(clip_id: str, file: str | None) -> Document:
        return clips.add_manual_clip(sliced, clip_id, frames, file)

    _create(editor, _("New manual clip"), name, add)


@failing_as(_NO_CLIP)
def copy_as_manual(editor: Editor) -> None:
    (clip_id,) = editor.selection.ids(Kind.CLIP)[-1:]
    heading = _("Copy “{id}” as a manual clip").format(id=clip_id)
    _create(
        editor, heading, f"{clip_id}_copy", partial(clips.copy_as_manual, editor.document, clip_id)
    )


def _create(
    editor: Editor, heading: str, name: str, make: Callable[[str, str | None], Document]
) -> None:
    document = editor.document
    check = partial(check_new_id, document)
    prompt = NamePrompt(editor.window, heading, free_id(document, name), _("Create"), check)
    is_shared = CheckField(_("Keep it in a file of its own, which other graphs can share"))
    prompt.add(is_shared)
    clip_id, file = prompt.name(), None
    if clip_id is None or (is_shared.isChecked() and not (file := _new_clip_file(editor, clip_id))):
        return
    editor.history.push(_("Create clip “{id}”").format(id=clip_id), make(clip_id, file))
    editor.selection.locate(Subject(Kind.CLIP, clip_id))


def _new_clip_file(editor: Editor, clip_id: str) -> str | None:
    proposal = editor.document.folder / (re.sub(r'[\\/:*?"<>|]', "_", clip_id) + CLIP_SUFFIX)
    path = paths.file_to_write(editor.window, _("Keep the Clip In"), proposal, paths.CLIPS)
    if path and (path.exists() or editor.history.sharing.holder_of(absolute(path))):
        raise refusal(
            "file-exists",
            Subject.file(path),
            _("It exists already, and other graphs may use it."),
            _("Choose a new file name."),
        )
    return editor.document.relative(path) if path else None


@failing_as(N_("The shared clip could not be added."))
def add_shared_clip(editor: Editor, path: Path | None = None) -> None:
    document = editor.document
    path = path or paths.file_to_open(
        editor.window, _("Add Shared Clip"), document.folder, paths.CLIPS
    )
    if path is None:
        return
    file = decode(ClipFile, read_file(path, MAX_JSON_BYTES), path)
    file = rebased_file(file, absolute(path).parent, document.folder)
    added = with_named_files(clips.add_shared_clip(document, document.relative(path), file))
    editor.history.push(_("Add shared clip “{id}”").format(id=file.clip.id), added)
    editor.selection.locate(Subject(Kind.CLIP, file.clip.id))


def find_references(editor: Editor) -> None:
    assert editor.selection.primary is not None
    document, clip_id = editor.document, editor.selection.primary.id
    users = users_of(document, clip_id)
    if not users:
        editor.refused.emit(_("No node plays “{id}”. Drag it onto the canvas.").format(id=clip_id))
        return
    rows = [Row(_reference_cells(document, user), [subject_of(user)]) for user in users]
    if len(playing := [subject_of(user) for user in users if isinstance(user, Node)]) > 1:
        rows.append(
            Row(
                (_("All of them") if len(playing) == len(users) else _("All its nodes"), ""),
                playing,
            )
        )
    hint = _("Uses of “{id}”").format(id=clip_id)
    if (
        chosen := rows[0].payload
        if len(rows) == 1
        else choose(editor.window, hint, rows, QCursor.pos())
    ):
        editor.selection.locate(*chosen)


def _reference_cells(document: Document, user: User) -> tuple[str, str]:
    if isinstance(user, Node):
        return user.label, some_of([flow.id for flow in document.flows_through(user.id)], 3)
    return user.id, _(KINDS[subject_of(user).kind])


def make_default(editor: Editor) -> None:
    assert editor.selection.primary is not None
    playable_id = editor.selection.primary.id
    name = _("Make “{id}” the default").format(id=playable_id)
    editor.edit(name, change_settings, default_playable_id=playable_id)


def remove_clips(editor: Editor) -> None:
    """And clip sets."""
    document = editor.document
    records = (record_of(document, subject) for subject in editor.selection.subjects)
    chosen = [record for record in records if isinstance(record, Clip | ClipSet)]
    clip_ids = [clip.id for clip in chosen]
    for clip in chosen:
        if reason := removal_refusal(document, clip, clip_ids):
            _show_why_needed(editor, clip, advice(reason.problems[0]))
            return
    are_sets = all(isinstance(each, ClipSet) for each in chosen)
    name = _("Remove clip set “{id}”") if are_sets else _("Remove clip “{id}”")
    name = name.format(id=some_of(clip_ids, 3))
    text = "\n\n".join(dict.fromkeys(_fate_of(document, clip) for clip in chosen))
    if confirm(editor.window, name, text, _("Remove")):
        editor.edit(name, clips.remove_clips, chosen)


def remove_unread_clip(editor: Editor, stored: str) -> None:
    """A shared clip whose file is gone or broken, and which the browser therefore lacks."""
    name = _("Remove clip “{id}”").format(id=stored)
    text = _("The graph stops looking for its file. Nodes that played it need another clip.")
    if confirm(editor.window, name, text, _("Remove")):
        editor.edit(name, clips.remove_shared_clip, stored)


def _show_why_needed(editor: Editor, clip: Clip | ClipSet, reason: str) -> None:
    heading = _("“{id}” cannot be removed.").format(id=clip.id)
    if ask(editor.window, heading, reason, _("Show Me")) == 0:
        editor.selection.select(subject_of(clip))
        is_used = users_of(editor.document, clip.id)
        editor.actions["find_references" if is_used else "graph_properties"].trigger()


def _fate_of(document: Document, clip: Clip | ClipSet) -> str:
    if isinstance(clip, ClipSet):
        return _("The set is deleted from the graph. Its clips and its parameter stay.")
    if document.clip_path(clip):
        return _("It leaves this graph. Its file stays, and so do the other graphs that use it.")
    if clip.import_info and not clip.is_missing:
        return _(
            "It is deleted from the graph. The next refresh brings it back, "
            "unless the source ignores its tag."
        )
    return _("It is deleted from the graph. Its pictures stay.")
