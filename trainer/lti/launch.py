"""The two steps of a launch: sending the browser to the platform, and checking what it brings back."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any
from urllib.parse import urlencode

from trainer.lti.keys import verified_claims
from trainer.lti.platform import Platform, check_address
from trainer.roster.lists.entry import MAX_NAME
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _
from trainer.text.typed import tidy_name

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINK_CLAIM = "https://purl.imsglobal.org/spec/lti-dl/claim/"
CLOCK_SKEW = 60
_MARKS_CLAIM = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
_MEMBERS_CLAIM = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
# Only roles in the course count: a teacher at the school may be a learner here.
_COURSE_ROLE = re.compile(r"(?:http://purl\.imsglobal\.org/vocab/lis/v2/membership[#/])?(\w+)(?:#\w+)?")
_TEACHING_ROLES = {"Instructor", "Administrator", "ContentDeveloper", "TeachingAssistant"}


class Role(Enum):
    TEACHER = auto()
    PUPIL = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Member:
    """`subject` is the platform's id for them. It may withhold the name."""

    subject: str
    name: str
    role: Role


@dataclass(frozen=True)
class Launch:
    platform: Platform
    member: Member
    context_id: str
    context_title: str
    members_url: str
    line_items_url: str
    in_frame: bool
    # For a link in the course.
    link_id: str
    link_title: str
    line_item_url: str
    assignment: str
    # For deep linking: where the choice goes, and what the platform wants back with it.
    return_url: str
    return_data: Any


def authorisation_url(platform: Platform, hints: dict[str, str], launch_url: str, state: str, nonce: str) -> str:
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": launch_url,
        "state": state,
        "nonce": nonce,
    }
    return with_query(platform.auth_url, query | hints)


def with_query(url: str, query: dict[str, str]) -> str:
    return f"{url}{'&' if '?' in url else '?'}{urlencode(query)}"


def text_at(claims: Any, *path: str) -> str:
    value = _value_at(claims, *path)
    return str(value) if isinstance(value, str | int) else ""


def _value_at(claims: Any, *path: str) -> Any:
    for name in path:
        claims = claims.get(name) if isinstance(claims, dict) else None
    return claims


def read_member(person: Any, subject: str, roles: Any) -> Member:
    parts = f"{text_at(person, 'given_name')} {text_at(person, 'family_name')}"
    # Some platforms give an e-mail address for a name, and none is ever stored.
    name = next((name for name in (text_at(person, "name"), parts) if name.strip() and "@" not in name), "")
    held = (
        {found[1] for role in roles if (found := _COURSE_ROLE.fullmatch(str(role)))}
        if isinstance(roles, list)
        else set()
    )
    role = Role.TEACHER if held & _TEACHING_ROLES else Role.PUPIL if "Learner" in held else Role.OTHER
    return Member(subject, _title(name), role)


def _title(text: str) -> str:
    return tidy_name(text[:MAX_NAME])


def read_launch(deployments: list[Platform], token: str, nonce: str, now: float) -> Launch:
    """`deployments` are those of the issuer and client id with which the launch began."""
    claims = verified_claims(deployments[0], token)
    _check_is_for(deployments[0], claims, nonce, now)
    deployment = text_at(claims, CLAIM + "deployment_id")
    platform = next((one for one in deployments if one.deployment == deployment), None)
    if platform is None:
        raise InputError(_("The deployment “{name}” is not registered here.", name=excerpt(deployment, 100)))
    kind, settings = text_at(claims, CLAIM + "message_type"), DEEP_LINK_CLAIM + "deep_linking_settings"
    if text_at(claims, CLAIM + "version") != "1.3.0" or kind not in ("LtiResourceLinkRequest", "LtiDeepLinkingRequest"):
        raise InputError(_("This is not a kind of launch that the site knows."))
    if not text_at(claims, "sub") or not text_at(claims, CLAIM + "context", "id"):
        raise InputError(_("The platform did not say who you are, or in which course. Open this from within a course."))
    is_deep_link = kind == "LtiDeepLinkingRequest"
    return Launch(
        platform,
        read_member(claims, text_at(claims, "sub"), claims.get(CLAIM + "roles")),
        text_at(claims, CLAIM + "context", "id"),
        _title(text_at(claims, CLAIM + "context", "title") or text_at(claims, CLAIM + "context", "label")),
        text_at(claims, _MEMBERS_CLAIM, "context_memberships_url"),
        text_at(claims, _MARKS_CLAIM, "lineitems"),
        text_at(claims, CLAIM + "launch_presentation", "document_target") in ("iframe", "frame"),
        "" if is_deep_link else text_at(claims, CLAIM + "resource_link", "id"),
        _title(text_at(claims, CLAIM + "resource_link", "title")),
        text_at(claims, _MARKS_CLAIM, "lineitem"),
        text_at(claims, CLAIM + "custom", "assignment"),
        check_address(text_at(claims, settings, "deep_link_return_url")) if is_deep_link else "",
        _value_at(claims, settings, "data"),
    )


def _check_is_for(platform: Platform, claims: dict[str, Any], nonce: str, now: float) -> None:
    audience = claims["aud"] if isinstance(claims.get("aud"), list) else [claims.get("aud")]
    # With several in its audience, a token must say which of them it was made for.
    made_for = claims.get("azp") or (audience[0] if len(audience) == 1 else None)
    if claims.get("iss") != platform.issuer or platform.client_id not in audience or made_for != platform.client_id:
        raise InputError(_("This launch is from another platform, or for another tool."))
    issued, expires, begins = claims.get("iat"), claims.get("exp"), claims.get("nbf", 0)
    if not (
        isinstance(issued, int | float)
        and isinstance(expires, int | float)
        and isinstance(begins, int | float)
        and max(issued, begins) - CLOCK_SKEW <= now <= expires + CLOCK_SKEW
    ):
        raise InputError(
            _("This launch has expired, or the platform's clock and this server's are over a minute apart.")
        )
    if claims.get("nonce") != nonce:
        raise used_launch()


def used_launch() -> InputError:
    return InputError(_("This launch has been used, or is too old. Open the link in your course again."))
