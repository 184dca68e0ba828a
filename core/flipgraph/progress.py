"""How long jobs report progress and get cancelled. Private."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Called with (done, total). It may raise `Cancelled`, which the job lets through."""


class Cancelled(Exception):
    """The user gave up on a job."""


def unwatched(done: int, total: int) -> None:
    """The `Progress` of a job that nobody follows."""
