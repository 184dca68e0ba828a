"""Finds where a game's scripts name a playable. They are only ever read."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from flipgraph.limits import MAX_JSON_BYTES
from flipgraph.problems import FlipgraphError
from flipgraph.progress import Progress, unwatched
from flipgraph.storage.files import read_file
from flipgraph.storage.project import files_in

SCRIPT_SUFFIXES = (".cs", ".gd", ".rpy", ".js", ".ts", ".py", ".yarn")
_SHOWN_CHARACTERS = 200


@dataclass(frozen=True, slots=True)
class ScriptLine:
    path: Path
    number: int
    """From 1."""
    text: str
    """Without its indent. Of a very long line, the part around the id."""


def lines_holding(root: Path, playable_id: str, progress: Progress = unwatched) -> list[ScriptLine]:
    """The lines with the id as a whole string, or as a bare argument of a Yarn command."""
    if not playable_id:
        return []
    spellings = {
        playable_id,
        playable_id.replace("'", r"\'"),
        json.dumps(playable_id)[1:-1],
        json.dumps(playable_id, ensure_ascii=False)[1:-1],
    }
    quoted = rf"""(["'`])(?P<id>{"|".join(map(re.escape, spellings))})\\?\1"""
    bare = rf"(?<=\s){re.escape(playable_id)}(?=\s|>>)(?=[^<>]*>>)"
    paths = files_in(root, SCRIPT_SUFFIXES)
    found = []
    for done, path in enumerate(paths):
        progress(done, len(paths))
        text = _text_of(path)
        if not any(spelling in text for spelling in spellings):
            continue
        pattern = re.compile(f"{quoted}|{bare}" if path.suffix.lower() == ".yarn" else quoted)
        for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
            if match := pattern.search(line):
                found.append(ScriptLine(path, number, _excerpt(line, match.start())))
    return found


def _text_of(path: Path) -> str:
    try:
        data = read_file(path, MAX_JSON_BYTES)
    except FlipgraphError:
        return ""
    return data.decode(json.detect_encoding(data), errors="replace")


def _excerpt(line: str, place: int) -> str:
    if len(line) <= _SHOWN_CHARACTERS:
        return line.strip()
    start = max(0, place - _SHOWN_CHARACTERS // 2)
    return line[start : start + _SHOWN_CHARACTERS].strip()
