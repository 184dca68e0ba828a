"""Runs a game's callbacks: in order, one at a time, and whatever they raise."""

import logging
from collections.abc import Callable
from typing import TypeVar

_Value = TypeVar("_Value")

log = logging.getLogger("flipgraph")


def call_safely(callback: Callable[[_Value], object], value: _Value) -> None:
    try:
        callback(value)
    except Exception:
        log_fault(callback)


def log_fault(callback: object) -> None:
    log.exception("%r raised an exception.", callback)


class Notices:
    """What a callback causes is delivered after what was already waiting."""

    __slots__ = ("_delivering", "_waiting")

    def __init__(self) -> None:
        self._waiting: list[Callable[[], None]] = []
        self._delivering = False

    def add(self, notice: Callable[[], None]) -> None:
        self._waiting.append(notice)

    def deliver(self) -> None:
        if self._delivering or not self._waiting:
            return
        self._delivering, done = True, 0
        try:
            for notice in self._waiting:  # it grows meanwhile
                done += 1
                notice()
        finally:  # a game may change scene by raising something that is no `Exception`
            del self._waiting[:done]
            self._delivering = False
