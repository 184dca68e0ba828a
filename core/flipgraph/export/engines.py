"""Exports a bundle with the player that reads it."""

import re
from abc import abstractmethod
from collections.abc import Mapping

from flipgraph.export.bundle import build_bundle, encode_json
from flipgraph.export.exporter import Exporter
from flipgraph.export.output import Output
from flipgraph.export.seals import BLANK_SEAL
from flipgraph.model import Document
from flipgraph.progress import Progress
from flipgraph_resources.players import unity_files, web_files


class _EngineExporter(Exporter):
    _SUFFIX: str
    _PLAYER_SERIES: tuple[str, ...] = ()

    @abstractmethod
    def _player_files(self) -> Mapping[str, bytes]: ...

    def add(self, document: Document, stem: str, progress: Progress) -> Output:
        bundle = build_bundle(document, stem, progress)
        files = {name: _with_seal(name, data) for name, data in self._player_files().items()}
        files |= bundle.pages
        files[stem + self._SUFFIX] = encode_json({"generator": BLANK_SEAL, **bundle.data})
        return Output(files, series=[re.escape(stem) + r"\.\d+\.png", *self._PLAYER_SERIES])


class WebExporter(_EngineExporter):
    _SUFFIX = ".json"

    def _player_files(self) -> Mapping[str, bytes]:
        return web_files()


class UnityExporter(_EngineExporter):
    _SUFFIX = ".flipbundle"
    _PLAYER_SERIES = (r"Flipgraph/.*\.cs",)  # Unity would compile another release's scripts too

    def _player_files(self) -> Mapping[str, bytes]:
        return unity_files()


def _with_seal(name: str, data: bytes) -> bytes:
    """So that a later release may replace it."""
    if name.endswith((".cs", ".js", ".ts")):
        return f"// {BLANK_SEAL}\n".encode() + data
    if name.endswith((".asmdef", ".json")):
        return data.replace(b"{", f'{{\n  "generator": "{BLANK_SEAL}",'.encode(), 1)
    return data
