"""What the site asks of a platform or tells it: who is in a course, marks, and a chosen assignment."""

import json
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

from trainer.lti.calls import Refused, Reply, call, not_understood
from trainer.lti.keys import signed
from trainer.lti.launch import (
    CLAIM,
    DEEP_LINK_CLAIM,
    LINE_ITEM_SCOPE,
    SCORE_SCOPE,
    Member,
    read_member,
    text_at,
    with_query,
)
from trainer.lti.platform import Platform
from trainer.text.errors import InputError
from trainer.text.translation import _

_MEMBERS_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
_CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"
_TOKEN_SECONDS = 300
_PAGE_SIZE = 100
_MOST_PAGES = 100

# By platform and scope: an access token, and until when it is used.
_tokens: dict[tuple[Platform, str], tuple[str, float]] = {}


class ColumnGone(InputError):
    """The platform no longer has a link's column, so no mark for it can arrive."""

    def __init__(self) -> None:
        super().__init__(_("The platform no longer has this column. If the activity was deleted, unlink it below."))


@dataclass(frozen=True)
class Score:
    """One pupil's mark, as a platform is told it."""

    subject: str
    # None clears the mark.
    percent: int | None
    finished: bool
    # It must be at least a second later than the last one for this pupil.
    stamp: int
    # Canvas counts each hand-in against the assignment's limit of attempts.
    is_hand_in: bool


def _time_claims(now: float) -> dict[str, int]:
    # A little in the past, since some platforms refuse a token from a clock that is ahead of theirs.
    return {"iat": int(now) - 30, "exp": int(now) + _TOKEN_SECONDS}


def _progress_and_score(percent: int | None, finished: bool) -> dict[str, Any]:
    if percent is None:
        return {"activityProgress": "Initialized", "gradingProgress": "NotReady"}
    progress = "InProgress"
    if finished:
        progress = "Completed"
    # Moodle and Open edX keep a mark only if it is “fully graded”, so unfinished work says that too.
    return {"activityProgress": progress, "gradingProgress": "FullyGraded", "scoreGiven": percent, "scoreMaximum": 100}


