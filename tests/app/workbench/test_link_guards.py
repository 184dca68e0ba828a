"""The workbench's side of the link lets in only games of this user, and outlasts any of them."""

import json
import os
import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtNetwork import QTcpServer
from PySide6.QtWidgets import QApplication
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.app.workbench.test_live_link import until
from tests.link.stand_in import PATIENCE

ADDED = {"type": "added", "players": [{"name": "<b>hero</b>", "graph_id": "hero"}]}


@pytest.fixture
def linked(user):
    user.command("Live Link")
    return user


def address():
    return json.loads(Path(os.environ["FLIPGRAPH_LINK"]).read_text())


def hello(**fields):
    return {"type": "hello", "protocol": 1, "token": address()["token"], "game": "Demo", **fields}


def lines(*messages):
    return b"".join(json.dumps(message).encode() + b"\n" for message in messages)


def meanwhile(user, work):
    """The window goes on while another thread plays the game."""
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(work)
        until(user, future.done)
        return future.result()


def exchange(user, data, *, awaits_answer=False):
    """Sends it as a game, and hangs up. Gives the workbench's first answer."""

    def work():
        peer = socket.create_connection(("127.0.0.1", address()["port"]), PATIENCE)
        with peer, peer.makefile("rb") as answers, suppress(OSError):  # it may hang up first
            peer.sendall(data)
            if awaits_answer:
                return json.loads(answers.readline())
            peer.shutdown(socket.SHUT_WR)
            answers.read()
        return None

    return meanwhile(user, work)


def page_from(origin):
    url = f"ws://127.0.0.1:{address()['web_port']}"
    return connect(url, origin=origin, proxy=None, open_timeout=PATIENCE)


def note(user):
    return user.window.drawer.game.note.text()


def test_it_is_off_until_it_is_turned_on_and_then_listens_on_loopback_alone(user, arrive):
    file = Path(os.environ["FLIPGRAPH_LINK"])
    assert not file.exists()
    assert not user.window.findChildren(QTcpServer)
    user.command("Live Link")
    listeners = user.window.findChildren(QTcpServer)
    assert [it.serverAddress().toString() for it in listeners] == ["127.0.0.1"] * 2
    assert os.name == "nt" or stat.S_IMODE(file.stat().st_mode) == 0o600
    before = address()
    user.command("Copy the Key for a Browser")
    assert QApplication.clipboard().text() == f"#flipgraph={before['web_port']}-{before['token']}"
    assert arrive().editor.link
    assert address() == before


def test_games_find_this_window_again_once_it_is_used_after_another(linked):
    own = address()
    Path(os.environ["FLIPGRAPH_LINK"]).write_text(json.dumps(own | {"port": 0}))
    QApplication.instance().applicationStateChanged.emit(Qt.ApplicationState.ApplicationActive)
    assert address() == own


def test_a_bad_peer_is_closed_with_a_note_and_the_next_game_is_welcome(linked):
    greeting, unread, cut = lines(hello()), "could not be read", "cut off, or too large"
    for data, cause in (
        (lines(hello(token="0" * 32), ADDED), "The token is wrong."),
        (lines(hello(token="令牌")), "The token is wrong."),
        (lines(hello(protocol=2)), "The game speaks protocol 2"),
        (lines(ADDED), unread),
        (b"POST / HTTP/1.1\r\n\r\n" + greeting, unread),
        (greeting + b"\xff\xfe\n", unread),
        (greeting + lines({"type": "report", "layers": []}), unread),
        (greeting + b"[" * 100_000 + b"\n", unread),
        (greeting + b'{"type": "add', cut),
        (b" " * 100_000, cut),
        (greeting + b" " * 9 * 2**20 + lines(ADDED), cut),
        (greeting + lines({"type": "reloaded"}) * 200_000, "Too many messages"),
    ):
        exchange(linked, data)
        until(linked, lambda cause=cause: cause in note(linked))
        assert not linked.editor.link.server.games
        assert exchange(linked, greeting, awaits_answer=True) == {"type": "welcome", "protocol": 1}
        until(linked, lambda: note(linked) == "“Demo” has gone.")


def test_a_refused_game_is_told_why(linked):
    answer = exchange(linked, lines(hello(token="")), awaits_answer=True)
    assert answer == {"type": "bye", "reason": "The token is wrong."}


@pytest.mark.parametrize("origin", ["http://localhost:5173", "https://127.0.0.1", None])
def test_a_page_from_this_computer_gets_the_graph(linked, origin):
    def work():
        with page_from(origin) as page:
            page.send(json.dumps(hello()))
            page.send(iter(json.dumps(ADDED).partition(",")))  # in three frames
            return [json.loads(page.recv(PATIENCE)) for _message in range(2)]

    welcome, graph = meanwhile(linked, work)
    assert (welcome["type"], json.loads(graph["bundle"])["id"]) == ("welcome", "hero")
    assert address()["token"] not in json.dumps(graph)


@pytest.mark.parametrize("origin", ["https://example.com", "http://localhost.example.com", "null"])
def test_a_page_from_elsewhere_cannot_connect(linked, origin):
    with pytest.raises(InvalidStatus, match="403"):
        meanwhile(linked, lambda: page_from(origin))
    until(linked, lambda: "served from this computer" in note(linked))
