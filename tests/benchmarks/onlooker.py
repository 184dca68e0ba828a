"""A stand-in for the workbench, which watches one player of the game that a benchmark starts."""

import os
import tempfile
import threading
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

from tests.link.stand_in import PATIENCE, StandIn


@contextmanager
def watching(name, stand_in=StandIn):
    """Gives the stand-in. The game must have talked to it for a while, and then have hung up."""
    counts = Counter()

    def watch():
        workbench.welcome()
        workbench.send("watch", player=name)
        counts.update(message["type"] for message in iter(workbench.receive, None))

    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, FLIPGRAPH_LINK=str(Path(folder, "link.json"))),
        closing(stand_in()) as workbench,
    ):
        (thread := threading.Thread(target=watch, daemon=True)).start()
        yield workbench
        thread.join(PATIENCE)
    assert min(counts["frames"], counts["report"]) >= 20, counts
