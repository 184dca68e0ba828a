"""Loads a graph with the files that it names, and saves them."""

from pathlib import Path

from flipgraph.limits import MAX_JSON_BYTES
from flipgraph.model import ClipFile, Document, GraphFile, SpriteTable
from flipgraph.model.paths import SPRITES_SUFFIX, absolute, rebased_clip
from flipgraph.problems import FlipgraphError
from flipgraph.storage.files import read_file, write_file
from flipgraph.storage.formats import decode, encode


def load_document(path: Path, *, textures: bool = True) -> Document:
    path = absolute(path)
    graph = decode(GraphFile, read_file(path, MAX_JSON_BYTES), path)
    return with_named_files(Document(path, graph), textures=textures)


def with_named_files(document: Document, *, textures: bool = True) -> Document:
    """Read each shared clip, sprite table and texture that the document names and lacks."""
    clips, tables = dict(document.clip_files), dict(document.sprite_tables)
    pictures, unreadable = dict(document.textures), {}
    for stored in set(document.graph.shared_clips) - set(clips):
        path = document.resolve(stored)
        try:
            file = decode(ClipFile, read_file(path, MAX_JSON_BYTES), path)
            clips[stored] = file.but(clip=rebased_clip(file.clip, path.parent, document.folder))
        except FlipgraphError as error:
            unreadable[stored] = error.problems[0]
    for stored in document.but(clip_files=clips).texture_paths():
        path = document.resolve(stored + SPRITES_SUFFIX)
        try:
            if stored not in tables:
                tables[stored] = decode(SpriteTable, read_file(path, MAX_JSON_BYTES), path)
        except FlipgraphError as error:
            unreadable[stored + SPRITES_SUFFIX] = error.problems[0]
        try:
            if textures and stored not in pictures:
                pictures[stored] = read_file(document.resolve(stored))
        except FlipgraphError as error:
            unreadable[stored] = error.problems[0]
    return document.but(
        clip_files=clips, sprite_tables=tables, textures=pictures, unreadable=unreadable
    )


class Store:
    """The files of one document, and what they held when it was last loaded or saved."""

    def load(self, path: Path) -> Document:
        return load_document(path)

    def save(self, document: Document, *, overwrite: bool = False) -> None:
        for source in document.graph.sources:
            if source.is_native and source.texture in document.textures:
                write_file(document.resolve(source.texture), document.textures[source.texture])
        for stored, table in document.sprite_tables.items():
            write_file(document.resolve(stored + SPRITES_SUFFIX), encode(table))
        for stored, file in document.clip_files.items():
            path = document.resolve(stored)
            clip = rebased_clip(file.clip, document.folder, path.parent)
            write_file(path, encode(file.but(clip=clip)))
        write_file(document.path, encode(document.graph))
