"""Remembers what was worked out from immutable data, for as long as snapshots share that data."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])


class _Same:
    """Compares by identity: comparing 20,000 records would cost more than the work it saves."""

    __slots__ = ("value",)

    def __init__(self, value: object) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self.value is other.value


def by_identity(keep: int) -> Callable[[_Function], _Function]:
    """Cache the last `keep` results of a function by the identity of its positional arguments."""

    def decorate(function: _Function) -> _Function:
        @lru_cache(keep)
        def cached(*arguments: _Same) -> Any:
            return function(*(argument.value for argument in arguments))

        @wraps(function)
        def call(*arguments: object) -> Any:
            return cached(*map(_Same, arguments))

        return cast(_Function, call)

    return decorate
