"""The colour that each blend mode mixes, rounded exactly as Aseprite rounds it.

Colours are integer arrays with red, green and blue along the first axis.
"""

from collections.abc import Callable
from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

Channels = NDArray[np.int32]
Fractions = NDArray[np.float64]


class BlendMode(IntEnum):
    """By their numbers in the file."""

    NORMAL = 0
    MULTIPLY = 1
    SCREEN = 2
    OVERLAY = 3
    DARKEN = 4
    LIGHTEN = 5
    COLOR_DODGE = 6
    COLOR_BURN = 7
    HARD_LIGHT = 8
    SOFT_LIGHT = 9
    DIFFERENCE = 10
    EXCLUSION = 11
    HUE = 12
    SATURATION = 13
    COLOR = 14
    LUMINOSITY = 15
    ADDITION = 16
    SUBTRACT = 17
    DIVIDE = 18


def times(a: Channels, b: Channels | int) -> Channels:
    """a * b / 255, to the nearest whole number."""
    product: Channels = a * b + 128
    return (product + (product >> 8)) >> 8


def mixed(mode: BlendMode, below: Channels, above: Channels) -> Channels:
    if mode in _BY_CHANNEL:
        return _table(mode).take(below << 8 | above)
    return (255.0 * _BY_COLOR[mode](below / 255.0, above / 255.0)).astype(np.int32)


@cache
def _table(mode: BlendMode) -> Channels:
    below, above = np.indices((256, 256), np.int32)
    return _BY_CHANNEL[mode](below, above).astype(np.int32).ravel()


def _screen(below: Channels, above: Channels) -> Channels:
    return below + above - times(below, above)


def _hard_light(below: Channels, above: Channels) -> Channels:
    return np.where(above < 128, times(below, 2 * above), _screen(below, 2 * above - 255))


def _divide(below: Channels, above: Channels) -> Channels:
    quotient = (below * 255 + above // 2) // np.maximum(above, 1)
    return np.select([below == 0, below >= above], [0, 255], quotient)


def _soft_light(below: Channels, above: Channels) -> Channels:
    base, light = below / 255.0, above / 255.0
    lifted = np.where(base <= 0.25, ((16 * base - 12) * base + 4) * base, np.sqrt(base))
    darker = base - (1 - 2 * light) * base * (1 - base)
    lighter = base + (2 * light - 1) * (lifted - base)
    return np.asarray(np.where(light <= 0.5, darker, lighter) * 255 + 0.5, np.int32)


_BY_CHANNEL: dict[BlendMode, Callable[[Channels, Channels], Channels]] = {
    BlendMode.MULTIPLY: times,
    BlendMode.SCREEN: _screen,
    BlendMode.OVERLAY: lambda below, above: _hard_light(above, below),
    BlendMode.DARKEN: np.minimum,
    BlendMode.LIGHTEN: np.maximum,
    BlendMode.COLOR_DODGE: lambda below, above: _divide(below, 255 - above),
    BlendMode.COLOR_BURN: lambda below, above: 255 - _divide(255 - below, above),
    BlendMode.HARD_LIGHT: _hard_light,
    BlendMode.SOFT_LIGHT: _soft_light,
    BlendMode.DIFFERENCE: lambda below, above: abs(below - above),
    BlendMode.EXCLUSION: lambda below, above: below + above - 2 * times(below, above),
    BlendMode.ADDITION: lambda below, above: np.minimum(below + above, 255),
    BlendMode.SUBTRACT: lambda below, above: np.maximum(below - above, 0),
    BlendMode.DIVIDE: _divide,
}


# The rest follow W3C's Compositing and Blending, on fractions. Their results are truncated, so
# the order of the operations shows in the last bit.
def _luminosity(color: Fractions) -> Fractions:
    luminosity: Fractions = 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2]
    return luminosity


def _with_luminosity_of(color: Fractions, model: Fractions) -> Fractions:
    color = color + (_luminosity(model) - _luminosity(color))
    gray, least, most = _luminosity(color), color.min(axis=0), color.max(axis=0)
    with np.errstate(divide="ignore", invalid="ignore"):
        color = np.where(least < 0, gray + (color - gray) * gray / (gray - least), color)
        color = np.where(most > 1, gray + (color - gray) * (1 - gray) / (most - gray), color)
    return np.nan_to_num(color, copy=False)


def _with_saturation_of(color: Fractions, model: Fractions) -> Fractions:
    spread = np.ptp(color, axis=0)
    scaled: Fractions = (color - color.min(axis=0)) * np.ptp(model, axis=0)
    return scaled / np.where(spread > 0, spread, 1.0)


_BY_COLOR: dict[BlendMode, Callable[[Fractions, Fractions], Fractions]] = {
    BlendMode.HUE: lambda below, above: _with_luminosity_of(
        _with_saturation_of(above, below), below
    ),
    BlendMode.SATURATION: lambda below, above: _with_luminosity_of(
        _with_saturation_of(below, above), below
    ),
    BlendMode.COLOR: lambda below, above: _with_luminosity_of(above, below),
    BlendMode.LUMINOSITY: _with_luminosity_of,
}
