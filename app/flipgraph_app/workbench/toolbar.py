"""The toolbar: the file, its sources, validation, and the flow preview."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolBar, QWidget

from flipgraph.i18n import _
from flipgraph.problems import Kind, Subject
from flipgraph_app.workbench.state.editor import Editor
from flipgraph_app.workbench.state.preferences import NodePolicy
from flipgraph_app.workbench.widgets.fields import ChoiceField, action_button
from flipgraph_app.workbench.widgets.text import tooltip
from flipgraph_app.workbench.widgets.theme import icon


class Toolbar(QToolBar):
    def __init__(self, editor: Editor) -> None:
        super().__init__(_("Toolbar"))
        self._editor = editor
        self.setObjectName("toolbar")
        self.setMovable(False)
        self.setIconSize(QSize(18, 18))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.flow = ChoiceField()
        self.flow.setMinimumContentsLength(12)
        self.flow.setPlaceholderText(_("No flows yet"))
        self.flow.setToolTip(tooltip(_("The current flow")))
        self.flow.edited.connect(
            lambda flow_id: editor.selection.locate(Subject(Kind.FLOW, flow_id))
        )
        self.policy = ChoiceField(
            [
                (_("Nodes stay still"), NodePolicy.STATIC),
                (_("Selected node plays"), NodePolicy.SELECTED),
                (_("All visible nodes play"), NodePolicy.VISIBLE),
            ]
        ).fitted()
        self.policy.edited.connect(editor.playback.set_policy)
        self._add("open save undo redo | import* refresh refresh_all* validate |")
        self._add("create_flow* lay_out show_all |")
        self.addWidget(self.flow)
        self._add("focus_flow play_flow* stop release*")
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(gap)
        self.addWidget(self.policy)
        for signal in (editor.changed, editor.selection.changed, editor.opened):
            signal.connect(self._show_flows)
        editor.findings.changed.connect(self._show_changed_sources)
        editor.opened.connect(lambda: self.policy.show_value(editor.workspace.policy))
        self._listed: object = None

    def _add(self, names: str) -> None:
        """A star asks for the command's words beside its icon."""
        for name in names.split():
            if name == "|":
                self.addWidget(QFrame(objectName="rule"))
            else:
                action = self._editor.actions[name.rstrip("*")]
                self.addWidget(action_button(action, with_text=name.endswith("*")))

    def _show_flows(self, *_changes: object) -> None:
        flows = self._editor.document.graph.flows
        if (state := (flows, self._editor.selection.flow_id)) != self._listed:
            self._listed = state
            self.flow.set_choices((flow.id, flow.id) for flow in flows)
            self.flow.show_value(self._editor.selection.flow_id)
            self.flow.setEnabled(bool(flows))

    def _show_changed_sources(self) -> None:
        editor = self._editor
        states = map(editor.findings.state_of, editor.document.graph.sources)
        is_due = any(state.needs_attention for state in states)
        editor.actions["refresh_all"].setIcon(
            icon("sync-alert", "warning") if is_due else icon("autorenew")
        )
