"""Exports a bundle with the player that reads it."""

from collections.abc import Mapping

from flipgraph.export.bundle import build_bundle
from flipgraph.export.exporter import Exporter
from flipgraph.export.output import Output
from flipgraph.export.seals import BLANK_SEAL
from flipgraph.model import Document
from flipgraph.progress import Progress
from flipgraph_resources.players import unity_files, web_files


class WebExporter(Exporter):
    def add(self, document: Document, stem: str, progress: Progress) -> Output:
        return build_bundle(document, stem, progress).output(".json", _with_seals(web_files()))


class UnityExporter(Exporter):
    def add(self, document: Document, stem: str, progress: Progress) -> Output:
        bundle = build_bundle(document, stem, progress)
        return bundle.output(".flipbundle", _with_seals(unity_files()))


def _with_seals(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """So that a later release may replace them."""
    comment = f"// {BLANK_SEAL}\n".encode()
    return {
        name: comment + data if name.endswith((".cs", ".js", ".ts")) else data
        for name, data in files.items()
    }
