"""The demo's fox in pygame-ce. Run it with `python examples/pygame_fox.py`."""

from importlib.resources import files

import pygame

import flipgraph
from flipgraph.targets.pygame import SpriteTarget

BACKGROUND = (36, 40, 56)
HELP = "Space: speak   G: greet   W: wake   S: skip   F5: save   F9: load"
LINE = "Good morning! I talk for as long as this line runs."
LETTERS_A_SECOND = 20


class Scene:
    def __init__(self) -> None:
        graph = flipgraph.load(str(files("flipgraph_resources") / "demo" / "fox.flipgraph"))
        self.sprites: pygame.sprite.Group[SpriteTarget] = pygame.sprite.Group()
        self.fox = flipgraph.Player(graph, SpriteTarget(self.sprites, position=(320, 170), scale=4))
        self.fox.on_event(lambda event: print("event:", event.name, event.value))
        self.fox.play()
        self.letters = 0.0
        self.saved = (self.fox.save_state(), self.letters)
        self.font = pygame.Font(size=26)

    def press(self, key: int) -> None:
        if key == pygame.K_SPACE:
            self.letters = 0
            self.fox.play("say")
        elif key == pygame.K_g:
            self.fox.play("greet")
        elif key == pygame.K_w:
            self.fox.play("wake")
        elif key == pygame.K_s:
            self.letters = len(LINE)
            self.fox.skip()
        elif key == pygame.K_F5:
            self.saved = (self.fox.save_state(), self.letters)
        elif key == pygame.K_F9:
            state, self.letters = self.saved
            self.fox.restore_state(state)

    def update(self, seconds: float) -> None:
        self.letters += seconds * LETTERS_A_SECOND
        if self.fox.awaits_release and self.letters >= len(LINE):
            self.fox.release()  # the mouth finishes its lap, then closes
        self.fox.update(seconds)

    def draw(self, screen: pygame.Surface) -> None:
        screen.fill(BACKGROUND)
        self.sprites.draw(screen)
        if self.fox.current_playable_id == "say":
            screen.blit(self.font.render(LINE[: int(self.letters)], True, "white"), (40, 320))
        screen.blit(self.font.render(HELP, True, "gray60"), (40, 360))


def main() -> None:
    pygame.init()
    screen = pygame.display.set_mode((640, 400))
    pygame.display.set_caption("Flipgraph")
    scene, clock = Scene(), pygame.Clock()
    while not pygame.event.get(pygame.QUIT):
        for event in pygame.event.get(exclude=pygame.QUIT):
            if event.type == pygame.KEYDOWN:
                scene.press(event.key)
        scene.update(clock.tick(60) / 1000)
        scene.draw(screen)
        pygame.display.flip()
    pygame.quit()


if __name__ == "__main__":
    main()
