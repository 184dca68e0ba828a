"""Commands that put sprites into a manual clip."""

from collections.abc import Sequence
from pathlib import Path

from flipgraph.edits.frames import change_frames, insert_frames
from flipgraph.i18n import N_, _
from flipgraph.model import Document, Frame
from flipgraph.model.paths import rebased
from flipgraph.storage.documents import with_named_files
from flipgraph_app.workbench.commands.clips import ask_pictures, read_pictures
from flipgraph_app.workbench.commands.failures import failing_as
from flipgraph_app.workbench.dialogs.sprites import pick_sprites
from flipgraph_app.workbench.state.editor import Editor

_UNUSABLE = N_("The pictures cannot be used.")


@failing_as(_UNUSABLE)
def add_sprites(editor: Editor, clip_id: str, row: int) -> int:
    """Returns how many frames were added."""
    document, frames = _picked(editor, many=True)
    if frames:
        editor.history.push(_("Add frames"), insert_frames(document, clip_id, row, frames))
    return len(frames)


@failing_as(_UNUSABLE)
def replace_sprite(editor: Editor, clip_id: str, rows: Sequence[int]) -> None:
    document, frames = _picked(editor, many=False)
    if frames:
        picture = frames[0].model_dump(include={"texture", "sprite", "name", "source_index"})
        editor.history.push(_("Replace sprite"), change_frames(document, clip_id, rows, **picture))


def paste_frames(
    editor: Editor, clip_id: str, row: int, frames: Sequence[Frame], folder: Path
) -> bool:
    """Their textures count from `folder`, and the graph may not hold them yet."""

    def pasted(document: Document) -> Document:
        here = [
            it.but(texture=it.texture and rebased(it.texture, folder, document.folder))
            for it in frames
        ]
        return with_named_files(insert_frames(document, clip_id, row, here))

    return editor.edit(_("Add frames"), pasted)


def _picked(editor: Editor, *, many: bool) -> tuple[Document, Sequence[Frame]]:
    """With the document that has their sprites, since a picture file may not be sliced yet."""
    frames = pick_sprites(editor.window, editor.document, many=many)
    if frames == [] and (files := ask_pictures(editor)):
        return read_pictures(editor, files)
    return editor.document, frames or []
