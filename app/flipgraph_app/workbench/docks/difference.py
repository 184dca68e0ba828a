"""The import diff: what a refresh changes, with each clip before and after."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent, QUndoCommand
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from flipgraph.edits.derived_clips import derived_from
from flipgraph.edits.refresh.relink import RelinkOffer, clip_of_tag, relink_offers
from flipgraph.i18n import _
from flipgraph.model import Clip, Document
from flipgraph.preview.opening import playable_preview
from flipgraph.preview.preview import Preview
from flipgraph.problems import Kind, Problem, Severity, Subject
from flipgraph.runtime.results import Unplayable
from flipgraph_app.workbench.commands.sources import apply_refresh, refresh, relink_clip
from flipgraph_app.workbench.docks.difference_rows import (
    after_of,
    entry_rows,
    offer_rows,
    warning_rows,
)
from flipgraph_app.workbench.preview.stage import Stage
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.state.history import History
from flipgraph_app.workbench.state.pixmaps import extent_of
from flipgraph_app.workbench.state.preferences import Workspace
from flipgraph_app.workbench.state.selection import record_of
from flipgraph_app.workbench.widgets.fields import in_a_row, push_button
from flipgraph_app.workbench.widgets.text import Label
from flipgraph_app.workbench.widgets.wrapping_list import WrappingList
from flipgraph_importers.refresh import Change, Entry, RefreshPlan

_Step = tuple[int, QUndoCommand]
"""An undo step, and its place on the stack."""
_Doubts = list[tuple[_Step | None, list[Problem]]]
_Left = tuple[RefreshPlan | None, _Step | None, _Doubts]
"""What a tab out of view had: its plan, the step that applied it, and its doubts."""


class DifferenceList(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._plan: RefreshPlan | None = None
        self._applied_by: _Step | None = None
        self._doubts: _Doubts = []
        self._shown: object = None
        self._offers: list[RelinkOffer] = []
        self._previews: list[Preview] = []
        self.list = WrappingList(["", ""], stretch=1)
        self.list.setHeaderHidden(True)
        self.list.empty_text = _("A refresh lists its changes here.")
        self.list.picked.connect(self._pick)
        self._state = Label(tone="muted", wraps=True)
        self.apply = push_button(_("Apply"), self._apply, "check")
        self.relink = push_button(_("Relink"), self._relink, "link-variant")
        self.dismiss = push_button(_("Dismiss Warnings"), self._dismiss, "close")
        self.stages = [
            Stage(lambda: Workspace(backdrop=editor.workspace.backdrop)) for _side in "ab"
        ]
        self._bar = in_a_row(self._state, self.dismiss, self.relink, self.apply)
        self._bar.setContentsMargins(10, 4, 6, 4)
        left = QVBoxLayout()
        left.setSpacing(0)
        left.addWidget(self._bar)
        left.addWidget(self.list)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addLayout(left, 3)
        for stage, caption in zip(self.stages, (_("Before"), _("After")), strict=True):
            stage.caption = caption
            stage.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            layout.addWidget(stage, 1)
            editor.playback.extra_previews_advanced.connect(stage.follow)
        editor.planned.connect(self._show_plan)
        editor.doubted.connect(self._keep_doubts)
        self._left: dict[History, _Left] = {}
        editor.leaving.connect(self._keep)
        editor.opened.connect(self._resume)
        editor.stepped.connect(self._follow_history)

    def _show_plan(self, plan: RefreshPlan | None, is_applied: bool) -> None:
        self._plan, self._applied_by = plan, self._last_step() if is_applied else None
        self._show_afresh()

    def _show_afresh(self) -> None:
        self._show()
        self.list.choose([])
        self.list.scrollToTop()
        self._compare(None)

    def _last_step(self) -> _Step | None:
        stack = self._editor.history.stack
        return (last, stack.command(last)) if (last := stack.index() - 1) >= 0 else None

    def _is_done(self, step: _Step | None) -> bool:
        stack = self._editor.history.stack
        return step is not None and step[0] < stack.index() and stack.command(step[0]) is step[1]

    @property
    def _is_applied(self) -> bool:
        """An undone refresh can be applied again."""
        return self._is_done(self._applied_by)

    def _premises(self) -> object:
        return self._is_applied, self._editor.document.graph.clips, self._standing_doubts()

    def _follow_history(self) -> None:
        if self._shown != self._premises():
            self._show()

    def _show(self) -> None:
        plan, self._shown = self._plan, self._premises()
        is_blocked = plan is not None and plan.is_blocked
        self._offers = list(
            plan.relinks if plan and is_blocked else relink_offers(self._editor.document)
        )
        is_pending = plan is not None and not self._is_applied and plan.after is not plan.before
        self.apply.setVisible(is_pending)
        self.relink.setVisible(bool(self._offers))
        if is_blocked:
            self._state.setText(_("Errors block the refresh. Nothing was changed."))
        elif self._offers:
            self._state.setText(_("Relink keeps the clip and its flows."))
        elif plan and plan.after is plan.before:
            self._state.setText(_("Everything is up to date."))
        else:
            self._state.setText(_("Not applied yet.") if is_pending else _("Applied."))
        self.dismiss.setVisible(has_doubts := bool(self._standing_doubts()))
        self._bar.setVisible(bool(plan or self._offers or has_doubts))
        now = None if is_pending or is_blocked else self._editor.document
        entries = entry_rows(plan, now) if plan else []
        warnings = warning_rows(self._warnings(plan))
        rest = [*entries, *warnings] if is_blocked else [*warnings, *entries]
        self.list.show_rows([*offer_rows(self._offers), *rest])

    def _warnings(self, plan: RefreshPlan | None) -> list[Problem]:
        """Those of this plan that have no row yet, and the doubts of every step that is done."""
        if plan is None:
            return self._standing_doubts()
        listed = {entry.problem for entry in plan.entries}
        listed.update(plan.doubts if self._is_applied or plan.is_blocked else ())
        own = (it for it in plan.problems if it.severity is Severity.WARNING and it not in listed)
        return [*self._standing_doubts(), *own]

    def _standing_doubts(self) -> list[Problem]:
        return [it for step, doubts in self._doubts[::-1] if self._is_done(step) for it in doubts]

    def _keep_doubts(self, doubts: list[Problem]) -> None:
        self._doubts.append((self._last_step(), doubts))
        self._show()
        self.list.scrollToTop()

    def _dismiss(self) -> None:
        self._doubts = []
        self._show()

    def _keep(self) -> None:
        self._left[self._editor.history] = (self._plan, self._applied_by, self._doubts)

    def _resume(self) -> None:
        self._left = {
            tab: it for tab, it in self._left.items() if tab in self._editor.tabs.histories
        }
        left = self._left.pop(self._editor.history, (None, None, []))
        self._plan, self._applied_by, self._doubts = left
        self._show_afresh()

    def _pick(self, picked: Entry | RelinkOffer | Problem) -> None:
        if isinstance(picked, Problem):
            is_there = record_of(self._editor.document, picked.subject) is not None
            self._editor.selection.locate(*[picked.subject] * is_there)
            self._compare(None)
            return
        document = self._editor.document
        if document.clip(picked.clip_id) and picked.clip_id:
            self._editor.selection.locate(Subject(Kind.CLIP, picked.clip_id))
        elif document.source(picked.source_id):
            self._editor.selection.locate(Subject(Kind.SOURCE, picked.source_id))
        self._compare(picked)

    def _compare(self, picked: Entry | RelinkOffer | None) -> None:
        sides: list[tuple[Document, Clip | None]] = []
        if isinstance(picked, RelinkOffer):
            now = self._editor.document
            sides = [
                (now, now.clip(picked.clip_id)),
                (now, clip_of_tag(now, picked.source_id, picked.new_tag)),
            ]
        elif picked and picked.clip_id and (plan := self._plan):
            after = after_of(plan, picked, self._editor.document)
            clip = None if picked.change is Change.MISSING else after.clip(picked.clip_id)
            sides = [(plan.before, plan.before.clip(picked.clip_id)), (after, clip)]
        self._previews = []
        extents = [extent_of(document, [clip]) for document, clip in sides if clip]
        for stage in self.stages:
            stage.setVisible(bool(extents))
        for stage, (document, clip) in zip(self.stages, sides if extents else (), strict=False):
            preview = _preview_of(document, clip) if clip else None
            stage.show_preview(document, preview, extents[0].united(extents[-1]), _("no clip"))
            self._previews += [preview] if preview else []
        self._editor.playback.set_extra_previews(self._previews if self.isVisible() else [])

    def _apply(self) -> None:
        if self._plan:
            apply_refresh(self._editor, self._plan)

    def _relink(self) -> None:
        """The chosen offer, else the first."""
        chosen = [each.clip_id for each in self.list.chosen() if not isinstance(each, Problem)]
        offer = next((each for each in self._offers if each.clip_id in chosen), self._offers[0])
        if self._plan and self._plan.is_blocked:  # the new tag has no clip yet
            source_ids = [reading.source.id for reading in self._plan.readings]
            relinks = {**self._plan.renamed_tags, offer.old_tag: offer.new_tag}
            refresh(self._editor, source_ids, relinks=relinks)
        else:
            relink_clip(self._editor, offer)
            self._compare(None)

    def showEvent(self, event: QShowEvent) -> None:
        self._editor.playback.set_extra_previews(self._previews)

    def hideEvent(self, event: QHideEvent) -> None:
        self._editor.playback.set_extra_previews([])


def _preview_of(document: Document, clip: Clip) -> Preview | None:
    """By itself, as the document may have another clip with its id."""
    alone = document.with_graph(
        clips=tuple(derived_from(document, clip)), shared_clips=(), flows=()
    )
    try:
        return playable_preview(alone, clip.id, starts_over=True)
    except Unplayable:
        return None
