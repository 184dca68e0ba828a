"""What a player wants its target to show, and what the target was last told."""

from flipgraph.runtime.callbacks import call_safely
from flipgraph.runtime.routes import Reel
from flipgraph.runtime.sprites import Target

_UNTOLD = object()


class Display:
    """Nothing reaches the target before `flush`, so it never sees half a change."""

    __slots__ = ("_sprite_due", "_visible_due", "frame", "reel", "target", "told", "visible")

    def __init__(self, target: Target | None) -> None:
        fits = hasattr(target, "set_sprite") and hasattr(target, "set_visible")
        self.target = target if fits else None
        self.reel: Reel | None = None
        self.frame = -1
        self.visible = True
        self.told: object = _UNTOLD
        self._sprite_due = self._visible_due = False

    def show(self, reel: Reel | None, frame: int = -1) -> None:
        self.reel, self.frame, self._sprite_due = reel, frame if reel else -1, True

    def set_visible(self, visible: bool) -> None:
        """Always passed on: the game may have hidden the target itself."""
        self.visible, self._visible_due = visible, True

    def flush(self) -> None:
        if self.target is None:
            return
        sprite = self.reel.sprites[self.frame] if self.reel else None
        if self._sprite_due and sprite is not self.told:
            self.told = sprite
            call_safely(self.target.set_sprite, sprite)
        if self._visible_due:
            self._visible_due = False
            call_safely(self.target.set_visible, self.visible)
