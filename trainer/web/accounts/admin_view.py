"""What the administrator's page shows."""

from dataclasses import dataclass

from trainer.access.visitor import Visitor
from trainer.queries.accounts.administration import classroom_addresses, school_state
from trainer.school.administration import Account, Act, LoggedAct, Switch
from trainer.text.translation import Phrase, _
from trainer.web.helpers.wording import last_backup_in_words, moment_in_words
from trainer.web.site import site

_MEGABYTE = 1_000_000
_SWITCH_NAMES: dict[str, Phrase] = {
    Switch.CLASSROOM: _("The classroom's devices"),
    Switch.DEMONSTRATIONS: _("The demonstration class"),
}


@dataclass(frozen=True, kw_only=True)
class AdminView:
    accounts: list[Account]
    open_accounts: list[Account]
    disk: Phrase
    backup: Phrase
    damage: Phrase | None
    may_download: bool
    long_gone_guests: int
    has_classroom_switch: bool
    classroom_is_on: bool
    classroom_urls: list[str]
    demonstrations_are_on: bool
    log: list[str]


def admin_view(visitor: Visitor, may_download: bool) -> AdminView:
    """Build the administrator's page."""
    state = school_state(visitor)
    backup = _("There is no automatic backup yet.")
    if state.backed_up:
        backup = last_backup_in_words(state.backed_up)
    return AdminView(
        accounts=state.accounts,
        open_accounts=[account for account in state.accounts if not account.is_closed],
        disk=_(
            "The data takes {used} MB, and {free} MB of the disk is free.",
            used=max(1, state.database_bytes // _MEGABYTE),
            free=state.free_bytes // _MEGABYTE,
        ),
        backup=backup,
        damage=state.damage,
        may_download=may_download,
        long_gone_guests=state.long_gone_guests,
        has_classroom_switch=site().has_classroom_switch,
        classroom_is_on=Switch.CLASSROOM in state.switches_on,
        classroom_urls=classroom_addresses(site().folder),
        demonstrations_are_on=Switch.DEMONSTRATIONS in state.switches_on,
        log=[_log_line(logged, visitor.zone) for logged in state.acts],
    )


def _log_line(logged: LoggedAct, zone: str) -> str:
    wording = {
        Act.INVITED: _("made an invitation"),
        Act.RESET_LINK: _("made a password link for {subject}", subject=logged.subject),
        Act.CLOSED: _("closed an account and handed over its classes: {subject}", subject=logged.subject),
        Act.NAMED_ADMIN: _("made {subject} an administrator", subject=logged.subject),
        Act.REMOVED_ADMIN: _("made {subject} an ordinary teacher", subject=logged.subject),
        Act.DOWNLOADED_BACKUP: _("downloaded a backup"),
        Act.ERASED_GUESTS: _("erased guests: {subject}", subject=logged.subject),
        Act.TURNED_ON: _("turned on: {subject}", subject=_SWITCH_NAMES.get(logged.subject, "")),
        Act.TURNED_OFF: _("turned off: {subject}", subject=_SWITCH_NAMES.get(logged.subject, "")),
    }
    who = logged.done_by or _("a command on the server")
    return f"{moment_in_words(logged.at, zone)} · {who} · {wording[logged.act]}"
