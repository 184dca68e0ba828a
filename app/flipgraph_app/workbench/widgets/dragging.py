"""What is dragged from a list to the canvas, and from the desktop to the window."""

import json
from pathlib import Path

from PySide6.QtCore import QMimeData

_CLIPS = "application/x-flipgraph-clip-ids"


def clips_for_dragging(clip_ids: list[str]) -> QMimeData:
    data = QMimeData()
    data.setData(_CLIPS, json.dumps(clip_ids).encode())
    return data


def dragged_clip_ids(data: QMimeData) -> list[str]:
    return json.loads(bytes(data.data(_CLIPS).data())) if data.hasFormat(_CLIPS) else []


def dragged_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
