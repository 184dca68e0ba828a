"""`flipgraph-workbench [FILE...]`: what an icon or a double click starts, with no console."""

import sys
from pathlib import Path

import click

from flipgraph_app.cli.launching import open_workbench


def main() -> None:
    try:
        open_workbench([Path(name) for name in sys.argv[1:]])
    except click.ClickException as error:
        sys.exit(error.message)
