"""The 19 blend modes, to the last bit."""

import numpy as np
import pytest

from tests.aseprite_files import cel, frame, layer, sprite
from tests.importers.native.colors import BLACK, CLEAR, RED, WHITE

# In the order of their numbers. Each case is the pixel below, the one above, and what Aseprite
# rendered for them (figures from the test pictures of the asefile crate).
RENDERED = {
    "normal": ("e8fad06c e44168c4 e55674dd", "79abfdfb 16cf85f7 1acd89ff"),
    "multiply": ("e8fad06c e44168c4 d9566add", "79abfdfb 16cf85f7 0e8d88ff"),
    "screen": ("e8fad06c e44168c4 f2bab6dd", "79abfdfb 16cf85f7 84ecfdff"),
    "overlay": ("e8fad06c e44168c4 f0baa8dd", "79abfdfb 16cf85f7 19ddfdff"),
    "darken": ("e8fad06c e44168c4 e55674dd", "79abfdfb 16cf85f7 1aab89ff"),
    "lighten": ("e8fad06c e44168c4 e7baacdd", "79abfdfb 16cf85f7 79cdfdff"),
    "color_dodge": ("e8fad06c e44168c4 f3bdc5dd", "79abfdfb 16cf85f7 83fcfeff"),
    "color_burn": ("e8fad06c e44168c4 e5b288dd", "79abfdfb 16cf85f7 0499fcff"),
    "hard_light": ("e8fad06c e44168c4 f07798dd", "79abfdfb 16cf85f7 19ddfdff"),
    "soft_light": ("e8fad06c e44168c4 ebbaa8dd", "79abfdfb 16cf85f7 46c2fdff"),
    "difference": ("e8fad06c e44168c4 6c9774dd", "79abfdfb 16cf85f7 64297dff"),
    "exclusion": ("e8fad06c e44168c4 839989dd", "79abfdfb 16cf85f7 7a677fff"),
    "hue": ("e8fad06c e44168c4 f3b1bcdd", "79abfdfb 16cf85f7 50d0a1ff"),
    "saturation": ("e8fad06c e44168c4 e5bda4dd", "79abfdfb 16cf85f7 78abfeff"),
    "color": ("e8fad06c e44168c4 f3b1bcdd", "79abfdfb 16cf85f7 2ee29eff"),
    "luminosity": ("e8fad06c e44168c4 a5786add", "79abfdfb 16cf85f7 6496e8ff"),
    "addition": ("e8fad06c e44168c4 f3bdc5dd", "79abfdfb 16cf85f7 8efcfeff"),
    "subtract": ("e8fad06c e44168c4 6c9774dd", "79abfdfb 16cf85f7 64067dff"),
    "divide": ("e8fad06c e44168c4 f3bdc5dd", "79abfdfb 16cf85f7 fad1feff"),
}
MODES = list(RENDERED)


@pytest.fixture
def blended(shown):
    def rows(mode, below, above, **options):
        layers = [layer(), layer(mode=MODES.index(mode), **options)]
        size = np.shape(below)[1::-1]
        return shown(sprite(size, frame(*layers, cel(0, below), cel(1, above))))[0]

    return rows


@pytest.mark.parametrize("mode", MODES)
def test_each_mode_gives_the_pixels_that_aseprite_does(blended, mode):
    cases = [[tuple(bytes.fromhex(color)) for color in case.split()] for case in RENDERED[mode]]
    below, above, result = zip(*cases, strict=True)
    assert blended(mode, [below], [above]) == [list(result)]


@pytest.mark.parametrize("mode", MODES)
def test_no_mode_mixes_with_nothing(blended, mode):
    color, invisible = (10, 200, 90, 77), (50, 60, 70, 0)
    rows = blended(mode, [[invisible, color, invisible]], [[color, invisible, invisible]])
    assert rows == [[color, color, CLEAR]]


@pytest.mark.parametrize("mode", ["color_dodge", "color_burn", "divide"])
def test_black_and_white_survive_the_modes_that_divide(blended, mode):
    below = [[BLACK, BLACK, WHITE, WHITE]]
    assert blended(mode, below, [[BLACK, WHITE, BLACK, WHITE]]) == below


def test_the_hue_of_a_grey_takes_the_colour_away(blended):
    assert blended("hue", [[RED, RED]], [[BLACK, WHITE]]) == [[(76, 76, 76, 255)] * 2]


def test_saturation_keeps_equal_channels_equal(blended):
    ((color,),) = blended("saturation", [[(81, 81, 163, 255)]], [[(50, 104, 58, 255)]])
    assert color[0] == color[1]
    assert color[2] - color[0] == pytest.approx(104 - 50, abs=1)


def test_opacity_fades_a_mode(blended):
    assert blended("multiply", [[WHITE]], [[BLACK]], opacity=51) == [[(204, 204, 204, 255)]]


def test_normal_blending_truncates_towards_the_colour_below_at_every_alpha(blended):
    """Over a canvas of several bands."""
    below, above = np.random.default_rng(2).integers(256, size=(2, 256, 256, 4))
    below[..., 3], above[..., 3] = np.indices((256, 256))
    under, over = below[..., 3:], above[..., 3:]
    alpha = under + over - (under * over + 127) // 255
    gap = above[..., :3] - below[..., :3]
    color = below[..., :3] + np.sign(gap) * (abs(gap) * over // np.maximum(alpha, 1))
    expected = np.concatenate([color, alpha], axis=2) * (alpha > 0)
    assert np.array_equal(blended("normal", below, above), expected)
