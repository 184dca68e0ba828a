"""`flipgraph export --watch`: refreshes and exports as files change, until it is interrupted."""

import os
import signal
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from flipgraph.i18n import _, ngettext
from flipgraph.problems import FlipgraphError, Problem, errors_in
from flipgraph.progress import Cancelled
from flipgraph_app.cli.batch import shown_path
from flipgraph_app.cli.reporting import announce, print_problems
from flipgraph_app.cli.watch_round import Round, Selection
from flipgraph_app.operations.exporting import Destination
from flipgraph_app.operations.watched_graph import WatchedGraph

Exports = Mapping[Destination, Selection]

_QUIET_S = 0.15  # long enough for an editor to finish a save
_LOOK_S, _LIST_S, _RETRY_S = 0.05, 0.5, 2.0
_LONGEST_WAIT_S = 20.0

_MENDED_ELSEWHERE = {
    "cannot-read",
    "cannot-write",
    "would-overwrite",
    "duplicate-graph-id",
    "slicing-conflict",
}
"""A lock, or a file that the graph does not name: nothing that is watched tells when it ends."""

_ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGBREAK")


class Watch:
    def __init__(self, list_exports: Callable[[], Exports], *, yes: bool) -> None:
        self._list_exports, self._yes = list_exports, yes
        self._exports: Exports = {}
        self._graphs: dict[Path, WatchedGraph] = {}
        self._files: dict[Path, Sequence[Path]] = {}
        """That each graph's last round has exported."""
        self._due: set[Path] = set()
        self._retries: dict[Path, float] = {}
        self._reported: dict[Path, Sequence[Problem]] = {}
        self._listing_problems: Sequence[Problem] = ()
        self._quiet_from = self._list_at = 0.0
        self._is_ending = False

    @property
    def has_exported_all(self) -> bool:
        return not self._due and not any(map(errors_in, self._reported.values()))

    def rounds(self) -> Iterator[None]:
        """Yields after each round of exports. Only the first listing may raise."""
        with self._ending_on_signals(), suppress(Cancelled):
            self._take(self._list_exports())
            self._do_round()
            count = len(self._graphs)
            text = ngettext("Watching {count} graph.", "Watching {count} graphs.", count)
            click.echo(f"{text.format(count=count)} {_('Press Ctrl+C to stop.')}")
            while True:
                yield
                self._wait_for_work()
                self._do_round()

    @contextmanager
    def _ending_on_signals(self) -> Iterator[None]:
        """The work stops where it reports progress, which is never between two of its writes."""

        def end(number: int, _frame: object) -> None:
            self._is_ending = True
            signal.signal(number, signal.SIG_DFL)  # a second one does not wait

        numbers = [getattr(signal, name) for name in _ENDING_SIGNALS if hasattr(signal, name)]
        earlier = {number: signal.signal(number, end) for number in numbers}
        try:
            yield
        finally:
            for number, handler in earlier.items():
                signal.signal(number, handler)

    def _stop_if_ending(self, _done: int = 0, _total: int = 0) -> None:
        if self._is_ending:
            raise Cancelled

    def _sleep_until(self, moment: float) -> None:
        self._stop_if_ending()
        while (left := moment - time.monotonic()) > 0:
            time.sleep(min(left, _LOOK_S))
            self._stop_if_ending()

    def _wait_for_work(self) -> None:
        while True:
            if time.monotonic() >= self._list_at:
                self._list_again()
            start, work = time.monotonic(), time.process_time()
            if changed := [path for path, graph in self._graphs.items() if graph.look()]:
                self._note_changed(changed)
            elif self._is_ready(start):
                self._list_again()  # a graph that seems to be missing may have been moved
                if self._is_ready(start):
                    return
            spent = 0 if self._due else time.process_time() - work
            self._sleep_until(_after_rest(spent, _LOOK_S, _RETRY_S))

    def _is_ready(self, now: float) -> bool:
        """All graphs wait for one, since they may show its sprites."""
        self._due.update(path for path, moment in self._retries.items() if moment <= now)
        is_waiting = any(graph.is_waiting for graph in self._graphs.values())
        return bool(self._due) and now >= self._quiet_from and not is_waiting

    def _note_changed(self, paths: Sequence[Path]) -> None:
        self._due.update(paths)
        self._quiet_from = time.monotonic() + _QUIET_S
        for path in paths:
            self._retries.pop(path, None)

    def _list_again(self) -> None:
        """While the project's file cannot be followed, the exports stay as they were."""
        work = time.process_time()
        listing = self._listing()
        self._note_deleted_exports()
        self._list_at = _after_rest(time.process_time() - work, _LIST_S, _LONGEST_WAIT_S)
        if listing == (self._exports, self._listing_problems):
            return
        self._sleep_until(time.monotonic() + _QUIET_S)
        if listing == self._listing():  # or it was caught in the middle of a save
            exports, self._listing_problems = listing
            print_problems(self._listing_problems)
            self._take(exports)

    def _note_deleted_exports(self) -> None:
        """A clean build may empty the folder, and the game would then lack the other graphs."""
        gone = {it for it in set().union(*self._files.values()) if not os.path.lexists(it)}
        for path, files in list(self._files.items()):
            if not gone.isdisjoint(files):
                del self._files[path]
                self._note_changed([path])

    def _listing(self) -> tuple[Exports, Sequence[Problem]]:
        try:
            return self._list_exports(), ()
        except FlipgraphError as error:
            return self._exports, error.problems

    def _take(self, exports: Exports) -> None:
        for destination, selection in exports.items():
            earlier = self._exports.get(destination, Selection([], None))
            if selection != earlier:
                is_all = destination.joins_graphs or selection.name != earlier.name
                self._note_changed([*set(selection.graphs) - set(() if is_all else earlier.graphs)])
        self._exports = exports
        paths = dict.fromkeys(path for it in exports.values() for path in it.graphs)
        for gone in self._graphs.keys() - paths:
            self._due.discard(gone)
            self._retries.pop(gone, None)
            self._reported.pop(gone, None)
            self._files.pop(gone, None)
        self._graphs = {path: self._graphs.get(path) or WatchedGraph(path) for path in paths}

    def _do_round(self) -> None:
        start, due = time.process_time(), [path for path in self._graphs if path in self._due]
        self._due = set()
        work = Round(self._graphs, self._stop_if_ending, yes=self._yes)
        found = work.refresh_and_export(due, self._exports)
        self._note_changed(work.overtaken)
        self._files.update((path, work.files.get(path, ())) for path in due)
        retry_at = _after_rest(time.process_time() - start, _RETRY_S, _LONGEST_WAIT_S)
        for path, problems in found.items():
            is_retry = self._retries.pop(path, None) is not None
            errors = errors_in(problems)
            is_news = problems != self._reported.get(path)
            if is_news or not is_retry:  # the same warnings at every save would hide the rest
                _report(path, problems if is_news else errors, work.exported.get(path, ()))
            self._reported[path] = problems
            if any(error.code in _MENDED_ELSEWHERE for error in errors):
                self._retries[path] = retry_at


def _after_rest(spent: float, least: float, most: float) -> float:
    """When to repeat work that took `spent` seconds, so a large project keeps no core busy."""
    return time.monotonic() + min(max(20 * spent, least), most)


def _report(path: Path, problems: Sequence[Problem], folders: Sequence[Path]) -> None:
    if problems:
        click.secho(shown_path(path), bold=True, err=True)
        print_problems(problems)
    if places := ", ".join(map(shown_path, dict.fromkeys(folders))):
        announce(_("Exported {graph} to {place}").format(graph=shown_path(path), place=places))
