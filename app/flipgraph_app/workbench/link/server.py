"""Listens for games, on the loopback address alone."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtNetwork import QHostAddress, QNetworkProxy, QTcpServer

from flipgraph.i18n import _
from flipgraph.link import address_file
from flipgraph.problems import FlipgraphError, Subject, refusal
from flipgraph_app.workbench.link.address import Address, last_address, publish
from flipgraph_app.workbench.link.framing import Framing, Lines, WebSocket
from flipgraph_app.workbench.link.game import Game
from flipgraph_app.workbench.widgets.signals import PAYLOAD

_MAX_CONNECTIONS = 32


class Server(QObject):
    said = Signal(PAYLOAD, PAYLOAD)
    """A game, and its message."""
    ended = Signal(PAYLOAD, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.address = Address()
        self._connected: list[Game] = []
        self._listeners: list[QTcpServer] = []

    @property
    def games(self) -> list[Game]:
        return [game for game in self._connected if game.is_welcome]

    def open(self) -> None:
        """Raises `FlipgraphError`."""
        last = last_address()
        ports = self._listen(last.port, Lines), self._listen(last.web_port, WebSocket)
        self.address = Address(port=ports[0], web_port=ports[1], token=last.token)
        publish(self.address)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.applicationStateChanged.connect(self._publish_again)

    def close(self) -> None:
        for listener in self._listeners:
            listener.close()
        for game in list(self._connected):
            game.close()
        self.deleteLater()

    def _publish_again(self, state: Qt.ApplicationState) -> None:
        """Another workbench may have put its own address there, and have been closed since."""
        is_open = all(listener.isListening() for listener in self._listeners)
        if state is Qt.ApplicationState.ApplicationActive and is_open:
            with suppress(FlipgraphError):  # it is tried again each time
                if last_address() != self.address:
                    publish(self.address)

    def _listen(self, last_port: int, framing: Callable[[], Framing]) -> int:
        self._listeners.append(listener := QTcpServer(self))
        listener.setProxy(QNetworkProxy.ProxyType.NoProxy)
        loopback = QHostAddress(QHostAddress.SpecialAddress.LocalHost)
        if not (listener.listen(loopback, last_port) or listener.listen(loopback, 0)):
            cause = _("The workbench cannot listen: {reason}").format(reason=listener.errorString())
            remedy = _("Let Flipgraph accept connections from this computer.")
            raise refusal("cannot-listen", Subject.file(address_file()), cause, remedy)
        listener.newConnection.connect(partial(self._accept, listener, framing))
        return listener.serverPort()

    def _accept(self, listener: QTcpServer, framing: Callable[[], Framing]) -> None:
        while socket := listener.nextPendingConnection():
            self._connected.append(game := Game(self, socket, framing(), self.address.token))
            game.said.connect(partial(self.said.emit, game))
            game.ended.connect(partial(self._part, game))
            if len(self._connected) > _MAX_CONNECTIONS:  # a stranger gives way, never a game
                stranger = next(it for it in self._connected if not it.is_welcome)
                stranger.close(_("Too many games are connected."))

    def _part(self, game: Game, reason: str) -> None:
        self._connected.remove(game)
        self.ended.emit(game, reason)
