"""Writes a tree with git's conflict markers. Keeping either side of each gives valid JSON."""

import json
from typing import Any

from flipgraph.merge.trees import ABSENT, Conflict

_INDENT = "  "


def marked_up(tree: Any) -> bytes:
    return "".join(f"{line}\n" for line in _lines(tree, "", "", "")).encode()


def _lines(value: Any, indent: str, lead: str, trail: str) -> list[str]:
    if value is ABSENT:
        return []
    if isinstance(value, Conflict):
        ours, theirs = (_lines(side, indent, lead, trail) for side in (value.ours, value.theirs))
        return ["<<<<<<< ours", *ours, "=======", *theirs, ">>>>>>> theirs"]
    if not isinstance(value, dict | list) or not value:
        return [f"{indent}{lead}{_text(value)}{trail}"]
    if isinstance(value, dict):
        brackets, members = "{}", [(f"{_text(key)}: ", item) for key, item in value.items()]
    else:
        brackets, members = "[]", [("", item) for item in value]
    certain = [row for row, (_label, item) in enumerate(members) if not _may_vanish(item)]
    if not certain and len(members) > 1:  # no comma would be right for every choice
        both = Conflict((), _side(value, "ours"), _side(value, "theirs"))
        return _lines(both, indent, lead, trail)
    last = certain[-1] if certain else 0
    lines = [f"{indent}{lead}{brackets[0]}"]
    for row, (label, item) in enumerate(members):
        # Past the last member that is sure to stay, each brings its own comma.
        lines += _lines(item, indent + _INDENT, ", " * (row > last) + label, "," * (row < last))
    return [*lines, f"{indent}{brackets[1]}{trail}"]


def _may_vanish(item: Any) -> bool:
    return isinstance(item, Conflict) and (item.ours is ABSENT or item.theirs is ABSENT)


def _side(conflicts: dict[str, Conflict] | list[Conflict], name: str) -> Any:
    if isinstance(conflicts, list):
        return [value for each in conflicts if (value := getattr(each, name)) is not ABSENT]
    chosen = {key: getattr(each, name) for key, each in conflicts.items()}
    return {key: value for key, value in chosen.items() if value is not ABSENT}


def _text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
