"""Damaged files, and features that cannot be shown, get a clear error."""

import random
import zlib

import pytest

from flipgraph.problems import FlipgraphError
from flipgraph_importers.native import read_native
from tests.aseprite_files import (
    GROUPS_ARE_BLENDED,
    VISIBLE,
    any_cel,
    cel,
    fields,
    frame,
    group,
    layer,
    linked_cel,
    samples,
    sprite,
    tags,
    tile_layer,
    tilemap,
    tileset,
)
from tests.importers.native.colors import RED

PIXEL = zlib.compress(bytes(RED))
ONE_BY_ONE = fields("HH", 1, 1)


def drawn(*chunks, **options):
    return sprite((2, 2), frame(*chunks), **options)


@pytest.mark.parametrize("data", [b"", b"ASEF\0\1\0\0", b"version https://git-lfs", b"\x89PNG\r\n"])
def test_other_kinds_of_file_are_told_from_damaged_ones(refused, data):
    assert refused(data).code == "not-aseprite"


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FlipgraphError, match=r"gone\.ase.*file-not-found"):
        read_native(tmp_path / "gone.ase")


def test_a_file_cut_short_anywhere_is_damaged(refused):
    data = next(samples())
    assert {refused(data[:end]).code for end in range(6, len(data))} == {"damaged-aseprite"}


DAMAGED = {
    "no frames": sprite((2, 2)),
    "no canvas": sprite((0, 2), frame()),
    "not where": sprite((2, 2), bytes(16)),
    "cut short": drawn(fields("IH", 0, 0x2020)),
    "no layer": drawn(layer(), cel(1, [[RED]])),
    "belongs to no": drawn(group(), cel(0, [[RED]])),
    "linked": sprite((2, 2), frame(layer()), frame(linked_cel(0, 0))),
    "not there": drawn(layer(), linked_cel(0, 0)),
    "no tileset": drawn(tile_layer(), tilemap(0, [[1]])),
    "cannot be unpacked": drawn(layer(), any_cel(0, 2, ONE_BY_ONE, PIXEL[:-1], b"?")),
    "size that it claims": drawn(layer(), any_cel(0, 2, fields("HH", 2, 1), PIXEL)),
    "not of the size": drawn(layer(), any_cel(0, 0, ONE_BY_ONE, b"abc")),
}


@pytest.mark.parametrize("words", DAMAGED)
def test_damage_is_described(refused, words):
    (problem,) = refused(DAMAGED[words]).problems
    assert problem.code == "damaged-aseprite"
    assert words in problem.cause


def from_a_later_aseprite(flags):
    return sprite(
        (2, 2),
        frame(
            tileset([[[RED]]]),
            layer("{mode}", mode=19, flags=flags),
            layer("文字", kind=7, flags=flags),
            layer("Vector", flags=flags),
            tile_layer(flags=flags),
            any_cel(2, 9),
            tilemap(3, [[0]], bits=16),
        ),
        frame(any_cel(2, 9), linked_cel(3, 0)),
    )


def test_every_unsupported_feature_is_named_once(refused):
    problems = refused(from_a_later_aseprite(VISIBLE)).problems
    assert {problem.code for problem in problems} == {"unsupported-feature"}
    assert [problem.cause for problem in problems] == [
        "The layer “{mode}” has the unknown blend mode 19.",
        "The layer “文字” is of the unknown type 7.",
        "The layer “Vector” has a cel of the unknown type 9.",
        "The layer “Tiles” has 16 bits to a tile.",
    ]


def test_unsupported_features_on_hidden_layers_do_no_harm(read):
    assert not read(from_a_later_aseprite(0)).problems


UNSUPPORTED = {
    "24 bits to a pixel": drawn(bits=24),
    "“run” has the unknown direction 4": drawn(tags(("run", 0, 0, 4, 0))),
    "too many groups": drawn(
        *(group(level=level) for level in range(2000)),
        layer(level=2000),
        cel(2000, [[RED]]),
        flags=GROUPS_ARE_BLENDED,
    ),
}


@pytest.mark.parametrize("words", UNSUPPORTED)
def test_other_unsupported_features_are_named(refused, words):
    (problem,) = refused(UNSUPPORTED[words]).problems
    assert problem.code == "unsupported-feature"
    assert words in problem.cause


def test_mutated_files_are_read_or_refused_and_never_crash(read):
    dice, outcomes = random.Random(4), set()
    for sample in samples():
        for _ in range(500):
            data = bytearray(sample)
            for _ in range(dice.randint(1, 3)):
                data[dice.randrange(len(data))] = dice.choice([0, 1, 255, dice.randrange(256)])
            try:
                read(data)
                outcomes.add("read")
            except FlipgraphError as error:
                outcomes.add(error.code)
    assert outcomes == {
        "read",
        "not-aseprite",
        "damaged-aseprite",
        "unsupported-feature",
        "too-large",
    }
