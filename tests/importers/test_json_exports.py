"""JSON exports, as artists and their tools really write them."""

import json

import pytest
from PIL import Image

from flipgraph.edits.sources import change_source
from flipgraph.model import Pivot
from flipgraph.pixels.pictures import picture_of
from flipgraph.pixels.sprites import on_canvas
from tests.builders import color, write_export
from tests.importers.studio import codes, drawings, edit_json, import_plan, imported, refreshed


def test_hash_and_array_forms_give_the_same_graph(tmp_path):
    path = write_export(tmp_path, {"idle": (0, 11)})
    from_hash = imported(path)
    from_array = imported(edit_json(path, lambda frames, meta: None))
    assert from_array.graph == from_hash.graph
    assert drawings(from_hash, "idle") == list(range(12))  # "hero 10" sorts before "hero 2"


@pytest.mark.parametrize(
    ("direction", "repeat", "last", "order"),
    [
        ("forward", None, 2, "012"),
        ("reverse", None, 2, "210"),
        ("pingpong", None, 3, "012321"),
        ("pingpong_reverse", None, 3, "321012"),
        ("pingpong", None, 1, "01"),
        ("pingpong", None, 0, "0"),
        ("pingpong", "3", 0, "0"),
        ("forward", "2", 2, "012012"),
        ("reverse", 2, 2, "210210"),
        ("forward", "0", 2, "012"),
        ("pingpong", "1", 2, "012"),
        ("pingpong", "2", 2, "01210"),
        ("pingpong", "3", 2, "0121012"),
        ("pingpong_reverse", "2", 2, "21012"),
    ],
)
def test_tags_expand_as_aseprite_plays_them(tmp_path, direction, repeat, last, order):
    path = write_export(tmp_path, {"idle": (0, last)})
    edit_json(path, lambda _, meta: meta["frameTags"][0].update(direction=direction, repeat=repeat))
    clip = imported(path).clip("idle")
    assert "".join(str(frame.source_index) for frame in clip.frames) == order


