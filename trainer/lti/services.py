"""What the site asks of a platform or tells it: who is in a course, marks, and a chosen assignment."""

import json
import secrets
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

from trainer.lti.calls import Refused, Reply, call, not_understood
from trainer.lti.keys import signed
from trainer.lti.launch import CLAIM, DEEP_LINK_CLAIM, Member, read_member, text_at, with_query
from trainer.lti.platform import Platform

_MEMBERS_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
_MARKS_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/"
_TOKEN_SECONDS = 300
_PAGE_SIZE = 100
_MOST_PAGES = 100

# By platform and scope: an access token, and until when it is used.
_tokens: dict[tuple[Platform, str], tuple[str, float]] = {}


def _issued(now: float) -> dict[str, int]:
    # A little in the past, since some platforms refuse a token from a clock that is ahead of theirs.
    return {"iat": int(now) - 30, "exp": int(now) + _TOKEN_SECONDS}


class Services:
    def __init__(self, platform: Platform, private_key: str, now: float) -> None:
        self._platform, self._key, self._now = platform, private_key, now

    def members(self, url: str) -> list[Member]:
        """Everyone who is active in the course. It fails unless every page has come."""
        people = []
        first_page = url if "limit=" in url else with_query(url, {"limit": str(_PAGE_SIZE)})
        for page in self._pages(first_page, _MEMBERS_SCOPE, "lti-nrps.v2.membershipcontainer"):
            if not isinstance(page, dict) or not isinstance(page.get("members"), list):
                raise not_understood()
            people += [one for one in page["members"] if text_at(one, "status") in ("", "Active")]
        return [read_member(one, subject, one.get("roles")) for one in people if (subject := text_at(one, "user_id"))]

    def line_item(self, url: str, link_id: str, title: str) -> str:
        """The address of a link's column in the platform's markbook, which is made if there is none."""
        scope = _MARKS_SCOPE + "lineitem"
        for page in self._pages(with_query(url, {"resource_link_id": link_id}), scope, "lis.v2.lineitemcontainer"):
            for item in page if isinstance(page, list) else []:
                if text_at(item, "resourceLinkId") == link_id and text_at(item, "id"):
                    return text_at(item, "id")
        made = self._post(
            url, scope, "lis.v2.lineitem", {"label": title, "scoreMaximum": 100, "resourceLinkId": link_id}
        )
        if not text_at(made, "id"):
            raise not_understood()
        return text_at(made, "id")

    def send_mark(self, url: str, subject: str, percent: int | None, finished: bool, stamp: int, again: bool) -> None:
        """With no percent, it clears the mark. `stamp` must be a second later than the last for this pupil."""
        score: dict[str, Any] = {
            "userId": subject,
            "timestamp": datetime.fromtimestamp(stamp, UTC).isoformat("T", "milliseconds"),
        }
        if percent is None:
            score |= {"activityProgress": "Initialized", "gradingProgress": "NotReady"}
        else:
            # Moodle and Open edX keep a mark only if it is “fully graded”, so unfinished work says that too.
            score |= {"activityProgress": "Completed" if finished else "InProgress", "gradingProgress": "FullyGraded"}
            score |= {"scoreGiven": percent, "scoreMaximum": 100}
        if again:
            # Or Canvas would count each change against the assignment's limit of attempts.
            score["https://canvas.instructure.com/lti/submission"] = {"new_submission": False}
        parts = urlsplit(url)
        scores_url = parts._replace(path=parts.path.rstrip("/") + "/scores").geturl()
        self._post(scores_url, _MARKS_SCOPE + "score", "lis.v1.score", score)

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
        def with_token(token: str) -> Reply:
            return call(
                self._platform, method, url, headers=headers | {"Authorization": f"Bearer {token}"}, content=content
            )

        self._platform.check_is_own(url)
        kept, until = _tokens.get((self._platform, scope), ("", 0))
        if self._now < until:
            try:
                return with_token(kept)
            except Refused as refusal:
                if refusal.status not in (401, 403):
                    raise
        return with_token(self._new_token(scope))

    def _new_token(self, scope: str) -> str:
        platform = self._platform
        claims = {"iss": platform.client_id, "sub": platform.client_id, "aud": platform.token_url}
        form = {
            "grant_type": "client_credentials",
            "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
            "client_assertion": signed(self._key, claims | _issued(self._now) | {"jti": secrets.token_hex(16)}),
            "scope": scope,
        }
        token = text_at(call(platform, "POST", platform.token_url, data=form).content, "access_token")
        if not (token and token.isascii()):
            raise not_understood()
        _tokens[platform, scope] = token, self._now + _TOKEN_SECONDS
        return token


def deep_link_reply(
    platform: Platform, private_key: str, now: float, data: Any, launch_url: str, title: str, assignment_id: int
) -> str:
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
    }
    return signed(private_key, claims | _issued(now) | ({} if data is None else {DEEP_LINK_CLAIM + "data": data}))
