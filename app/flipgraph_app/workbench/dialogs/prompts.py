"""Questions and messages. Their text is never read as markup."""

from collections.abc import Iterable, Sequence

from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QPlainTextEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from flipgraph.i18n import _
from flipgraph.problems import Problem
from flipgraph_app.workbench.widgets.captions import advice
from flipgraph_app.workbench.widgets.text import Label, menu_text

_PROBLEMS_IN_PROSE = 3


class Prompt(QDialog):
    """A heading, whatever is added below it, and a row of buttons."""

    def __init__(self, parent: QWidget, heading: str, width: int = 480) -> None:
        super().__init__(parent)
        self.setWindowTitle("Flipgraph")
        self.setMinimumWidth(width)
        self._answer: int | None = None
        self._buttons = QDialogButtonBox()
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(18, 16, 18, 14)
        self._column.setSpacing(10)
        self.add(Label(heading, "heading", wraps=True))

    def add(self, widget: QWidget, stretch: int = 0) -> None:
        self._column.addWidget(widget, stretch)

    def add_text(self, text: str, tone: str = "") -> None:
        if text:
            self.add(Label(text, tone, wraps=True))

    def add_details(self, text: str) -> None:
        """For what may be long."""
        if text:
            details = QPlainTextEdit()
            details.setPlainText(text)
            details.setReadOnly(True)
            details.setMinimumHeight(110)
            self.add(details, 1)

    def add_choices(self, *choices: str, cancel: str | None = None) -> list[QPushButton]:
        """The first is the default. `cancel` words the way out; empty leaves that button out."""
        role = QDialogButtonBox.ButtonRole
        buttons = [self._buttons.addButton(menu_text(text), role.AcceptRole) for text in choices]
        for number, button in enumerate(buttons):
            button.clicked.connect(lambda *_checked, number=number: self._choose(number))
        if cancel != "":
            self._buttons.addButton(cancel or _("Cancel"), role.RejectRole).clicked.connect(
                self.reject
            )
        return buttons

    def answer(self) -> int | None:
        """Show it, and wait for the number of a choice. None is cancel."""
        self.add(self._buttons)  # only now, as Tab goes through widgets in the order of adding
        default = self._buttons.findChildren(QPushButton)[0]
        default.setDefault(True)
        if self.focusWidget() is None:
            default.setFocus()
        width = self.minimumWidth()
        self.resize(width, max(self.heightForWidth(width), self.minimumSizeHint().height()))
        self.exec()
        self.deleteLater()
        return self._answer

    def _choose(self, number: int) -> None:
        self._answer = number
        self.accept()


def ask(
    parent: QWidget,
    heading: str,
    text: str,
    *choices: str,
    details: str = "",
    cancel: str | None = None,
) -> int | None:
    prompt = Prompt(parent, heading)
    prompt.add_text(text)
    prompt.add_details(details)
    prompt.add_choices(*choices, cancel=cancel)
    return prompt.answer()


def confirm(parent: QWidget, heading: str, text: str, action: str, details: str = "") -> bool:
    return ask(parent, heading, text, action, details=details) == 0


def tell(parent: QWidget, heading: str, text: str = "", details: str = "") -> None:
    ask(parent, heading, text, _("Close"), details=details, cancel="")


def problem_prompt(parent: QWidget, heading: str, problems: Sequence[Problem]) -> Prompt:
    prompt = Prompt(parent, heading, 560)
    if len(problems) <= _PROBLEMS_IN_PROSE:
        prompt.add_text(described(problems))
    else:
        prompt.add_details(described(problems))
    return prompt


def tell_problems(parent: QWidget, heading: str, problems: Sequence[Problem]) -> None:
    prompt = problem_prompt(parent, heading, problems)
    prompt.add_choices(_("Close"), cancel="")
    prompt.answer()


def described(problems: Iterable[Problem]) -> str:
    return "\n\n".join(f"{each.subject}\n{advice(each)} [{each.code}]" for each in problems)
