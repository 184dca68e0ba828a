"""The choices about playback that files store and the player obeys."""

from enum import StrEnum
from typing import Final, Literal

UNTIL_RELEASED: Final = "until_released"
Repeat = int | Literal["until_released"]


class EndBehavior(StrEnum):
    """What happens when the last clip of a playable has played."""

    HOLD_LAST_FRAME = "hold"
    LOOP = "loop"
    CLEAR = "clear"
    HIDE_TARGET = "hide"


class AsyncCompletion(StrEnum):
    """When `play_async` stops waiting for a flow that ends in a loop."""

    LOOP_ENTERED = "loop_entered"
    FIRST_LAP = "first_lap"
