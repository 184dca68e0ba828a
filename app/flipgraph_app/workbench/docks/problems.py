"""The list of problems, with its filters."""

from collections import Counter
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from flipgraph.edits.sources import change_source
from flipgraph.i18n import _
from flipgraph.problems import Kind, Problem, Severity
from flipgraph.storage.files import FILE_NOT_FOUND
from flipgraph.storage.locating import missing_files
from flipgraph.validation.files import LOCATABLE
from flipgraph_app.workbench.commands.clips import remove_unread_clip
from flipgraph_app.workbench.commands.files import locate_file
from flipgraph_app.workbench.commands.sources import refresh, relink_by_hand
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.state.selection import record_of, unnamed
from flipgraph_app.workbench.widgets.captions import KINDS, SEVERITIES, advice
from flipgraph_app.workbench.widgets.fields import (
    ChoiceField,
    action_button,
    icon_button,
    in_a_row,
    push_button,
)
from flipgraph_app.workbench.widgets.lists import Row
from flipgraph_app.workbench.widgets.theme import SEVERITY_ICONS, severity_icon
from flipgraph_app.workbench.widgets.wrapping_list import WrappingList
from flipgraph_importers.tags import can_be_numbered

_CODES_FROM = 900
"""In a narrower list the remedy needs the room, and the code is only in the tooltip."""


class ProblemList(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.list = WrappingList([_("Object"), _("Problem"), _("Code")], stretch=1, numeric=(2,))
        self.list.setHeaderHidden(True)
        self.list.picked.connect(self._go_to)
        self.list.opened.connect(self._go_to)
        self.switches = {}
        for severity in Severity:
            switch = icon_button("alert", _(SEVERITIES[severity]), partial(self._toggle, severity))
            switch.setIcon(severity_icon(severity))
            switch.setCheckable(True)
            switch.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            self.switches[severity] = switch
        kinds = ((_(caption), kind) for kind, caption in KINDS.items() if kind is not Kind.COMMENT)
        self.kind = ChoiceField([(_("All objects"), None), *kinds]).fitted()
        self.kind.edited.connect(self._choose_kind)
        self.locate = push_button(_("Locate…"), self._locate, "file-find-outline")
        self.remove = push_button(_("Remove…"), self._remove, "trash-can-outline")
        self.relink = push_button(_("Relink…"), self._relink, "link-variant")
        self.number = push_button(_("Number the Tags"), self._number, "format-list-numbered")
        self._repair = action_button(editor.actions["repair"], with_text=True)
        bar = in_a_row(
            *self.switches.values(),
            self.kind,
            None,
            self.number,
            self.relink,
            self.locate,
            self.remove,
            self._repair,
        )
        bar.setContentsMargins(6, 4, 6, 4)
        # Buttons that come and go must not push the side panels in.
        bar.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(bar)
        layout.addWidget(self.list)
        editor.findings.changed.connect(self._show)
        editor.opened.connect(self._show)
        editor.selection.changed.connect(self._follow_selection)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.list.setColumnHidden(2, self.width() < _CODES_FROM)

    def _toggle(self, severity: Severity) -> None:
        self._editor.workspace.hidden_severities ^= {severity}
        self._show()

    def _choose_kind(self, kind: Kind | None) -> None:
        self._editor.workspace.problem_kind = kind
        self._show()

    def _show(self) -> None:
        workspace, problems = self._editor.workspace, self._editor.findings.problems
        counts = Counter(problem.severity for problem in problems)
        for severity, switch in self.switches.items():
            switch.setText(f"{_(SEVERITIES[severity])} {counts[severity]}")
            switch.setChecked(severity not in workspace.hidden_severities)
        self.kind.show_value(workspace.problem_kind)
        self.locate.setVisible(any(map(_is_about_missing_file, problems)))
        self.remove.setVisible(any(map(self._is_about_unread_clip, problems)))
        self.relink.setVisible(any(map(_is_about_missing_clip, problems)))
        self.number.setVisible(any(map(can_be_numbered, problems)))
        self._repair.setVisible(self._editor.actions["repair"].isEnabled())
        self.list.empty_text = (
            _("The filters hide every problem.") if problems else _("No problems.")
        )
        self.list.show_rows(
            [
                Row(
                    (str(each.subject), advice(each), each.code),
                    each,
                    SEVERITY_ICONS[each.severity],
                    f"{each.subject}: {advice(each)} [{each.code}]",
                )
                for each in problems
                if each.severity not in workspace.hidden_severities
                and workspace.problem_kind in (None, each.subject.kind)
            ]
        )

    def _go_to(self, problem: Problem) -> None:
        is_there = record_of(self._editor.document, problem.subject) is not None
        self._editor.selection.locate(*[problem.subject] * is_there)

    def _follow_selection(self) -> None:
        primary, chosen = self._editor.selection.primary, self.list.chosen()
        about = chosen[0].subject if chosen else None
        is_ownerless = primary is None and about and about.kind in (Kind.FILE, Kind.GRAPH)
        if not (is_ownerless or (about and unnamed(about) == primary)):
            self.list.choose(self._editor.findings.of(primary)[:1] if primary else [])

    def _locate(self) -> None:
        """The file of the chosen problem, else the first that is missing."""
        missing = missing_files(self._editor.document)
        chosen = [problem.subject.id for problem in self.list.chosen()]
        if stored := next((path for path in [*chosen, *missing] if path in missing), None):
            locate_file(self._editor, stored)

    def _remove(self) -> None:
        problems = [*self.list.chosen(), *self._editor.findings.problems]
        if problem := next(filter(self._is_about_unread_clip, problems), None):
            remove_unread_clip(self._editor, problem.subject.id)

    def _is_about_unread_clip(self, problem: Problem) -> bool:
        document, stored = self._editor.document, problem.subject.id
        is_shared = problem.subject.kind is Kind.FILE and stored in document.graph.shared_clips
        return is_shared and stored not in document.clip_files

    def _number(self) -> None:
        problems = [*self.list.chosen(), *self._editor.findings.problems]
        if problem := next(filter(can_be_numbered, problems), None):
            source_id, step = problem.subject.id, _("Number the Tags")
            if self._editor.edit(step, change_source, source_id, numbers_duplicates=True):
                refresh(self._editor, [source_id])

    def _relink(self) -> None:
        """The clip of the chosen problem, else the first that is missing."""
        problems = [*self.list.chosen(), *self._editor.findings.problems]
        if problem := next(filter(_is_about_missing_clip, problems), None):
            self._go_to(problem)
            relink_by_hand(self._editor)


def _is_about_missing_clip(problem: Problem) -> bool:
    return problem.code == "missing-clip" and problem.subject.kind is Kind.CLIP


def _is_about_missing_file(problem: Problem) -> bool:
    return problem.code in (*LOCATABLE, FILE_NOT_FOUND)