class Services:
    """A platform's services: its courses' lists and its markbook. A failure is an `InputError`."""

    def __init__(self, platform: Platform, private_key: str, now: float) -> None:
        self._platform = platform
        self._key = private_key
        self._now = now

    def members(self, url: str) -> list[Member]:
        """Everyone who is active in the course. It fails unless every page has come."""
        if "limit=" not in url:
            url = with_query(url, {"limit": str(_PAGE_SIZE)})
        members = []
        for page in self._pages(url, _MEMBERS_SCOPE, "lti-nrps.v2.membershipcontainer"):
            if not isinstance(page, dict) or not isinstance(page.get("members"), list):
                raise not_understood()
            for person in page["members"]:
                subject = text_at(person, "user_id")
                if subject and text_at(person, "status") in ("", "Active"):
                    members.append(read_member(person, subject, person.get("roles")))
        return members

    def line_item(self, url: str, link_id: str, title: str) -> str:
        """The address of a link's column in the platform's markbook, which is made if there is none."""
        try:
            return self._find_line_item(url, link_id) or self._add_line_item(url, link_id, title)
        except Refused as refusal:
            if refusal.status not in (404, 412):
                raise
            raise InputError(
                _("The platform will not make a column for this link. In Canvas, add the link as an assignment.")
            ) from refusal

    def _find_line_item(self, url: str, link_id: str) -> str | None:
        first_page = with_query(url, {"resource_link_id": link_id})
        for page in self._pages(first_page, LINE_ITEM_SCOPE, "lis.v2.lineitemcontainer"):
            if not isinstance(page, list):
                continue
            for item in page:
                if text_at(item, "resourceLinkId") == link_id and text_at(item, "id"):
                    return text_at(item, "id")
        return None

    def _add_line_item(self, url: str, link_id: str, title: str) -> str:
        item = {"label": title, "scoreMaximum": 100, "resourceLinkId": link_id}
        reply = self._post(url, LINE_ITEM_SCOPE, "lis.v2.lineitem", item)
        item_url = text_at(reply, "id")
        if not item_url:
            raise not_understood()
        return item_url

    def send_mark(self, url: str, score: Score) -> None:
        """Put a pupil's mark in the column at `url`."""
        content = {
            "userId": score.subject,
            "timestamp": datetime.fromtimestamp(score.stamp, UTC).isoformat("T", "milliseconds"),
            _CANVAS_SUBMISSION: {"new_submission": score.is_hand_in},
            **_progress_and_score(score.percent, score.finished),
        }
        parts = urlsplit(url)
        scores_url = parts._replace(path=parts.path.rstrip("/") + "/scores").geturl()
        try:
            self._post(scores_url, SCORE_SCOPE, "lis.v1.score", content)
        except Refused as refusal:
            if refusal.status in (404, 410):
                raise ColumnGone from refusal
            raise

    def _pages(self, url: str | None, scope: str, kind: str) -> list[Any]:
        pages: list[Any] = []
        while url:
            if len(pages) == _MOST_PAGES:
                raise not_understood()
            reply = self._call("GET", url, scope, {"Accept": f"application/vnd.ims.{kind}+json"})
            pages.append(reply.content)
            url = reply.next_url
        return pages

    def _post(self, url: str, scope: str, kind: str, content: dict[str, Any]) -> Any:
        headers = {"Content-Type": f"application/vnd.ims.{kind}+json"}
        return self._call("POST", url, scope, headers, json.dumps(content)).content

    def _call(self, method: str, url: str, scope: str, headers: dict[str, str], content: str | None = None) -> Reply:
        """Call a service with the kept access token, or with a new one if that is old or is turned down."""

        def call_with(token: str) -> Reply:
            all_headers = headers | {"Authorization": f"Bearer {token}"}
            return call(self._platform, method, url, headers=all_headers, content=content)

        self._platform.check_is_own(url)
        kept_token, kept_until = _tokens.get((self._platform, scope), ("", 0))
        if self._now < kept_until:
            try:
                return call_with(kept_token)
            except Refused as refusal:
                if refusal.status not in (401, 403):
                    raise
        return call_with(self._new_token(scope))

    def _new_token(self, scope: str) -> str:
        platform = self._platform
        claims = {
            "iss": platform.client_id,
            "sub": platform.client_id,
            "aud": platform.token_url,
            **_time_claims(self._now),
            "jti": secrets.token_hex(16),
        }
        form = {
            "grant_type": "client_credentials",
            "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
            "client_assertion": signed(self._key, claims),
            "scope": scope,
        }
        try:
            reply = call(platform, "POST", platform.token_url, data=form)
        except Refused as refusal:
            # This says nothing about any one mark or column.
            raise InputError(refusal.phrase) from refusal
        token = text_at(reply.content, "access_token")
        if not token or not token.isascii():
            raise not_understood()
        _tokens[platform, scope] = (token, self._now + _TOKEN_SECONDS)
        return token


def deep_link_reply(
    platform: Platform, private_key: str, now: float, data: Any, launch_url: str, title: str, assignment_id: int
) -> str:
    """The signed message that asks a platform for a link to an assignment, and a column for its marks."""
    item = {
        "type": "ltiResourceLink",
        "title": title,
        "url": launch_url,
        "custom": {"assignment": str(assignment_id)},
        "lineItem": {"label": title, "scoreMaximum": 100},
    }
    claims = {
        "iss": platform.client_id,
        "aud": platform.issuer,
        "nonce": secrets.token_hex(16),
        CLAIM + "deployment_id": platform.deployment,
        CLAIM + "message_type": "LtiDeepLinkingResponse",
        CLAIM + "version": "1.3.0",
        DEEP_LINK_CLAIM + "content_items": [item],
        **_time_claims(now),
    }
    if data is not None:
        claims[DEEP_LINK_CLAIM + "data"] = data
    return signed(private_key, claims)
