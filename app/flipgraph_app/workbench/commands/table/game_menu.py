"""The commands of the Game menu."""

from flipgraph.i18n import N_
from flipgraph_app.workbench.commands import game
from flipgraph_app.workbench.commands.table.command import Command, panel
from flipgraph_app.workbench.state.editor import Editor


def _is_linked(editor: Editor) -> object:
    return editor.link


def _watches(editor: Editor) -> object:
    return editor.game_view.can_be_steered


COMMANDS = {
    "live_link": Command(N_("Live Link"), game.toggle_link, "lan-connect", is_on=_is_linked),
    "push": Command(
        N_("Push to the Game"),
        game.push,
        "upload",
        ("F8",),
        lambda editor: editor.link and editor.has_graph,
    ),
    "push_changes": Command(
        N_("Push Every Change"),
        game.toggle_pushing,
        "sync",
        is_on=lambda editor: editor.preferences.pushes_changes,
    ),
    "copy_browser_key": Command(
        N_("Copy the Key for a Browser"), game.copy_browser_key, "key", when=_is_linked
    ),
    "stop_watching": Command(
        N_("Stop Watching"),
        game.stop_watching,
        "eye-off-outline",
        when=lambda editor: editor.game_view.name,
    ),
    "breakpoint": Command(
        N_("Toggle Breakpoint"),
        lambda editor: game.toggle_breakpoints(editor, game.selected_steps(editor)),
        "record-circle-outline",
        ("F9",),
        game.selected_steps,
    ),
    "event_breakpoint": Command(N_("Break on Event…"), game.break_on_event),
    "clear_breakpoints": Command(
        N_("Remove All Breakpoints"),
        lambda editor: game.toggle_breakpoints(editor, editor.workspace.breakpoints),
        when=lambda editor: editor.workspace.breakpoints,
    ),
    "save_recording": Command(
        N_("Save Recording…"), game.ask_for_recording, "content-save-outline", when=_watches
    ),
    "open_recording": Command(N_("Open Recording…"), game.choose_and_replay, "history"),
    "show_game": panel(N_("Game Panel"), "game"),
}
