"""A learning platform on loopback that can be made to misbehave. It checks what the site signs, as a real one does."""

import threading
from functools import cache
from urllib.parse import parse_qsl, urlsplit

from flask import Flask, request
from joserfc import jwt
from joserfc.jwk import KeySet, RSAKey
from werkzeug.serving import WSGIRequestHandler, make_server

from trainer.lti.launch import CLAIM, DEEP_LINK_CLAIM
from trainer.lti.platform import Platform
from trainer.store.lti import platforms
from trainer.web.site import site_of

ROLES = "http://purl.imsglobal.org/vocab/lis/v2/membership#"
MARKS = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
NAMES = {"t1": "May Fenn", "t2": "Jo Reed", "p1": "Ada Quill", "p2": "Tom Marsh", "p3": "Zoë Lind"}


@cache
def key_called(name):
    return RSAKey.generate_key(2048, {"kid": name})


def roles_of(role):
    """The roles that a platform gives. Canvas's own two kinds of people are spelt as it spells them."""
    if role == "Test Student":
        return [ROLES + "Learner", "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"]
    if role == "Account admin":
        return ["http://purl.imsglobal.org/vocab/lis/v2/institution/person#Administrator"]
    return [ROLES + role]


class Quiet(WSGIRequestHandler):
    def log(self, *_details):
        pass


class StandIn:
    def __init__(self, app, client_id="client", certificate=None):
        self.app, self.site, self.client_id = app, site_of(app), client_id
        self.key, self.members, self.scores, self.calls = key_called("first"), {"t1": "Instructor"}, {}, []
        # Replies to give in place of the usual ones, by how the address begins.
        self.faults, self.token = {}, "first token"
        # Whose work was recorded as handed in, once for each time, as Canvas counts it.
        self.hand_ins = []
        self.web = self._web()
        self._server = make_server(
            "127.0.0.1", 0, self.web, threaded=True, request_handler=Quiet, ssl_context=certificate
        )
        self.url = f"http://127.0.0.1:{self._server.port}"
        if certificate:
            self.url = f"https://localhost:{self._server.port}"
        self.id = self.register("1")
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.site.mark_sender.close()
        self._server.shutdown()
        self._server.server_close()

    def register(self, deployment):
        addresses = (f"{self.url}/{name}" for name in ("auth", "token", "keys"))
        return platforms.save(self.site.folder.db, Platform(self.url, self.client_id, deployment, *addresses))

    def read(self, token):
        """What the site has signed."""
        return jwt.decode(token, KeySet.import_key_set(self.app.test_client().get("/lti/keys").json)).claims

    def _web(self):
        web = Flask(__name__)

        @web.before_request
        def check():
            self.calls.append(request.path)
            address = request.full_path
            if fault := next((reply for start, reply in self.faults.items() if address.startswith(start)), None):
                return fault
            is_service = request.path.startswith(("/members", "/items"))
            return ("", 401) if is_service and request.headers["Authorization"] != f"Bearer {self.token}" else None

        @web.get("/keys")
        def keys():
            return {"keys": [self.key.as_dict(private=False)]}

        @web.post("/token")
        def token():
            claims = self.read(request.form["client_assertion"])
            assert (claims["sub"], claims["aud"]) == (self.client_id, f"{self.url}/token")
            return {"access_token": self.token}

        @web.get("/members")
        def members():
            start = int(request.args.get("from", 0))
            page = [
                {"user_id": one, "name": NAMES.get(one), "email": f"{one}@school.example", "roles": roles_of(role)}
                for one, role in list(self.members.items())[start : start + 2]
            ]
            more = {"Link": f'<{self.url}/members?from={start + 2}>; rel="next"'}
            return {"members": page}, more if start + 2 < len(self.members) else {}

        @web.route("/items", methods=("GET", "POST"))
        def items():
            return [] if request.method == "GET" else {"id": f"{self.url}/items/made"}

        @web.post("/items/<item>/scores")
        def score(item):
            sent, last = request.get_json(), self.scores.get((item, request.get_json()["userId"]))
            if last and last["timestamp"][:19] >= sent["timestamp"][:19]:
                return "Not a second newer", 409
            self.scores[item, sent["userId"]] = sent
            if sent.get("https://canvas.instructure.com/lti/submission", {}).get("new_submission", True):
                self.hand_ins.append((sent["userId"], sent["activityProgress"]))
            return "", 204

        return web

    def claims(self, subject, role, nonce, course="c1", assignment=None, deep_link=False, shares_list=True):
        now = int(self.site.clock())
        claims = {
            **{"iss": self.url, "aud": self.client_id, "sub": subject, "nonce": nonce, "iat": now, "exp": now + 300},
            **{"name": NAMES.get(subject), "email": f"{subject}@school.example"},
            CLAIM + "version": "1.3.0",
            CLAIM + "deployment_id": "1",
            CLAIM + "message_type": "LtiDeepLinkingRequest" if deep_link else "LtiResourceLinkRequest",
            CLAIM + "roles": roles_of(role),
            CLAIM + "context": {"id": course, "title": f"Maths {course}"},
            CLAIM + "resource_link": {"id": f"link-{assignment}"},
            CLAIM + "custom": {"assignment": assignment},
            MARKS: {"lineitem": f"{self.url}/items/{assignment}?t=1"},
            DEEP_LINK_CLAIM + "deep_linking_settings": {"deep_link_return_url": f"{self.url}/chosen", "data": "ours"},
        }
        if shares_list:
            service = {"context_memberships_url": f"{self.url}/members"}
            claims["https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"] = service
        return claims

    def signed(self, claims, key=None):
        return jwt.encode({"alg": "RS256", "kid": (key or self.key).kid}, claims, key or self.key)

    def launch_form(self, person, subject, role, changes=None, key=None, **about):
        reply = person.client.get("/lti/login", query_string={"iss": self.url, "client_id": self.client_id})
        asked = dict(parse_qsl(urlsplit(reply.location).query))
        claims = self.claims(subject, role, asked["nonce"], **about) | (changes or {})
        return {"state": asked["state"], "id_token": self.signed(claims, key)}

    def launch(self, person, subject, role, changes=None, **about):
        page = person.send("/lti/launch", self.launch_form(person, subject, role, changes, **about))
        # Tests send marks when they choose to.
        self.site.mark_sender.close()
        return page


def update(teacher, platform, **members):
    """Give the course these members, and have the teacher ask for its list."""
    platform.members = {"t1": "Instructor"} | members
    return teacher.post(f"{teacher.group}/platform", action="list")


def listed(teacher):
    rows = teacher.open(teacher.group).soup.select(".class-list li")
    return [row.a.get_text() + " (archived)" * ("archived" in row.get_text()) for row in rows]


def send(platform):
    """Send the marks that are due, and return all that the platform has."""
    platform.site.mark_sender.close()
    platform.site.mark_sender.work()
    return {subject: score.get("scoreGiven") for (_item, subject), score in platform.scores.items()}
