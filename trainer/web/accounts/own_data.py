"""A learner's say over their own data: bringing in other work, undoing that, and erasing it all."""

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from trainer.access.ownership import or_404
from trainer.actions.accounts import merging
from trainer.actions.accounts.erasing import BACKUP_DAYS, erase_own_data
from trainer.actions.accounts.logins import return_to_guest
from trainer.actions.once import earlier_receipt
from trainer.text.errors import InputError
from trainer.text.translation import _, n_
from trainer.web.accounts.merge_preview_view import merge_preview_view
from trainer.web.helpers.fields import Form, Text, Tick
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_number
from trainer.web.helpers.replies import erased_news, render_page, see_other
from trainer.web.site import current_visitor, site

pages = Blueprint("own_data", __name__, url_prefix="/me")


class MergeForm(Form):
    own_code = Text(_("Your own code"), default="")
    code = Text(_("The code of the other work"), default="")
    confirm = Tick()


class EraseOwnForm(Form):
    sure = Tick(_("Yes, erase all my work"))


@pages.route("/merge", methods=GET_AND_POST)
def merge() -> Response:
    """Ask for two codes, show what would move, and move it once that is confirmed."""
    visitor = current_visitor()
    form = MergeForm(request.form)
    target = or_404(visitor.learner)
    if not is_post():
        return render_page("accounts/merge.html", form=form)
    try:
        # A repeat would be refused, since the two are one by now.
        if not earlier_receipt(visitor):
            source = merging.check_own_merge(visitor, form.own_code.data, form.code.data)
            if not form.confirm.data:
                view = merge_preview_view(visitor, form, source, target, cancel_url=url_for("account.me"))
                return render_page("accounts/merge_preview.html", view=view)
            merging.merge_into_own(visitor, source)
    except InputError as refusal:
        return render_page("accounts/merge.html", refusal, form=form)
    return see_other(url_for("account.me"), _("The work has been brought together. Both codes open it."))


@pages.post("/unmerge")
def unmerge() -> Response:
    merging.undo_own_merge(current_visitor(), sent_number("source"))
    return see_other(url_for("account.me"), _("That work is separate again."))


@pages.post("/guest")
def go_back_to_guest() -> Response:
    """Log in as a guest whose work was left in this browser."""
    return_to_guest(current_visitor(), sent_number("guest"))
    return see_other(url_for("home.home"), _("Welcome back!"))


@pages.route("/erase", methods=GET_AND_POST)
def erase() -> Response:
    """Ask a guest whether to erase all their work, and do so."""
    if not is_post():
        return _erase_page()
    try:
        all_gone = erase_own_data(current_visitor(), EraseOwnForm.sent().sure.data)
    except InputError as refusal:
        return _erase_page(refusal)
    site().runners.wake()
    news = erased_news(_("Your work has been erased."), all_gone)
    return see_other(url_for("home.home"), news)


def _erase_page(refusal: InputError | None = None) -> Response:
    learner = or_404(current_visitor().learner)
    # Only a teacher can erase a pupil.
    if learner.class_id:
        abort(404)
    about_backups = n_(
        "Automatic backups will hold the data for up to {n} more day on which the server runs.",
        "Automatic backups will hold the data for up to {n} more days on which the server runs.",
        BACKUP_DAYS,
    )
    return render_page("accounts/erase.html", refusal, form=EraseOwnForm(), about_backups=about_backups)
