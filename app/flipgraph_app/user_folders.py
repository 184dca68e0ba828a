"""Where Flipgraph keeps what belongs to the user and not to a project."""

import os
from pathlib import Path

from platformdirs import user_data_path


def user_data_folder() -> Path:
    """`$FLIPGRAPH_HOME` if it is set. The folder may not exist yet."""
    if home := os.environ.get("FLIPGRAPH_HOME"):
        return Path(home).absolute()
    return user_data_path("Flipgraph", appauthor=False)


def recovery_folder() -> Path:
    return user_data_folder() / "recovery"
