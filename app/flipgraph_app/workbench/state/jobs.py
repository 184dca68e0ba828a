"""Runs slow work off the UI thread, so that the window keeps drawing."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QProgressBar, QProgressDialog, QWidget

from flipgraph.i18n import _
from flipgraph.progress import Cancelled, Progress
from flipgraph_app.workbench.widgets.text import Label

_Result = TypeVar("_Result")
_PATIENCE_MS = 350
_FRAME_MS = 15


def run_job(window: QWidget, title: str, work: Callable[[Progress], _Result]) -> _Result:
    """Wait for `work`. If it is slow, a dialog shows its progress and may raise `Cancelled`."""
    with ThreadPoolExecutor(1) as pool:
        job = _Job(window, title)
        future = pool.submit(work, job.report)
        job.wait_for(future)
        return future.result()


def is_busy(window: QWidget) -> bool:
    return any(job.is_running for job in window.findChildren(_Job))


def is_occupied(window: QWidget) -> bool:
    """A job, a dialog, a menu or a drag is under way, so work that nobody asked for must wait."""
    has_overlay = QApplication.activeModalWidget() or QApplication.activePopupWidget()
    return bool(has_overlay or is_busy(window) or QApplication.mouseButtons())


class _Job(QObject):
    _finished = Signal()

    def __init__(self, window: QWidget, title: str) -> None:
        super().__init__(window)
        self.is_running = True
        self._window, self._title = window, title
        self._done, self._total = 0, 0
        self._is_cancelled = False

    def report(self, done: int, total: int) -> None:
        """Called on the worker thread."""
        self._done, self._total = done, total
        if self._is_cancelled:
            raise Cancelled

    def wait_for(self, future: Future[_Result]) -> None:
        if wait([future], _FRAME_MS / 1000).not_done:  # most are over before a frame would be drawn
            self._keep_drawing_during(future)
        self.is_running = False
        self.deleteLater()

    def _keep_drawing_during(self, future: Future[_Result]) -> None:
        loop = QEventLoop(self)
        self._finished.connect(loop.quit, Qt.ConnectionType.QueuedConnection)
        future.add_done_callback(lambda _future: self._finished.emit())
        # Input waits until the dialog can block it, so that nothing changes under the job.
        patience = QTimer(self)
        patience.timeout.connect(loop.quit)
        patience.start(_PATIENCE_MS)
        loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        patience.stop()
        if not future.done():
            dialog = self._dialog(bar := QProgressBar(maximum=0))
            poll = QTimer(self)
            poll.timeout.connect(lambda: self._show_progress(dialog, bar))
            poll.start(_FRAME_MS)
            loop.exec()
            poll.stop()
            dialog.hide()
            dialog.deleteLater()

    def _dialog(self, bar: QProgressBar) -> QProgressDialog:
        """Progress goes to `bar`. The dialog's `setValue` starts a timer that shows it again."""
        dialog = QProgressDialog("", _("Cancel"), 0, 0, self._window)
        dialog.setBar(bar)
        dialog.setLabel(Label(self._title))
        dialog.setWindowTitle("Flipgraph")
        dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
        dialog.setMinimumWidth(360)
        dialog.canceled.disconnect()  # or it would hide itself before the worker has stopped
        dialog.canceled.connect(self._cancel)
        dialog.show()
        return dialog

    def _cancel(self) -> None:
        self._is_cancelled = True

    def _show_progress(self, dialog: QProgressDialog, bar: QProgressBar) -> None:
        if self._is_cancelled:
            dialog.show()  # Escape closes it, but input must stay away until the worker has stopped
        elif self._total:
            bar.setMaximum(1000)
            bar.setValue(1000 * self._done // self._total)
