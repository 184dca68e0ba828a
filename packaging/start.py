"""The script behind both executables of the desktop build."""

import sys
from pathlib import Path

from flipgraph_app import desktop
from flipgraph_app.cli.main import main

if Path(sys.executable).stem == "flipgraph-workbench":
    desktop.main()
else:
    main(prog_name="flipgraph")
