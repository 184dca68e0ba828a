#!/bin/sh
# Adds this folder's Flipgraph to your menu, your PATH and the .flipgraph file type. Needs no root.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$HOME/.local/bin"
ln -sf "$here/flipgraph" "$here/flipgraph-workbench" "$HOME/.local/bin/"
install -Dm644 "$here/flipgraph.png" "$data/icons/hicolor/256x256/apps/flipgraph.png"
install -Dm644 "$here/flipgraph-mime.xml" "$data/mime/packages/flipgraph.xml"
mkdir -p "$data/applications"
# By its full path, since the desktop may not have ~/.local/bin on its PATH.
sed "s|^Exec=.*|Exec=\"$HOME/.local/bin/flipgraph-workbench\" %F|" "$here/flipgraph.desktop" \
    >"$data/applications/flipgraph.desktop"
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