def test_as_tagged_loops_only_the_tags_without_a_count(tmp_path):
    path = write_export(tmp_path, {"idle": (0, 1), "jump": (1, 2)})
    edit_json(path, lambda _, meta: meta["frameTags"][1].update(repeat="1"))
    assert [clip.end_behavior for clip in imported(path).clips] == ["hold", "hold"]
    assert [clip.end_behavior for clip in imported(path, end="as_tagged").clips] == ["loop", "hold"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_chinese_names_survive_a_bom_crlf_and_raw_line_breaks(tmp_path, encoding):
    path = write_export(tmp_path, {"待机": (0, 1)}, stem="佩佩")
    clean = imported(path)
    export = json.loads(path.read_bytes())
    export["meta"]["frameTags"][0]["data"] = "one BREAK two"
    text = json.dumps(export, indent=1, ensure_ascii=False).replace("BREAK", "\n")
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert imported(path).graph == clean.graph
    assert clean.clip("待机").frames[1].name == "佩佩 1.aseprite"


def _drawing():
    picture = Image.new("RGBA", (3, 2))
    picture.putdata([color(number) for number in range(6)])
    return picture


@pytest.mark.parametrize("rotated", [False, True])
@pytest.mark.parametrize("padding", [0, 2])
def test_a_trimmed_frame_is_placed_on_its_canvas(tmp_path, rotated, padding):
    path = write_export(tmp_path, {"idle": (0, 0)})
    sheet = Image.new("RGBA", (8, 8))
    packed = _drawing().transpose(Image.Transpose.ROTATE_270) if rotated else _drawing()
    sheet.paste(packed, (1 + padding, padding))
    sheet.save(tmp_path / "hero.png")
    entry = {
        "frame": {"x": 1, "y": 0, "w": 3 + 2 * padding, "h": 2 + 2 * padding},
        "rotated": rotated,
        "trimmed": True,
        "spriteSourceSize": {"x": 10, "y": 5, "w": 3, "h": 2},
        "sourceSize": {"w": 20, "h": 16},
    }
    document = imported(edit_json(path, lambda frames, _: frames[0].update(entry)))
    (frame,) = document.clip("idle").frames
    expected = Image.new("RGBA", (20, 16))
    expected.paste(_drawing(), (10, 5))
    shown = on_canvas(picture_of(document, frame), document.sprite(frame))
    assert (shown.size, shown.tobytes()) == (expected.size, expected.tobytes())


def test_merged_duplicates_keep_their_own_sprites_and_durations(tmp_path):
    path = write_export(tmp_path, {"idle": (0, 2)})
    edit_json(path, lambda frames, _: frames[2].update(frame=frames[0]["frame"], duration=7.0))
    document = imported(path)
    frames = document.clip("idle").frames
    assert drawings(document, "idle") == [0, 1, 0]
    assert [frame.duration_ms for frame in frames] == [100, 100, 7]
    assert len({frame.sprite for frame in frames}) == 3


def test_a_frame_needs_only_its_rect_and_duration(tmp_path):
    path = write_export(tmp_path, {"idle": (0, 1)})
    full = imported(path)

    def strip(frames, meta):
        del meta["image"], meta["size"], meta["frameTags"][0]["direction"]
        for frame in frames:
            del frame["rotated"], frame["trimmed"], frame["spriteSourceSize"], frame["sourceSize"]

    assert imported(edit_json(path, strip)).graph == full.graph


@pytest.mark.parametrize(
    "said", ["sheet.png", "C:\\Users\\artist\\sheet.png", "/art/sheet.png", "../SHEET.PNG"]
)
def test_the_texture_is_found_beside_the_json_by_its_base_name(tmp_path, said):
    path = write_export(tmp_path, {"idle": (0, 1)})
    (tmp_path / "hero.png").rename(tmp_path / "sheet.png")
    plan = import_plan(edit_json(path, lambda _, meta: meta.update(image=said)))
    assert plan.problems == ()
    assert plan.after.graph.sources[0].texture == "sheet.png"


def test_the_texture_is_found_when_a_mac_has_decomposed_its_name(tmp_path):
    path = write_export(tmp_path, {"idle": (0, 1)})
    (tmp_path / "hero.png").rename(tmp_path / "he\u0301ros.png")
    assert (
        import_plan(edit_json(path, lambda _, meta: meta.update(image="héros.png"))).problems == ()
    )


def test_a_path_in_the_json_is_never_opened(tmp_path):
    write_export(tmp_path / "elsewhere", {"idle": (0, 1)}, [8, 9], stem="other")
    path = write_export(tmp_path, {"idle": (0, 1)})
    edit_json(path, lambda _, meta: meta.update(image=str(tmp_path / "elsewhere/other.png")))
    plan = import_plan(path)
    assert codes(plan.problems) == ["image-name-differs"]
    assert drawings(plan.after, "idle") == [0, 1]


def test_a_sheet_without_tags_starts_with_a_clip_of_all_frames(tmp_path):
    plan = import_plan(write_export(tmp_path, {}, [0, 1, 2]), prefix="npc_")
    assert codes(plan.problems) == ["no-tags"]
    assert drawings(plan.after, "npc_hero") == [0, 1, 2]
    source = plan.after.graph.sources[0]
    unwanted = refreshed(change_source(plan.after, source.id, whole_sheet_clip=None))
    assert [clip.is_missing for clip in unwanted.clips] == [True]


def test_a_slice_gives_the_pivot_from_its_first_key_and_the_source_before_it(tmp_path):
    bounds = {"x": 2, "y": 3, "w": 4, "h": 4}
    slices = [
        {"name": "hitbox", "keys": [{"frame": 0, "bounds": bounds}]},
        {
            "name": "feet",
            "keys": [
                {"frame": 1, "bounds": bounds, "pivot": {"x": 1, "y": 4}},
                {"frame": 3, "bounds": bounds, "pivot": {"x": -2, "y": -3}},
            ],
        },
    ]
    path = write_export(tmp_path, {"idle": (0, 3)})
    document = imported(edit_json(path, lambda _, meta: meta.update(slices=slices)))
    source = document.graph.sources[0]
    document = refreshed(change_source(document, source.id, pivot=Pivot(x=0.25, y=1)))
    sprites = map(document.sprite, document.clip("idle").frames)
    assert [(it.pivot_x, it.pivot_y) for it in sprites] == [(2, 8), (3, 7), (3, 7), (0, 0)]


def _named(tmp_path, names, tags, layers=()):
    def rename(frames, meta):
        meta["layers"] = [{"name": layer} for layer in layers]
        for frame, name in zip(frames, names, strict=True):
            frame["filename"] = name

    return edit_json(write_export(tmp_path, tags, range(len(names))), rename)


def _default(*middles):
    return [f"hero2 {middle}.aseprite" for middle in middles]


@pytest.mark.parametrize(
    ("names", "tags", "setting"),
    [
        (_default(0, 1, 3, 4), {"a": (0, 1), "b": (2, 3)}, "Ignore Empty"),
        (_default(1, 2, 3, 4), {"a": (1, 2)}, "Ignore Empty"),
        (_default("(skin) 0", "(skin) 1", "(hat) 0", "(hat) 1"), {"a": (0, 1)}, "Split Layers"),
        (_default("(skin)", "(hat)"), {"a": (0, 0)}, "Split Layers"),
        (["body/0", "body/1", "face/0", "face/1"], {"a": (0, 1)}, "Split Layers"),
        (_default("#a 0", "#a 1", "#b 0", "#b 1"), {"a": (0, 1), "b": (1, 2)}, "Split Tags"),
        (_default("#a", "#b", "#c"), {"a": (0, 0), "b": (2, 2), "c": (1, 1)}, "Split Tags"),
        (sorted(_default(*range(12))), {"a": (0, 11)}, "Array"),
        (["cat 0", "cat 1", "dog 0", "dog 1"], {"a": (0, 1), "b": (0, 1)}, "one sprite"),
        (["logo.aseprite", *_default(0, 1)], {"a": (0, 1)}, "one sprite"),
    ],
)
def test_ranges_that_count_other_frames_name_the_setting(tmp_path, names, tags, setting):
    (warning,) = import_plan(_named(tmp_path, names, tags, ["body", "face"])).problems
    assert (warning.code, warning.severity) == ("tag-ranges-unreliable", "warning")
    assert setting in warning.remedy


def test_sprites_of_several_sizes_make_the_ranges_unreliable(tmp_path):
    path = write_export(tmp_path, {"idle": (0, 1)})
    edit_json(path, lambda frames, _: frames[1].update(sourceSize={"w": 9, "h": 9}))
    assert codes(import_plan(path).problems) == ["tag-ranges-unreliable"]


@pytest.mark.parametrize(
    ("names", "tags"),
    [
        (_default("#a 0", "#a 1", "#b 0", "#b 1"), {"a": (0, 1), "b": (2, 3)}),
        (_default("#a 0", "#a 1", "#hit 2", "#b 0"), {"a": (0, 1), "hit 2": (2, 2), "b": (3, 3)}),
        (_default("#a 0", "#a 1", "#a 2 0", "#a 2 1"), {"a": (0, 1), "a 2": (2, 3)}),
        (_default("(hat) 0", "(hat) 1", "(hat) 2"), {"a": (0, 1)}),
        (_default(1, 2, 3), {"a": (0, 2)}),
        (["a_01", "a_02", "b_01", "b_02"], {"a": (0, 1), "b": (2, 3)}),
        (["a 0", "a 1", " 2", "b 0"], {"a": (0, 1), "b": (3, 3)}),
        (["all 0", "in 0", "in 1", "all 3"], {"all": (0, 3), "in": (1, 2)}),
        (["0-64px", "1-64px", "2-64px"], {"a": (0, 1)}),
        (["0 100ms", "1 250ms", "2 100ms"], {"a": (0, 1)}),
        (["up", "down", "left"], {"a": (0, 1)}),
        (["body", "face", "blink"], {"body": (0, 0), "face": (1, 1)}),
    ],
)
def test_ordinary_names_raise_no_doubt(tmp_path, names, tags):
    assert import_plan(_named(tmp_path, names, tags, ["body", "face"])).problems == ()
