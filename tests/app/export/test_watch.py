"""`flipgraph export --watch`, in a process of its own."""

import json
import shutil
import sys
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest
from PIL import Image

import flipgraph
from flipgraph.edits.clips import add_manual_clip
from flipgraph.model import Document
from flipgraph.storage.documents import Store
from flipgraph_importers.loose import frames_from_pictures
from tests.app.export.watcher import Watcher, save_by_rename
from tests.builders import SIDE, color, write_export
from tests.importers import packed_art
from tests.importers.art import Art
from tests.importers.studio import files_of, imported
from tests.importers.test_formats import WRITERS, options_for

IDLE = {"idle": (0, 1)}
WEB = '[[export]]\npath = "cast"\nto = "web"\noutput = "out"\n'
TO_OUT = ("cast", "--to", "web", "-o", "out")


@pytest.fixture
def watch(tmp_path):
    def start(*arguments, patience=0.5, folder=tmp_path):
        watcher = Watcher(folder, ["--watch", *arguments], patience)
        started.callback(watcher.close)
        watcher.until("Watching")
        return watcher

    with ExitStack() as started:
        yield start


@pytest.fixture
def cast(tmp_path):
    (folder := tmp_path / "cast").mkdir()
    (tmp_path / "flipgraph.toml").write_text(WEB)
    return folder


@pytest.fixture
def hero(cast):
    Store().save(imported(write_export(cast, IDLE)))
    return cast / "hero.flipgraph"


def drawings(bundle):
    """The numbers of the plain squares that a game would show, frame by frame."""
    known = {bytes(color(number)) * SIDE**2: number for number in range(100)}
    player = flipgraph.Player(flipgraph.load(bundle), target := Target())
    handle = player.play("idle")
    while not handle.is_completed:
        player.update(0.1)
    return [known.get(sprite.rgba()) for sprite in target.sprites]


class Target:
    def __init__(self):
        self.sprites = []

    def set_sprite(self, sprite):
        self.sprites.append(sprite)

    def set_visible(self, _visible):
        pass


def edited(path, change):
    change(root := json.loads(path.read_bytes()))
    return json.dumps(root).encode()


def test_a_repaint_reaches_the_game_once_and_ctrl_c_ends_the_watch(watch, hero, cast, out):
    watcher = watch()
    assert drawings(out / "hero.json") == [0, 1]
    write_export(cast, IDLE, [0, 7])
    assert "updated: idle" in watcher.until("Exported cast/hero.flipgraph to out")
    assert drawings(out / "hero.json") == [0, 7]
    assert watcher.within(1) == ""
    assert (watcher.interrupt(), watcher.within(0)) == (0, "")


@pytest.mark.parametrize("form", ["aseprite", "sheet"])
def test_a_stroke_past_the_old_outline_needs_no_yes(watch, cast, out, form):
    art = Art({"idle": [1, 2, 3]})
    Store().save(imported(art.save(cast, form)))
    watcher, page, picture = watch(), (out / "hero.0.png").read_bytes(), art.picture

    def with_stroke(number):
        (drawn := picture(number)).putpixel((15, 15), color(1) if number == 1 else (0, 0, 0, 0))
        return drawn

    art.picture = with_stroke
    art.save(cast, form)
    assert "error" not in watcher.until("hero.flipgraph to out")
    assert (out / "hero.0.png").read_bytes() != page


def test_slicing_waits_for_a_refresh_by_hand(watch, hero, cast, out, tmp_path, flipgraph_command):
    watcher = watch()
    write_export(cast, {"idle": (0, 2)})
    before = files_of(tmp_path)
    watcher.until("[slicing-not-confirmed]")
    assert (watcher.within(0.5), files_of(tmp_path)) == ("", before)
    flipgraph_command("refresh", hero, "--yes")
    watcher.until("Exported")
    assert drawings(out / "hero.json") == [0, 1, 2]


def test_with_yes_every_kind_of_art_gives_what_a_refresh_and_an_export_give(
    watch, cast, out, tmp_path, flipgraph_command
):
    for kind, write in WRITERS.items():
        (cast / kind).mkdir()
        document = imported(write(cast / kind, [1, 2, 3]), **options_for(kind))
        Store().save(document.with_graph(id=kind))
    watcher, first = watch("--yes", patience=1.5), files_of(out)
    for kind, write in WRITERS.items():
        write(cast / kind, [9, 1, 2, 3])
    done = ""
    while not all(f"Exported cast/{kind}/" in done for kind in WRITERS):
        done += watcher.until("Exported")
    assert flipgraph_command("export", cast, "--to", "web", "-o", tmp_path / "plain").exit_code == 0
    assert files_of(out) == files_of(tmp_path / "plain") != first


