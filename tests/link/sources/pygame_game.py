import pygame

import flipgraph
from flipgraph import link
from flipgraph.targets.pygame import SpriteTarget

screen, clock = pygame.display.set_mode((1, 1)), pygame.time.Clock()
target = SpriteTarget(position=(8, 16))
hero = flipgraph.Player(flipgraph.load("stage.json"), target)
hero.play("main")
link._RETRY_SECONDS = 0.02
link.connect({"hero": hero})
drawn = None
while not pygame.event.get(pygame.QUIT):
    if hero.get("on"):
        hero.set("n", hero.get("n") + 1)
        hero.set("mood", "calm" if hero.get("n") < 40 else "sad")
    hero.update(min(clock.tick(60) / 1000, 0.05))  # or a stall would pass over a whole clip
    screen.fill("black")
    screen.blit(target.image, target.rect)
    if drawn != (drawn := screen.get_at((0, 0))):
        print(f"colour #{drawn.r:02x}{drawn.g:02x}{drawn.b:02x}")
