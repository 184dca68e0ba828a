"""A graph with one of each kind of file, for the storage tests."""

import io
import json
import subprocess
import sys
from pathlib import Path

from PIL import Image

from flipgraph.model import ClipFile, Frame, Source, Sprite, SpriteTable
from flipgraph.storage.documents import Store
from tests.builders import blank_clip, chain_document, color, guid

SHEET = "art/hero.aseprite.png"
TABLE = f"{SHEET}.flipsprites"
CLIP = "shared/blink.flipclip"
GRAPH = "hero.flipgraph"


def png(number):
    data = io.BytesIO()
    Image.new("RGBA", (8, 8), color(number)).save(data, "PNG")
    return data.getvalue()


def edition(folder, number=0):
    """Each of its four files differs from that of any other `number`."""
    size = {"width": 8, "height": 8, "canvas_width": 8, "canvas_height": 8}
    sprite = Sprite(id="s", name=f"edition {number}", x=0, y=0, pivot_x=4, pivot_y=4, **size)
    frame = Frame(texture=SHEET, sprite="s", duration_ms=100 + number)
    source = Source(id=guid("source"), path="art/hero.aseprite", texture=SHEET)
    return (
        chain_document("idle", "talk", path=folder / GRAPH)
        .with_graph(display_name=f"艾达 {number}", sources=(source,), shared_clips=(CLIP,))
        .but(
            clip_files={CLIP: ClipFile(clip=blank_clip("blink").but(frames=(frame,)))},
            sprite_tables={
                SHEET: SpriteTable(texture_width=8, texture_height=8, sprites=(sprite,))
            },
            textures={SHEET: png(number)},
        )
    )


def opened(folder):
    """Edition 0 saved, and loaded by a new store."""
    Store().save(edition(folder))
    store = Store()
    return store, store.load(folder / GRAPH)


def files_of(folder):
    """Every file, hidden ones too."""
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def change_json(path, **fields):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | fields), "utf-8")


def start_python(code, *arguments):
    """A real process that can import this module."""
    return subprocess.Popen(
        [sys.executable, "-c", code, *map(str, arguments)],
        cwd=Path(__file__).resolve().parents[3],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
