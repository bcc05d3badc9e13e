"""The Compose file's commands and settings as separate processes, behind the real Caddyfile.

Each process has a data folder of its own, as on a machine of its own.
"""

import contextlib
import json
import os
import re
import shutil
import ssl
import subprocess
from pathlib import Path
from urllib.parse import urlencode

import pytest
import yaml
from django.conf import settings
from django.core.files.base import ContentFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from benchmarks import services
from benchmarks.client import Client
from benchmarks.stack import NORMAPP, environment, free_port
from tests.cast import PASSWORD
from tests.processes import command, eventually

ROOT = Path(__file__).parent.parent
SERVICES = yaml.safe_load((ROOT / "deploy" / "compose.yaml").read_text())["services"]
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
# The certificate comes from Caddy's own authority, which only this test trusts.
PROXY_OPTIONS = """{
    admin off
    auto_https disable_redirects
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
}
"""
pytestmark = pytest.mark.skipif(
    not (services.available() and shutil.which("caddy")), reason="no PostgreSQL, Redis or Caddy"
)


class Deployment:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        self.url, self.port = f"https://localhost:{free_port()}", str(free_port())
        storage = {"location": str(folder / "bucket")}
        self.env = SERVICES["web"]["environment"] | {
            "NORMAPP_URL": self.url,
            "NORMAPP_TIME_ZONE": "Europe/Zurich",
            "DATABASE_URL": stack.enter_context(services.postgresql("fsync=off")),
            "REDIS_URL": stack.enter_context(services.Redis()).url,
            "NORMAPP_SWEEP_SECONDS": "1",
            "DJANGO_ALLOW_ASYNC_UNSAFE": "",
            "NORMAPP_STORAGE": json.dumps(
                {"BACKEND": "tests.remote_storage.RemoteStorage", "OPTIONS": storage}
            ),
        }
        self.log = stack.enter_context((folder / "log").open("a"))

    def run(self, *arguments):
        result = command(self.folder / "web", self.env, *arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def spawn(self, arguments, env):
        process = subprocess.Popen(arguments, env=env, stdout=self.log, stderr=self.log)
        self.stack.callback(process.wait)
        self.stack.callback(process.kill)

    def start(self):
        here = {"0.0.0.0": "127.0.0.1", "8000": self.port}
        for name, service in SERVICES.items():
            if "build" in service and name != "upgrade":
                arguments = [here.get(word, word) for word in service["command"]]
                self.spawn([*NORMAPP, *arguments], environment(self.folder / name, self.env))
        caddyfile = self.folder / "Caddyfile"
        caddyfile.write_text(f"{PROXY_OPTIONS}import {ROOT / 'deploy' / 'Caddyfile'}\n")
        env = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        env |= {"NORMAPP_URL": self.url, "NORMAPP_WEB": f"127.0.0.1:{self.port}"}
        self.spawn(["caddy", "run", "--config", caddyfile], os.environ | env)
        eventually(self.is_healthy)

    def client(self):
        authority = self.folder / "caddy/pki/authorities/local/root.crt"
        return Client(self.url, tls=ssl.create_default_context(cafile=authority))

    def is_healthy(self):
        with contextlib.suppress(OSError, ValueError):
            return self.client().get("/health/").json["status"] == "ok"


@pytest.fixture(scope="module")
def deployment(tmp_path_factory):
    with contextlib.ExitStack() as stack:
        running = Deployment(tmp_path_factory.mktemp("deployment"), stack)
        link = running.run(*SERVICES["upgrade"]["command"]).split()[-1]
        running.start()
        running.secret_path = link.removeprefix(running.url)
        running.admin = running.client()
        form = urlencode({"username": "admin", "password1": PASSWORD, "password2": PASSWORD})
        running.welcome = running.admin.request("POST", running.secret_path, form.encode(), FORM)
        session = re.search(r"normapp_session=\w+", str(running.welcome.headers))[0]
        running.admin.headers["Cookie"] += f"; {session}"
        yield running


def test_the_server_set_up_is_safe(deployment):
    assert "no issues" in deployment.run("check", "--deploy", "--fail-level", "WARNING")
    headers = deployment.welcome.headers
    assert all("Secure" in cookie for cookie in headers.get_all("Set-Cookie"))
    assert "max-age" in headers["Strict-Transport-Security"]
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert deployment.client().get("/static/css/base.css").status == 200
    direct = Client(f"http://127.0.0.1:{deployment.port}")
    assert (direct.get("/health/").status, direct.get("/sign-in/").status) == (200, 301)


def test_workers_share_files_through_the_storage_alone(deployment):
    admin, root = deployment.admin, "/api/corpora/chats"

    def done(answer):
        assert answer.status == 202, answer.body
        path = f"{root}/jobs/{answer.json['id']}/"
        eventually(lambda: admin.get(path).json["ended"])
        assert admin.get(path).json["state"] == "done", admin.get(path).json["error"]
        return path

    assert admin.request("POST", "/api/corpora/", {"name": "Chats"}).status == 201
    deployment.run("shell", "-c", "Corpus.objects.update(system='lookup', retraining='manual')")
    gold = "gheimnis\tGeheimnis\n\n" * 30
    form = {"files": ContentFile(gold.encode(), "gold.tsv"), "split": "train"}
    body = encode_multipart(BOUNDARY, form)
    done(admin.request("POST", f"{root}/imports/", body, {"Content-Type": MULTIPART_CONTENT}))
    done(admin.request("POST", f"{root}/train/"))
    answer = admin.request("POST", f"{root}/normalize/", {"text": "gheimnis"})
    assert "Geheimnis" in answer.body.decode()
    export = done(admin.request("POST", f"{root}/exports/", {"format": "tsv"}))
    assert admin.get(f"{export}file/").body.decode().split() == gold.split()
    assert deployment.client().get(f"{export}file/").status == 401
    assert admin.get("/c/chats/concordance/?q=gheimnis").status == 200
    deployment.run("backup", deployment.folder)
    deployment.run("check")

    log = (deployment.folder / "log").read_text()
    assert "(train) ended" in log and "POST /api/corpora/chats/imports/ 202" in log
    assert "heimnis" not in log and deployment.secret_path not in log
    assert not list(deployment.folder.glob("*/files/*"))


def test_sign_in_is_throttled_by_the_address_that_the_proxy_saw(deployment):
    def sign_in(client, password, claimed):
        form = urlencode({"username": "admin", "password": password}).encode()
        return client.request("POST", "/sign-in/", form, FORM | {"X-Forwarded-For": claimed}).status

    client = deployment.client()
    for number in range(settings.AXES_FAILURE_LIMIT):
        sign_in(client, "wrong", f"192.0.2.{number}")
    assert sign_in(client, PASSWORD, "192.0.2.99") == 429
    elsewhere = deployment.client()
    elsewhere.connection.source_address = "127.0.0.2", 0
    assert sign_in(elsewhere, PASSWORD, "127.0.0.1") == 302
