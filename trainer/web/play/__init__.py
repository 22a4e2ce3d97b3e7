"""Playing a game, and looking back at it."""

from trainer.web.play import game, lobby, review

BLUEPRINTS = [area.pages for area in (game, lobby, review)]
