"""Open edX's LTI platform on loopback, with just enough of a school around it: `python open_edx.py FOLDER SITE`.

It runs in an environment of its own, and prints what `trainer lti add` needs as a line of JSON.
"""

import json
import sys
from socketserver import ThreadingMixIn
from types import SimpleNamespace
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

import django
from django.conf import settings

BLOCK = "block-v1:School+Maths+2027+type@lti_consumer+block@sums"
# More than one page of the list.
PUPILS = {f"pupil-{number}": f"Pupil {number}" for number in range(1, 121)}
urlpatterns = []


class Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True


class Quiet(WSGIRequestHandler):
    def log_message(self, *_details):
        pass


def configure(folder, url):
    settings.configure(
        SECRET_KEY="tests",
        ALLOWED_HOSTS=["127.0.0.1"],
        ROOT_URLCONF=__name__,
        USE_TZ=True,
        STATIC_URL="/static/",
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{folder}/edx.db"}},
        INSTALLED_APPS=[
            *(f"django.contrib.{name}" for name in ("auth", "contenttypes", "sessions")),
            *("waffle", "config_models", "lti_consumer"),
        ],
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
        ],
        TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}],
        LOGGING={
            "version": 1,
            "disable_existing_loggers": False,
            "handlers": {"all": {"class": "logging.StreamHandler"}},
            "root": {"handlers": ["all"]},
        },
        LMS_ROOT_URL=url,
        LMS_BASE=url.partition("//")[2],
        LEARNING_MICROFRONTEND_URL=url,
        FEATURES={},
        PLATFORM_NAME="Open edX",
        USAGE_ID_PATTERN=r"(?P<usage_id>[^/]+)",
    )
    django.setup()
    from django.core.management import call_command

    call_command("migrate", verbosity=0)


def stand_in_for_the_school(gradebook):
    """`compat` is where Open edX's LTI code asks the rest of Open edX about courses and people."""
    from lti_consumer.plugin import compat

    block = SimpleNamespace(
        lti_1p3_passport_id=None,
        display_name="Sums",
        context_id="maths",
        weight=100,
        has_score=True,
        is_past_due=lambda: False,
        max_score=lambda: 100,
        scope_ids=SimpleNamespace(usage_id=BLOCK),
        set_user_module_score=lambda user, score, *_more: gradebook.update({user: score}),
    )
    people = dict(enumerate(PUPILS, 1))
    compat.load_enough_xblock = compat.load_block_as_user = lambda _location: block
    compat.get_user_from_external_user_id = lambda subject: subject
    compat.user_has_studio_write_access = lambda *_who: True
    compat.merge_course_forum_roles = lambda *_members: None
    compat.get_course_members = lambda _course: {
        number: {"id": number, "name": PUPILS[subject], "email": f"{subject}@school.example", "roles": ["student"]}
        for number, subject in people.items()
    }
    compat.batch_get_or_create_externalids = lambda _users: {
        number: SimpleNamespace(external_user_id=subject) for number, subject in people.items()
    }


def serve(folder, site):
    server = make_server("127.0.0.1", 0, None, Server, Quiet)
    url, gradebook = f"http://127.0.0.1:{server.server_port}", {}
    configure(folder, url)
    stand_in_for_the_school(gradebook)

    from django.core.wsgi import get_wsgi_application
    from django.http import HttpResponse, JsonResponse
    from django.urls import include, path
    from django.utils.html import format_html
    from lti_consumer import api, models
    from lti_consumer.data import Lti1p3LaunchData
    from opaque_keys.edx.keys import UsageKey

    location = UsageKey.from_string(BLOCK)
    models.CourseAllowPIISharingInLTIFlag.objects.create(course_id=location.course_key, enabled=True)
    passport = models.Lti1p3Passport.objects.create(lti_1p3_tool_keyset_url=f"{site}/lti/keys")
    config = models.LtiConfiguration.objects.create(
        version="lti_1p3",
        config_store="CONFIG_ON_DB",
        location=location,
        lti_1p3_passport=passport,
        lti_1p3_oidc_url=f"{site}/lti/login",
        lti_1p3_launch_url=f"{site}/lti/launch",
        lti_advantage_enable_nrps=True,
        lti_advantage_deep_linking_enabled=True,
        lti_advantage_deep_linking_launch_url=f"{site}/lti/launch",
    )

    def course_page(request, subject):
        """With the site in a frame, as a course has it."""
        launch = Lti1p3LaunchData(
            *(subject, "student" if subject in PUPILS else "instructor", config.config_id, BLOCK),
            name=PUPILS.get(subject, "May Fenn"),
            context_id=str(location.course_key),
            context_title="Maths",
        )
        chosen = config.ltidlcontentitem_set.first()
        start = api.get_lti_1p3_launch_start_url(launch, "choose" in request.GET, chosen and chosen.id)
        return HttpResponse(format_html('<iframe src="{}" width="100%" height="600"></iframe>', start))

    urlpatterns.extend(
        [
            path("api/", include("lti_consumer.plugin.urls")),
            path("as/<subject>", course_page),
            path("gradebook", lambda _request: JsonResponse(gradebook)),
        ]
    )
    base = f"{url}/api/lti_consumer/v1"
    registration = {
        "issuer": url,
        "client-id": config.lti_1p3_client_id,
        "deployment": "1",
        "auth-url": f"{base}/launch/",
    }
    addresses = {
        "token-url": f"{base}/token/{passport.passport_id}",
        "keys-url": f"{base}/public_keysets/{passport.passport_id}",
    }
    server.set_app(get_wsgi_application())
    print(json.dumps(registration | addresses), flush=True)
    server.serve_forever()


if __name__ == "__main__":
    serve(*sys.argv[1:])
