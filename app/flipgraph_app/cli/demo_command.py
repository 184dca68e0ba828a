"""`flipgraph demo`."""

from pathlib import Path

import click

from flipgraph_app.cli.edit_command import command as edit
from flipgraph_app.cli.edit_command import screenshot_option
from flipgraph_app.demo import demo_copy


@click.command("demo")
@screenshot_option
@click.pass_context
def command(context: click.Context, screenshot: Path | None) -> None:
    """Open a writable copy of the demo in the workbench."""
    graph = demo_copy()
    click.echo(graph)
    context.invoke(edit, file=graph, screenshot=screenshot)
