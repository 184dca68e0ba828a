"""Says for a few seconds, over the canvas, why something was refused."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from flipgraph_app.workbench.widgets.text import Label

_SHOWN_MS = 6000
_WIDEST = 520


class Notice(Label):
    def __init__(self, over: QWidget) -> None:
        super().__init__(tone="notice", wraps=True)
        self._over = over
        self.setParent(over)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True, interval=_SHOWN_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        self.setText(text)
        self.ensurePolished()
        width = min(
            self.fontMetrics().horizontalAdvance(text) + 40, _WIDEST, self._over.width() - 24
        )
        self.setGeometry((self._over.width() - width) // 2, 12, width, self.heightForWidth(width))
        self.show()
        self.raise_()
        self._timer.start()
