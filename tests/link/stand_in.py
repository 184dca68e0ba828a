"""A stand-in for the workbench's side of the link, which can also misbehave."""

import base64
import json
import os
import socket
from pathlib import Path

from flipgraph.export.bundle import encode_json, pack_bundle
from flipgraph.progress import unwatched

TOKEN = "0123456789abcdef"
PATIENCE = 60


class StandIn:
    """It speaks lines of JSON, to one game at a time."""

    def __init__(self):
        self.server = socket.create_server(("127.0.0.1", 0))
        self.server.settimeout(PATIENCE)
        self.port, self.peer = self.server.getsockname()[1], None
        address = {"port": self.port, "web_port": self.port, "token": TOKEN}
        Path(os.environ["FLIPGRAPH_LINK"]).write_text(json.dumps(address))

    def accept(self):
        """Gives the game's hello."""
        self._take_next_peer()
        self.lines = self.peer.makefile("rb")
        return self.receive()

    def _take_next_peer(self):
        self.hang_up()
        self.peer, _address = self.server.accept()
        self.peer.settimeout(PATIENCE)
        self.peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def receive(self):
        """None once the game has hung up."""
        try:
            return json.loads(self.lines.readline() or "null")
        except ConnectionError:
            return None

    def write(self, text):
        self.peer.sendall(text.encode() + b"\n")

    def die_while_writing(self, text):
        self.peer.sendall(text.encode())
        self.hang_up()

    def hang_up(self):
        if self.peer:
            self.lines.close()
            self.peer.close()
            self.peer = None

    def close(self):
        self.hang_up()
        self.server.close()

    def send(self, kind, **fields):
        self.write(json.dumps({"type": kind, **fields}))

    def expect(self, kind, holds=lambda _message: True):
        """The next message of that kind for which this holds."""
        for _message in range(2000):
            message = self.receive()
            assert message, f"the game hung up before it sent {kind}"
            if message["type"] == kind and holds(message):
                return message
        raise AssertionError(f"no such {kind} came")

    def await_clock(self, seconds):
        """Until the watched player's has passed them."""
        self.send("look")
        while self.expect("frames")["clock"] <= seconds:
            self.send("look")

    def welcome(self):
        """Gives the players of the next game that connects."""
        self.accept()
        self.send("welcome", protocol=1)
        return self.expect("added")["players"]

    def calls_while_held(self, player, act):
        """The names of those but updates that its recording has after `act`."""
        self.send("watch", player=player)
        self.send("hold")
        self.expect("report", lambda it: it.get("is_held"))
        act()
        self.send("record")
        parts = self.expect("recording")["recording"]["parts"]
        return [it["call"] for part in parts for it in part["calls"] if it["call"] != "update"]

    def push(self, document):
        packed = pack_bundle(document, "stage", unwatched)
        pages = [base64.b64encode(page).decode() for page in packed.pages.values()]
        self.send("graph", bundle=encode_json(packed.data).decode(), pages=pages)