def test_a_folder_that_holds_its_own_graph_and_sheet_is_followed_without_a_loop(watch, cast, out):
    folder = packed_art.write_folder(cast, [1, 2])
    Store().save(imported(folder, Document.new(folder / "fly.flipgraph")))
    watcher = watch("--yes")

    def lengths():
        watcher.until("Exported")
        clips = json.loads((out / "fly.json").read_bytes())["clips"]
        return {clip["id"]: len(clip["frames"]) for clip in clips}

    packed_art.write_folder(cast, [3, 4, 5], ["dive/1", "dive/2", "dive/3"])
    assert lengths() == {"fly": 2, "dive": 3}
    (folder / "dive" / "3.png").unlink()
    assert lengths() == {"fly": 2, "dive": 2}
    assert watcher.within(1.5) == ""


def test_an_export_into_a_folder_of_frames_is_refused(watch, cast):
    Store().save(imported(folder := packed_art.write_folder(cast, [1, 2])))
    watcher = watch("cast", "--to", "web", "-o", "cast/fly/out", "--yes")
    assert "[export-into-art]" in watcher.said
    assert not (folder / "out").exists()


@pytest.mark.parametrize("name", ["hero.flipgraph", "hero.json", "hero.png"])
def test_half_a_file_is_reported_and_the_last_export_stays(watch, hero, cast, out, name):
    watcher, before = watch("--yes"), files_of(out)
    whole = (cast / name).read_bytes()
    (cast / name).write_bytes(whole[: len(whole) // 2])
    assert "source-changed" not in watcher.until("error: ")
    assert files_of(out) == before
    (cast / name).write_bytes(whole)
    watcher.until("Exported")


def test_a_sheet_is_not_cut_by_the_json_of_the_export_before(watch, hero, cast, out, tmp_path):
    watcher, before = watch("--yes"), files_of(out)
    later = write_export(tmp_path / "later", {"idle": (1, 1)}, [1, 0])
    shutil.copy(later.with_suffix(".png"), cast)
    watcher.until("[half-saved]")
    assert files_of(out) == before
    shutil.copy(later, cast)
    watcher.until("Exported")
    assert drawings(out / "hero.json") == [0]


def test_a_sheet_that_is_touched_up_alone_is_exported(watch, hero, cast, out):
    watcher = watch()
    with Image.open(cast / "hero.png") as file:
        sheet = file.copy()
    sheet.putpixel((0, 0), color(9))
    sheet.save(cast / "hero.png")
    watcher.until("Exported")
    assert drawings(out / "hero.json") == [None, 1]


def test_graphs_shared_clips_and_loose_pictures_are_followed_through_renames(watch, cast, out):
    Image.new("RGBA", (SIDE, SIDE), color(3)).save(picture := cast / "still.png")
    graph, clip = cast / "hero.flipgraph", cast / "idle.flipclip"
    document, frames = frames_from_pictures(Document.new(graph), [picture], 100)
    Store().save(add_manual_clip(document, "idle", frames, clip.name))
    watcher = watch()
    for number in (4, 5):
        Image.new("RGBA", (SIDE, SIDE), color(number)).save(new := cast / "new.png")
        save_by_rename(picture, new.read_bytes())
        assert "error" not in watcher.until("Exported")
        assert drawings(out / "hero.json") == [number]
    save_by_rename(clip, edited(clip, lambda root: root["clip"].update(speed=2)))
    watcher.until("Exported")
    assert json.loads((out / "hero.json").read_bytes())["clips"][0]["speed"] == 2
    save_by_rename(graph, edited(graph, lambda root: root.update(id="knight")))
    watcher.until("Exported")
    assert drawings(out / "knight.json") == [5]


def test_graphs_may_come_move_and_go(watch, hero, cast, out):
    watcher = watch()
    Store().save(imported(write_export(cast, IDLE, stem="bat"), Document.new(cast / "b.flipgraph")))
    assert "hero" not in watcher.until("Exported cast/b.flipgraph")
    (cast / "b.flipgraph").rename(cast / "bat.flipgraph")
    assert "error" not in watcher.until("Exported cast/bat.flipgraph")
    hero.unlink()
    assert (watcher.within(1), drawings(out / "hero.json")) == ("", [0, 1])


def test_exports_that_are_deleted_come_back(watch, hero, out):
    watcher = watch()
    for delete in (partial(shutil.rmtree, out), (out / "flipgraph.js").unlink):
        delete()
        watcher.until("Exported")
        assert drawings(out / "hero.json") == [0, 1]
        assert (out / "flipgraph.js").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps a working folder in place")
def test_a_checkout_may_take_away_the_working_folder_and_bring_it_back(watch, hero, cast, tmp_path):
    shutil.copytree(cast, kept := tmp_path / ".kept")
    watcher = watch(folder=cast)
    shutil.rmtree(cast)
    watcher.until("[file-not-found]")
    kept.rename(cast)
    watcher.until("Exported")
    assert watcher.interrupt() == 0


def test_the_projects_file_is_followed_and_a_broken_one_changes_nothing(watch, hero, tmp_path):
    watcher, project = watch(), tmp_path / "flipgraph.toml"
    save_by_rename(project, WEB.replace('"out"', '"site"').encode())
    watcher.until("to site")
    project.write_text("[[export")
    watcher.until("[bad-project-file]")
    write_export(hero.parent, IDLE, [0, 7])
    assert "bad-project-file" not in watcher.until("to site")
    assert [drawings(tmp_path / it / "hero.json") for it in ("out", "site")] == [[0, 1], [0, 7]]


def test_a_review_page_never_loses_a_graph(watch, hero, cast, out):
    Store().save(imported(write_export(cast, IDLE, stem="bat"), Document.new(cast / "b.flipgraph")))
    watcher, page = watch("cast", "--to", "review", "-o", "out"), out / "index.html"
    first, sound = page.read_bytes(), hero.read_bytes()
    hero.write_text("{")
    watcher.until("error: ")
    assert (watcher.within(0.3), page.read_bytes()) == ("", first)
    hero.write_bytes(sound)
    watcher.until("Exported cast/hero")
    assert page.read_bytes() == first


def test_a_graph_that_takes_anothers_id_does_not_replace_its_export(watch, hero, cast, out):
    other = cast / "rival.flipgraph"
    Store().save(imported(write_export(cast, IDLE, [5, 6], "rival"), Document.new(other)))
    watcher = watch()
    other.write_bytes(edited(other, lambda root: root.update(id="hero")))
    watcher.until("[duplicate-graph-id]")
    assert drawings(out / "hero.json") == [0, 1]


def test_a_borrower_follows_the_graph_that_slices_for_it(watch, hero, cast, out):
    borrower = Document.new(cast / "copy.flipgraph")
    Store().save(imported(cast / "hero.json", borrower, manages_slicing=False))
    watcher = watch("--yes")
    write_export(cast, {"idle": (0, 2)}, [4, 0, 1])
    assert "error" not in watcher.until("Exported cast/hero")
    assert (drawings(out / "copy.json"), watcher.within(0.5)) == ([4, 0, 1], "")


def test_a_file_in_the_way_is_reported_once_and_its_removal_is_noticed(watch, hero, out, tmp_path):
    (tmp_path / "flipgraph.toml").write_text("")
    out.mkdir()
    (out / "hero.json").write_text("mine")
    watcher = watch(*TO_OUT, "--remember")
    assert "[would-overwrite]" in watcher.said
    assert (watcher.within(1), (tmp_path / "flipgraph.toml").read_text()) == ("", "")
    (out / "hero.json").unlink()
    watcher.until("Exported")
    assert (watcher.interrupt(), (tmp_path / "flipgraph.toml").read_text()) == (0, WEB)


def test_a_game_that_loads_all_the_time_gets_one_export_or_the_next(watch, hero, cast, out):
    watcher, seen = watch("--yes"), [[0, 1]]
    for count in range(3, 9):
        wanted = list(range(10 * count, 11 * count))
        write_export(cast, {"idle": (0, count - 1)}, wanted)
        deadline = time.monotonic() + 60
        while (shown := drawings(out / "hero.json")) != wanted:
            assert shown == seen[-1]
            assert time.monotonic() < deadline, watcher.within(0)
        seen.append(shown)


def test_a_game_waits_for_a_file_that_windows_is_replacing(watch, hero, out, monkeypatch):
    assert watch().interrupt() == 0
    read_bytes, refused = Path.read_bytes, set()

    def refuse_once(path):
        if path not in refused:
            refused.add(path)
            raise PermissionError
        return read_bytes(path)

    monkeypatch.setattr(Path, "read_bytes", refuse_once)
    assert drawings(out / "hero.json") == [0, 1]
    assert {it.name for it in refused} == {"hero.json", "hero.0.png"}


def test_there_must_be_something_to_watch(cast, tmp_path, monkeypatch, flipgraph_command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "flipgraph.toml").write_text("")
    result = flipgraph_command("export", "--watch")
    assert (result.exit_code, "[no-exports]" in result.output) == (1, True)
    assert flipgraph_command("export", *TO_OUT, "--yes").exit_code == 2
