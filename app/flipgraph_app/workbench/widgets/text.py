"""Keeps users' text as text where Qt would read markup into it."""

import html

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy


class Label(QLabel):
    """`tone` picks a look from the style sheet."""

    def __init__(self, text: str = "", tone: str = "", *, wraps: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("tone", tone)
        self.setWordWrap(wraps)
        self.setText(text)
        if wraps:
            # A long path has nowhere to break, and must not widen its panel.
            policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            policy.setHeightForWidth(True)
            self.setSizePolicy(policy)


def tooltip(*lines: str) -> str:
    text = html.escape("\n".join(filter(None, lines)))
    return text and f"<p style='white-space: pre-wrap'>{text}</p>"


def menu_text(text: str) -> str:
    """For menus, buttons and tabs, where "&" marks a shortcut and a tab starts a column."""
    return text.replace("&", "&&").replace("\t", " ")
