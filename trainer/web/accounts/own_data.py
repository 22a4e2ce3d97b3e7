"""A learner's say over their own data: bringing in other work, undoing that, and erasing it all."""

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from trainer.access.ownership import or_404
from trainer.actions.accounts import merging
from trainer.actions.accounts.erasing import BACKUP_DAYS, erase_own_data
from trainer.actions.accounts.logins import return_to_guest
from trainer.actions.once import earlier_receipt
from trainer.queries.accounts.accounts import history_of
from trainer.text.errors import InputError
from trainer.text.translation import _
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
    visitor, form = current_visitor(), MergeForm(request.form)
    target = or_404(visitor.learner)
    if not is_post():
        return render_page("accounts/merge.html", form=form)
    try:
        if not earlier_receipt(visitor):
            source = merging.check_own_merge(visitor, form.own_code.data, form.code.data)
            if not form.confirm.data:
                history, back = history_of(visitor, source), url_for("account.me")
                return render_page(
                    "accounts/merge_preview.html", form=form, source=source, target=target, history=history, back=back
                )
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
    return_to_guest(current_visitor(), sent_number("guest"))
    return see_other(url_for("home.home"), _("Welcome back!"))


@pages.route("/erase", methods=GET_AND_POST)
def erase() -> Response:
    visitor, refusal = current_visitor(), None
    if is_post():
        try:
            all_gone = erase_own_data(visitor, EraseOwnForm.sent().sure.data)
        except InputError as error:
            refusal = error
        else:
            site().runners.wake()
            return see_other(url_for("home.home"), erased_news(_("Your work has been erased."), all_gone))
    if or_404(visitor.learner).class_id:
        abort(404)
    return render_page("accounts/erase.html", refusal, form=EraseOwnForm(), days=BACKUP_DAYS)
