"""`flipgraph refresh`."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click
from tqdm import tqdm

from flipgraph.edits.refresh import apply_plan
from flipgraph.i18n import _
from flipgraph.model import Document
from flipgraph.model.subjects import subject_of
from flipgraph.problems import FlipgraphError, Problem, refusal
from flipgraph.storage.documents import Store, load_document
from flipgraph_app.cli.batch import graphs_named, paths_argument, run_batch, shown_path
from flipgraph_app.cli.differences import print_difference, print_relink_offers
from flipgraph_importers.refresh import plan_refresh, verify_plan


@click.command("refresh")
@paths_argument
@click.option("--dry-run", is_flag=True, help="Show what would change, and write nothing.")
@click.option(
    "--relink",
    "relinks",
    metavar="OLD_TAG=NEW_TAG",
    multiple=True,
    help="A tag was renamed: keep its clip, with the clip's id, nodes and flows.",
)
@click.option("--yes", "-y", is_flag=True, help="Change the slicing without asking.")
def command(paths: tuple[Path, ...], dry_run: bool, relinks: tuple[str, ...], yes: bool) -> None:
    """Bring clips up to date with their art.

    PATH is a graph or a folder of them. Each graph changes wholly or not at all.
    """
    if any("=" not in relink for relink in relinks):
        raise click.BadParameter(_("Write it as OLD_TAG=NEW_TAG."), param_hint="--relink")
    graphs = graphs_named(paths)
    unused = set(relinks)
    if len(graphs) > 1:
        graphs.sort(key=_borrows_sprites)

    def refresh(path: Path) -> Sequence[Problem]:
        store = Store()
        document = store.load(path)
        meant = {text: pair for text in relinks if (pair := _tags_meant(document, text))}
        unused.difference_update(meant)
        renamed = dict(meant.values())
        if path == graphs[-1]:  # no graph had a use for these, which the plan reports
            renamed |= {text.partition("=")[0]: text.partition("=")[2] for text in sorted(unused)}
        plan = plan_refresh(document, relinks=renamed)
        with tqdm.external_write_mode():
            if plan.is_blocked:
                print_relink_offers(plan)
                return plan.problems
            click.echo(shown_path(path))
            print_difference(plan)
            if plan.slicing and not (yes or dry_run):
                _confirm_slicing(document)
        if not dry_run:
            verify_plan(plan)
            store.save(apply_plan(document, plan))
        return plan.problems

    run_batch(graphs, refresh)


def _borrows_sprites(path: Path) -> bool:
    """Such a graph comes after those that slice the textures."""
    with suppress(FlipgraphError):  # its own turn names the cause
        sources = load_document(path, textures=False).graph.sources
        return not all(source.manages_slicing for source in sources)
    return False


def _tags_meant(document: Document, text: str) -> tuple[str, str] | None:
    """The old and the new tag, if the graph has the old. Either may hold an equals sign."""
    for clip in document.graph.clips:
        if (info := clip.import_info) and info.tag and text.startswith(f"{info.tag}="):
            return info.tag, text[len(info.tag) + 1 :]
    return None


def _confirm_slicing(document: Document) -> None:
    try:
        if click.confirm(_("Change the slicing?")):
            return
    except click.Abort as abort:
        if not isinstance(abort.__context__, EOFError):  # Ctrl+C ends the whole run
            raise
        click.echo()
    raise refusal(
        "slicing-not-confirmed",
        subject_of(document.graph),
        _("The refresh changes how a texture is sliced, and that was not confirmed."),
        _("Answer yes, or pass --yes."),
    )
