"""One round of `flipgraph export --watch`: it refreshes and exports the graphs that changed."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from flipgraph.edits.refresh.plan import RefreshPlan
from flipgraph.edits.refresh.planning import plan_from
from flipgraph.i18n import _
from flipgraph.model.subjects import subject_of
from flipgraph.problems import FlipgraphError, Problem, errors_in, refusal
from flipgraph.progress import Progress
from flipgraph.storage.documents import Store, load_document
from flipgraph.storage.project import scanning_once
from flipgraph_app.cli.batch import problems_of, run_job, shown_path
from flipgraph_app.cli.differences import print_difference, print_relink_offers
from flipgraph_app.cli.reporting import announce
from flipgraph_app.operations.art_saves import moves_nothing, only_repaints
from flipgraph_app.operations.exporting import Destination, ExportRun
from flipgraph_app.operations.refreshing import Turns
from flipgraph_app.operations.watched_graph import WatchedGraph
from flipgraph_importers.refresh import plan_refresh, verify_plan

_STALE = "stale-plan"
_OVERTAKEN = (_STALE, "changed-outside")


class Selection(NamedTuple):
    """What goes to one destination."""

    graphs: Sequence[Path]
    name: str | None
    """Of the project or folder, unless a single graph was asked for."""


class Round:
    def __init__(
        self, graphs: Mapping[Path, WatchedGraph], progress: Progress, *, yes: bool
    ) -> None:
        self.overtaken: list[Path] = []
        """The graphs whose files were saved again meanwhile. They are left for the next round."""
        self.exported: dict[Path, list[Path]] = {}
        """The folders that each graph has reached."""
        self.files: dict[Path, list[Path]] = {}
        """Those of each graph's exports."""
        self._graphs, self._progress, self._yes = graphs, progress, yes
        self._stores: dict[Path, Store] = {}
        self._doubts: dict[Path, list[Problem]] = {}

    def refresh_and_export(
        self, due: Sequence[Path], exports: Mapping[Destination, Selection]
    ) -> dict[Path, list[Problem]]:
        """Returns the problems of each graph."""
        turns = Turns(due)
        refreshes = run_job(turns.graphs, partial(self._refresh, turns), quiet=True)
        self.overtaken = [
            it.path
            for it in refreshes
            if any(problem.code in _OVERTAKEN for problem in it.problems)
        ]
        found: dict[Path, list[Problem]] = {it: [] for it in due if it not in self.overtaken}
        changed = set(found)
        for destination, selection in exports.items():
            if not changed.isdisjoint(selection.graphs):
                with scanning_once():
                    outcomes = self._export(destination, selection, changed)
                for path, problems in outcomes.items():
                    found.setdefault(path, []).extend(problems)
        for refresh in refreshes:
            # The export knows only that a refresh is due. If none is, it did not need this one.
            if refresh.failed and errors_in(found.get(refresh.path, ())):
                found[refresh.path] = errors_in(refresh.problems)
        for path, doubts in self._doubts.items():
            found[path] = [*doubts, *found.get(path, ())]
        return {path: list(dict.fromkeys(problems)) for path, problems in found.items()}

    def _refresh(self, turns: Turns, path: Path) -> Sequence[Problem]:
        self._stores.clear()
        plan = turns.plan(path, self._plan, self._carry_out)
        if plan.is_blocked:
            with tqdm.external_write_mode():
                print_relink_offers(plan)
        else:
            self._carry_out(path, plan)
            self._graphs[path].note_refreshed()
        return plan.problems

    def _plan(self, path: Path) -> RefreshPlan:
        self._progress(0, 1)
        self._graphs[path].take_as_seen()  # such as sprites that a lender has just saved
        store = self._stores[path] = Store()
        plan = plan_refresh(store.load(path), progress=self._progress)
        if self._graphs[path].has_unseen_art:  # so it may have read half of a save
            cause = _("Its art changed while it was read.")
            raise refusal(_STALE, subject_of(plan.before.graph), cause, _("Refresh again."))
        return plan

    def _carry_out(self, path: Path, plan: RefreshPlan) -> None:
        if plan.after is plan.before:
            return
        _require_whole(plan, self._graphs[path].half_saved)
        if not (self._yes or only_repaints(plan)):
            raise refusal(
                "slicing-not-confirmed",
                subject_of(plan.before.graph),
                _("The refresh changes how a texture is sliced, and that was not confirmed."),
                _("Run “flipgraph refresh” on it, or watch with --yes."),
            )
        verify_plan(plan)
        self._stores[path].save(plan.after)
        self._graphs[path].take_as_seen()
        self._doubts.setdefault(path, []).extend(plan.doubts)
        with tqdm.external_write_mode():
            announce(_("Refreshed {graph}").format(graph=shown_path(path)))
            print_difference(plan)

    def _export(
        self, destination: Destination, selection: Selection, changed: Collection[Path]
    ) -> dict[Path, Sequence[Problem]]:
        run = destination.start(selection.name)
        found: dict[Path, Sequence[Problem]] = {}
        for path in selection.graphs:
            if path in changed or destination.joins_graphs:
                found[path] = problems_of(path, partial(self._add, run))
            else:
                run.keep(self._graphs[path].outline)
        made = [path for path, problems in found.items() if not errors_in(problems)]
        if destination.joins_graphs and len(made) < len(found):
            return found  # the last page stays, since the new one would lack a graph
        try:
            shared = run.finish().files
        except FlipgraphError as error:
            return {**found, selection.graphs[0]: error.problems}
        for path in made:
            self.exported.setdefault(path, []).append(destination.folder)
            self.files[path] += shared
        return found

    def _add(self, run: ExportRun, path: Path) -> Sequence[Problem]:
        self._progress(0, 1)
        exported = run.add(load_document(path), self._progress)
        self.files.setdefault(path, []).extend(exported.files)
        return exported.notes


def _require_whole(plan: RefreshPlan, half_saved: Collection[str]) -> None:
    readings = [reading for reading in plan.readings if reading.source.id in half_saved]
    if readings and not moves_nothing(plan_from(plan.before, readings)):
        raise refusal(
            "half-saved",
            subject_of(readings[0].source),
            _("Only one of its two files changed, and a refresh would move sprites or events."),
            _("Export both, or run “flipgraph refresh”."),
        )
