"""What counts as a changed source, and who may slice a texture."""

import json

import pytest
from PIL import Image

from flipgraph.edits.sources import change_source
from flipgraph.model import Document, Pivot
from flipgraph.problems import FlipgraphError
from flipgraph.storage.documents import Store, load_document
from flipgraph_importers.checking import require_fresh, source_problems
from flipgraph_importers.loose import Grid, frames_from_grid
from flipgraph_importers.refresh import plan_refresh
from tests.builders import guid, write_export
from tests.importers.studio import codes, drawings, edit_json, import_plan, imported, refreshed

TAGS = {"idle": (0, 1)}
HERO = guid("hero.json")


@pytest.fixture
def hero(tmp_path):
    document = imported(write_export(tmp_path, TAGS))
    Store().save(document)
    return load_document(document.path)


def _found(document):
    return codes(source_problems(document, document.source(HERO)))


def test_other_bytes_for_the_same_art_are_no_change(hero, tmp_path):
    path = edit_json(tmp_path / "hero.json", lambda _, meta: meta.update(version="1.3.99"))
    path.write_text(json.dumps(json.loads(path.read_bytes()), indent=3), newline="\r\n")
    Image.open(tmp_path / "hero.png").convert("RGB").quantize().save(tmp_path / "hero.png")
    assert _found(hero) == []
    require_fresh(hero)


def test_colours_hidden_under_clear_pixels_are_no_change(tmp_path):
    path = write_export(tmp_path, TAGS)
    sheet = Image.open(tmp_path / "hero.png")
    sheet.putpixel((3, 3), (0, 0, 0, 0))
    sheet.save(tmp_path / "hero.png")
    document = imported(path)
    sheet.putpixel((3, 3), (255, 0, 255, 0))
    sheet.save(tmp_path / "hero.png")
    assert _found(document) == []


@pytest.mark.parametrize(
    "again",
    [
        {"tags": TAGS, "drawings": [0, 9]},
        {"tags": TAGS, "duration": 99},
        {"tags": {"rest": (0, 1)}},
        {"tags": TAGS, "duration": 0},
    ],
)
def test_a_changed_source_is_a_warning_and_is_refused_for_export(hero, tmp_path, again):
    write_export(tmp_path, **again)
    problems = source_problems(hero, hero.source(HERO))
    assert [it.severity for it in problems if it.code == "source-changed"] == ["warning"]
    with pytest.raises(FlipgraphError) as refusal:
        require_fresh(hero)
    assert refusal.value.code == "source-changed"


def test_a_sheet_exported_again_never_shows_other_frames_before_the_refresh(hero, tmp_path):
    write_export(tmp_path, TAGS, [1, 0])
    assert drawings(load_document(hero.path), "idle") == [None, None]


def test_a_changed_option_asks_for_a_refresh_but_stops_no_export(hero):
    document = change_source(hero, HERO, pivot=Pivot(y=1))
    assert _found(document) == ["refresh-due"]
    require_fresh(document)
    assert _found(refreshed(document)) == []


def test_a_source_without_its_files_is_an_error_unless_disabled(hero, tmp_path):
    assert _found(change_source(hero, HERO, texture="")) == ["source-incomplete"]
    assert _found(change_source(hero, HERO, path="")) == ["source-incomplete"]
    (tmp_path / "hero.json").unlink()
    assert _found(hero) == ["file-not-found"]
    with pytest.raises(FlipgraphError, match="file-not-found"):
        require_fresh(hero)
    disabled = change_source(hero, HERO, enabled=False)
    assert _found(disabled) == []
    require_fresh(disabled)


def test_a_tag_that_another_source_has_is_found_before_any_refresh(hero, tmp_path):
    document = imported(write_export(tmp_path, {"blink": (0, 0)}, stem="face"), hero)
    write_export(tmp_path, {**TAGS, "blink": (0, 0)})
    assert _found(document) == ["duplicate-tag", "source-changed"]


def test_a_lost_sprite_table_is_made_again_with_the_same_ids(hero, tmp_path):
    (tmp_path / "hero.png.flipsprites").unlink()
    document = refreshed(load_document(hero.path))
    assert (document.sprite_tables, document.unreadable) == (hero.sprite_tables, {})


def test_a_second_owner_of_a_texture_is_refused_by_name(hero, tmp_path):
    plan = import_plan(tmp_path / "hero.json", Document.new(tmp_path / "ghost.flipgraph"))
    (problem,) = plan.problems
    assert problem.code == "slicing-conflict"
    assert "hero.flipgraph" in problem.cause


def test_a_read_only_source_uses_the_owners_sprites_and_waits_for_its_refresh(hero, tmp_path):
    ghost = Document.new(tmp_path / "ghost.flipgraph")
    plan = import_plan(tmp_path / "hero.json", ghost, manages_slicing=False)
    assert plan.slicing == ()
    assert plan.after.clip("idle").frames == hero.clip("idle").frames
    write_export(tmp_path, TAGS, [0, 9])
    (problem,) = plan_refresh(plan.after).problems
    assert problem.code == "sprite-not-matched"
    assert "hero 1.aseprite" in problem.cause
    assert "hero 0.aseprite" not in problem.cause


def test_a_read_only_source_never_slices_but_finds_sprites_by_rect(tmp_path):
    path = write_export(tmp_path, TAGS)
    plan = import_plan(path, manages_slicing=False)
    assert codes(plan.problems) == ["sprite-not-matched"]
    sliced, _frames = frames_from_grid(plan.before, tmp_path / "hero.png", Grid(8, 8), 100)
    document = imported(path, sliced, manages_slicing=False)
    assert document.sprite_tables == sliced.sprite_tables
    assert drawings(document, "idle") == [0, 1]


def test_in_one_graph_the_owner_slices_before_the_other_looks(hero, tmp_path):
    def export_both(art):
        copy = tmp_path / "copy.json"
        copy.write_bytes(write_export(tmp_path, TAGS, art).read_bytes())
        return copy

    document = imported(export_both([0, 1]), hero, prefix="copy_", manages_slicing=False)
    export_both([8, 9])
    document = refreshed(document.with_graph(sources=document.graph.sources[::-1]))
    assert drawings(document, "copy_idle") == [8, 9]
