"""Prints problems."""

from collections.abc import Iterable

import click

from flipgraph.problems import Problem, Severity

_COLORS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.INFO: None}


def print_problems(problems: Iterable[Problem]) -> None:
    for problem in problems:
        click.secho(str(problem), fg=_COLORS[problem.severity], err=True)
