"""The files that saving a document may write, and what each should hold."""

from dataclasses import dataclass
from pathlib import Path

from flipgraph.model import ClipFile, Document
from flipgraph.model.paths import SPRITES_SUFFIX, rebased_clip
from flipgraph.model.record import StoredFile
from flipgraph.model.sources import NATIVE_SUFFIXES
from flipgraph.problems import FlipgraphError
from flipgraph.storage.formats import decode, encode, with_line_ends_of

_BAKED_SUFFIXES = tuple(f"{suffix}.png" for suffix in NATIVE_SUFFIXES)


@dataclass(frozen=True, slots=True)
class Part:
    path: Path
    content: StoredFile | bytes
    """As the document holds it: a clip's paths are relative to `graph_folder`."""
    graph_folder: Path

    def to_bytes(self, old: bytes | None) -> bytes:
        content = self.content
        if isinstance(content, bytes):
            return content
        if isinstance(content, ClipFile):
            content = rebased_file(content, self.graph_folder, self.path.parent)
        return with_line_ends_of(old, encode(content, self.path))

    def is_held_by(self, data: bytes | None) -> bool:
        """Whether loading `data` gives this content, however it is spelled."""
        if data == self.to_bytes(data):
            return True
        if data is None or isinstance(self.content, bytes):
            return False
        try:
            file = decode(type(self.content), data, self.path)
        except FlipgraphError:
            return False
        if isinstance(file, ClipFile):
            file = rebased_file(file, self.path.parent, self.graph_folder)
        return encode(file) == encode(self.content)

    def check_loadable(self, data: bytes) -> None:
        if not isinstance(self.content, bytes):
            decode(type(self.content), data, self.path)


def rebased_file(file: ClipFile, old_folder: Path, new_folder: Path) -> ClipFile:
    return file.but(clip=rebased_clip(file.clip, old_folder, new_folder))


def parts_of(document: Document) -> list[Part]:
    """In the order of writing: each file before those that refer to it."""
    textures = document.textures
    contents: dict[str, StoredFile | bytes] = {
        **{stored: textures[stored] for stored in baked_sheets(document) if stored in textures},
        **{stored + SPRITES_SUFFIX: table for stored, table in document.sprite_tables.items()},
        **document.clip_files,
    }
    by_path = {document.resolve(stored): content for stored, content in contents.items()}
    by_path[document.path] = document.graph
    return [Part(path, content, document.folder) for path, content in by_path.items()]


def baked_sheets(document: Document) -> list[str]:
    """The textures that Flipgraph makes itself. It never writes an artist's picture."""
    sources = document.graph.sources
    named = {source.texture for source in sources}
    baked = [source.texture for source in sources if source.is_native and source.texture]
    # Clips may be kept when their source is removed, before its sheet was ever saved.
    return baked + [
        stored
        for stored in document.textures
        if stored not in named and stored.lower().endswith(_BAKED_SUFFIXES)
    ]


def paths_of(document: Document) -> list[Path]:
    """Those of its parts, and of the parts that it names but could not read."""
    textures = [*document.texture_paths(), *document.sprite_tables]
    stored = [
        *document.graph.shared_clips,
        *document.clip_files,
        *(texture + SPRITES_SUFFIX for texture in textures),
        *baked_sheets(document),
    ]
    return list(dict.fromkeys([document.path, *map(document.resolve, stored)]))
