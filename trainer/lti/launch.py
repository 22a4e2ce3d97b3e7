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
LINE_ITEM_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
_MARKS_CLAIM = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
_MEMBERS_CLAIM = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
_CONTEXT_CLAIM = CLAIM + "context"
_LINK_CLAIM = CLAIM + "resource_link"
_DEEP_LINK_SETTINGS = DEEP_LINK_CLAIM + "deep_linking_settings"
_LINK_REQUEST = "LtiResourceLinkRequest"
_DEEP_LINK_REQUEST = "LtiDeepLinkingRequest"
# Only roles in the course count: a teacher at the school may be a learner here.
_COURSE_ROLE = re.compile(r"(?:http://purl\.imsglobal\.org/vocab/lis/v2/membership[#/])?(\w+)(?:#\w+)?")
_TEACHING_ROLES = {"Instructor", "Administrator", "ContentDeveloper", "TeachingAssistant"}
_TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"
_SCHOOLS_ADMINISTRATOR = "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Administrator"


class Role(Enum):
    """What a person is in a course."""

    TEACHER = auto()
    PUPIL = auto()
    # The made-up pupil through whom a teacher previews her course in Canvas.
    TEST_PUPIL = auto()
    # The platform's administrator, who is not enrolled in the course.
    ADMINISTRATOR = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Member:
    """A person in a course. `subject` is the platform's id for them. The platform may withhold the name."""

    subject: str
    name: str
    role: Role


@dataclass(frozen=True)
class Launch:
    """What a checked token says: who has opened which link, in which course."""

    platform: Platform
    member: Member
    context_id: str
    context_title: str
    members_url: str
    # Where columns can be made. It is None if the launch says nothing about marks.
    line_items_url: str | None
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
    """The platform's address to which a browser goes to fetch a signed launch."""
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
    """An address with more parameters after any that it has."""
    if "?" in url:
        return f"{url}&{urlencode(query)}"
    return f"{url}?{urlencode(query)}"


def text_at(claims: Any, *path: str) -> str:
    """The text or whole number at a path in a platform's JSON. Empty if anything else is there, or nothing."""
    value = _value_at(claims, *path)
    if isinstance(value, str | int):
        return str(value)
    return ""


def _value_at(claims: Any, *path: str) -> Any:
    value = claims
    for name in path:
        if not isinstance(value, dict):
            return None
        value = value.get(name)
    return value


def read_member(person: Any, subject: str, roles: Any) -> Member:
    """Read a person's name and role from a launch's claims, or from an entry in a course's list."""
    return Member(subject=subject, name=_tidy(_name_of(person)), role=_role_among(roles))


def _name_of(person: Any) -> str:
    whole_name = text_at(person, "name")
    name_from_parts = f"{text_at(person, 'given_name')} {text_at(person, 'family_name')}"
    for name in (whole_name, name_from_parts):
        # Some platforms give an e-mail address for a name, and none is ever stored.
        if name.strip() and "@" not in name:
            return name
    return ""


def _role_among(roles: Any) -> Role:
    if not isinstance(roles, list):
        return Role.OTHER
    if _TEST_USER in roles:
        return Role.TEST_PUPIL
    course_roles = set()
    for role in roles:
        if match := _COURSE_ROLE.fullmatch(str(role)):
            course_roles.add(match[1])
    if course_roles & _TEACHING_ROLES:
        return Role.TEACHER
    if "Learner" in course_roles:
        return Role.PUPIL
    if _SCHOOLS_ADMINISTRATOR in roles:
        return Role.ADMINISTRATOR
    return Role.OTHER


def _tidy(text: str) -> str:
    return tidy_name(text[:MAX_NAME])


