"""A learner's pages."""

from trainer.web.learn import account, daily, home, homework, lessons, practice, progress, quick, reference

BLUEPRINTS = [area.pages for area in (account, daily, home, homework, lessons, practice, progress, quick, reference)]
