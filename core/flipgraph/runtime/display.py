"""What a player wants its target to show, and what the target was last told."""

from flipgraph.runtime.callbacks import call_safely, log_fault
from flipgraph.runtime.routes import Cue, Reel
from flipgraph.runtime.sprites import Target

_UNTOLD = object()


class Display:
    """Nothing reaches the target before `flush`, so it never sees half a change."""

    __slots__ = ("_sprite_due", "_told", "_visible_due", "frame", "reel", "target", "visible")

    def __init__(self, target: Target | None) -> None:
        fits = hasattr(target, "set_sprite") and hasattr(target, "set_visible")
        self.target = target if fits else None
        self.reel: Reel | None = None
        self.frame = -1
        self.visible = True
        self._told: object = _UNTOLD
        self._sprite_due = self._visible_due = False

    def show(self, reel: Reel | None, frame: int = -1) -> None:
        self.reel, self.frame, self._sprite_due = reel, frame if reel else -1, True

    def turn_to(self, cue: Cue) -> None:
        """`show` and `flush` in one, for another frame of the same reel."""
        self.frame = cue.frame
        if cue.sprite is not self._told and self.target is not None:
            self._told = cue.sprite
            try:
                self.target.set_sprite(cue.sprite)
            except Exception:
                log_fault(self.target.set_sprite)

    def set_visible(self, visible: bool) -> None:
        """Always passed on: the game may have hidden the target itself."""
        self.visible, self._visible_due = visible, True

    def flush(self) -> None:
        if self.target is None:
            return
        sprite = self.reel.sprites[self.frame] if self.reel else None
        if self._sprite_due and sprite is not self._told:
            self._told = sprite
            call_safely(self.target.set_sprite, sprite)
        if self._visible_due:
            self._visible_due = False
            call_safely(self.target.set_visible, self.visible)
