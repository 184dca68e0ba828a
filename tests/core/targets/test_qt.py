"""The pixels that the Qt label draws."""

import pytest
from PySide6.QtCore import QSize

import flipgraph
from flipgraph.targets.qt import LabelTarget
from tests.core.runtime.stage import GREEN, RED, save_art, square


@pytest.fixture
def play_on(qtbot, tmp_path):
    def play(label):
        qtbot.addWidget(label)
        label.setStyleSheet("background: black")
        player = flipgraph.Player(flipgraph.load(save_art(tmp_path)), label)
        player.play("act")
        return player

    return play


def drawn(label):
    image = label.grab().toImage()
    places = ((x, y) for x in range(image.width()) for y in range(image.height()))
    pixels = {place: image.pixelColor(*place).getRgb() for place in places}
    return {place: color for place, color in pixels.items() if any(color[:3])}


def test_by_default_the_label_is_the_artists_canvas(qapp, play_on):
    play_on(label := LabelTarget(scale=3))
    assert label.sizeHint() == QSize(24, 24)
    label.resize(label.sizeHint())
    assert drawn(label) == square(RED, 3, 6, 3) | square(GREEN, 6, 6, 3)


def test_every_frames_pivot_stays_at_the_anchor(qapp, play_on):
    player = play_on(label := LabelTarget(scale=2, anchor=(0.5, 0.75)))
    label.resize(40, 40)
    assert drawn(label) == square(RED, 14, 18, 2) | square(GREEN, 16, 18, 2)
    player.update(0.1)
    assert drawn(label) == square(RED, 26, 26, 2) | square(GREEN, 28, 26, 2)
    player.update(0.1)
    assert drawn(label) == {}


def test_hiding_leaves_the_widget_alone_and_playing_opens_no_window(qapp, play_on):
    player = play_on(label := LabelTarget())
    assert not label.isVisible()
    label.show()
    player.stop(flipgraph.StopMode.HIDE_TARGET)
    assert (drawn(label), label.isVisible(), label.sizeHint()) == ({}, True, QSize(8, 8))
