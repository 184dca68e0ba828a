"""`python -m flipgraph_app` is the `flipgraph` command."""

from flipgraph_app.cli.main import main

main(prog_name="flipgraph")
