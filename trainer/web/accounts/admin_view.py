"""What the administrator's page shows."""

from dataclasses import dataclass

from trainer.access.visitor import Visitor
from trainer.queries.accounts.administration import school_state
from trainer.school.administration import Account, Act, LoggedAct
from trainer.text.translation import Phrase, _
from trainer.web.helpers.wording import last_backup_in_words, moment_in_words

_MEGABYTE = 1_000_000


@dataclass(frozen=True, kw_only=True)
class AdminView:
    accounts: list[Account]
    open_accounts: list[Account]
    disk: Phrase
    backup: Phrase
    damage: Phrase | None
    may_download: bool
    long_gone_guests: int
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
    }
    who = logged.done_by or _("a command on the server")
    return f"{moment_in_words(logged.at, zone)} · {who} · {wording[logged.act]}"