def read_launch(deployments: list[Platform], token: str, nonce: str, now: float) -> Launch:
    """Check the token that a browser has brought back from a platform, and read it.

    `deployments` are those of the issuer and client id with which the launch began.
    """
    claims = verified_claims(deployments[0], token)
    _check_parties(deployments[0], claims)
    _check_times(claims, now)
    if claims.get("nonce") != nonce:
        raise used_launch()
    platform = _deployment_named(deployments, claims)
    kind = text_at(claims, CLAIM + "message_type")
    if text_at(claims, CLAIM + "version") != "1.3.0" or kind not in (_LINK_REQUEST, _DEEP_LINK_REQUEST):
        raise InputError(_("This is not a kind of launch that the site knows."))
    subject = text_at(claims, "sub")
    context_id = text_at(claims, _CONTEXT_CLAIM, "id")
    if not subject or not context_id:
        raise InputError(_("The platform did not say who you are, or in which course. Open this from within a course."))

    link_id = ""
    return_url = ""
    if kind == _DEEP_LINK_REQUEST:
        return_url = check_address(text_at(claims, _DEEP_LINK_SETTINGS, "deep_link_return_url"))
    else:
        link_id = text_at(claims, _LINK_CLAIM, "id")
    context_title = text_at(claims, _CONTEXT_CLAIM, "title") or text_at(claims, _CONTEXT_CLAIM, "label")
    return Launch(
        platform=platform,
        member=read_member(claims, subject, claims.get(CLAIM + "roles")),
        context_id=context_id,
        context_title=_tidy(context_title),
        members_url=text_at(claims, _MEMBERS_CLAIM, "context_memberships_url"),
        line_items_url=_address_for_marks(claims, "lineitems", LINE_ITEM_SCOPE),
        in_frame=text_at(claims, CLAIM + "launch_presentation", "document_target") in ("iframe", "frame"),
        link_id=link_id,
        link_title=_tidy(text_at(claims, _LINK_CLAIM, "title")),
        line_item_url=_address_for_marks(claims, "lineitem", SCORE_SCOPE) or "",
        assignment=text_at(claims, CLAIM + "custom", "assignment"),
        return_url=return_url,
        return_data=_value_at(claims, _DEEP_LINK_SETTINGS, "data"),
    )


def _address_for_marks(claims: dict[str, Any], name: str, scope: str) -> str | None:
    """One of the markbook's addresses. It is empty if the platform has not granted the scope that it needs."""
    if _MARKS_CLAIM not in claims:
        return None
    granted = _value_at(claims, _MARKS_CLAIM, "scope")
    if isinstance(granted, list) and scope not in granted:
        return ""
    return text_at(claims, _MARKS_CLAIM, name)


def _check_parties(platform: Platform, claims: dict[str, Any]) -> None:
    """Refuse a token unless it is from this platform, and was made for this site."""
    audience = claims.get("aud")
    if not isinstance(audience, list):
        audience = [audience]
    # With several in its audience, a token must say which of them it was made for.
    made_for = claims.get("azp")
    if not made_for and len(audience) == 1:
        made_for = audience[0]
    is_for_this_site = platform.client_id in audience and made_for == platform.client_id
    if claims.get("iss") != platform.issuer or not is_for_this_site:
        raise InputError(_("This launch is from another platform, or for another tool."))


def _check_times(claims: dict[str, Any], now: float) -> None:
    """Refuse a token unless it is valid now, allowing for clocks that differ a little."""
    issued_at: Any = claims.get("iat")
    begins_at: Any = claims.get("nbf", 0)
    expires_at: Any = claims.get("exp")
    are_numbers = all(isinstance(value, int | float) for value in (issued_at, begins_at, expires_at))
    if are_numbers and max(issued_at, begins_at) - CLOCK_SKEW <= now <= expires_at + CLOCK_SKEW:
        return
    raise InputError(_("This launch has expired, or the platform's clock and this server's are over a minute apart."))


def _deployment_named(deployments: list[Platform], claims: dict[str, Any]) -> Platform:
    name = text_at(claims, CLAIM + "deployment_id")
    for platform in deployments:
        if platform.deployment == name:
            return platform
    raise InputError(_("The deployment “{name}” is not registered here.", name=excerpt(name, 100)))


def used_launch() -> InputError:
    """The error for a launch or a ticket that cannot be used again."""
    return InputError(_("This launch has been used, or is too old. Open the link in your course again."))
