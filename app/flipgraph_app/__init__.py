"""The `flipgraph` command and the workbench. Private: the commands are the interface."""
