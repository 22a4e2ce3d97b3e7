"""Every page of the site, feature by feature. A module of pages is served once it is listed here."""

from trainer.web.accounts import account, admin, colleagues, entrance, merging, own_data, players, privacy
from trainer.web.assignments import (
    builder,
    editor,
    exports,
    homework,
    plans,
    preview,
    printing,
    projector,
    results,
    sets,
    tasks,
    topic_sheets,
)
from trainer.web.classes import boards, class_lists, classes, facts, groups, needs, pupils
from trainer.web.demonstration import opening
from trainer.web.learn import daily, home, lessons, path, practice, progress, quick, recall, reference, rush, shop
from trainer.web.live import notices, pupil, screens, start
from trainer.web.lti import deep_link, entry, launch, platform
from trainer.web.markbook import markbook, reports
from trainer.web.play import analysis, game, invitation, lobby, pupil_game, review
from trainer.web.waiting import events, health, jobs

BLUEPRINTS = (
    # accounts
    account.pages,
    admin.pages,
    colleagues.pages,
    entrance.pages,
    merging.pages,
    own_data.pages,
    players.pages,
    players.teachers_pages,
    privacy.pages,
    # demonstration
    opening.pages,
    # learn
    daily.pages,
    home.pages,
    lessons.pages,
    path.pages,
    practice.pages,
    progress.pages,
    quick.pages,
    recall.pages,
    reference.pages,
    rush.pages,
    shop.pages,
    # play
    analysis.pages,
    game.pages,
    invitation.pages,
    lobby.pages,
    pupil_game.pages,
    review.pages,
    # classes
    boards.pages,
    class_lists.pages,
    classes.pages,
    facts.pages,
    groups.pages,
    needs.pages,
    pupils.pages,
    # assignments
    builder.pages,
    editor.pages,
    exports.pages,
    homework.pages,
    plans.pages,
    preview.pages,
    printing.pages,
    projector.pages,
    results.pages,
    sets.pages,
    tasks.pages,
    topic_sheets.pages,
    # markbook
    markbook.pages,
    reports.pages,
    # live
    notices.pages,
    pupil.pages,
    screens.pages,
    start.pages,
    # lti
    deep_link.pages,
    entry.pages,
    launch.pages,
    platform.pages,
    # waiting
    events.pages,
    health.pages,
    jobs.pages,
)
