"""A real server whose writes the system refuses, by a limit on the size of files."""

import subprocess
import sys

import psutil

from tests.live.site import TABLEE, eventually

# Python ignores SIGXFSZ, so a write past the limit fails as it does past a quota.
LIMITED = (
    "import os, resource, sys; resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99)); "
    "os.execv(sys.argv[1], sys.argv[1:])"
)


def test_a_server_with_no_room_to_start_says_so(own_site):
    own_site.run("check").check_returncode()  # which makes the secret key
    ended = subprocess.run(
        [sys.executable, "-c", LIMITED, *TABLEE, "serve", "--port", str(own_site.port)],
        env=own_site.environment | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )
    assert ended.returncode == 1
    assert f"The disk is full. Make room on the one that holds {own_site.folder}" in ended.stderr
    assert "Traceback" not in ended.stderr


if sys.platform == "linux":  # no other system can limit a process that is already running

    def test_a_running_server_still_reads_says_why_it_cannot_write_and_recovers(own_site):
        server = psutil.Process(own_site.start().process.pid)
        usual = server.rlimit(psutil.RLIMIT_FSIZE)
        with own_site.client() as client:
            client.get("/account/login/")
            form = {"username": "nobody", "password": "wrong"}  # an attempt is written down
            form["csrfmiddlewaretoken"] = client.cookies["tablee_csrf"]
            server.rlimit(psutil.RLIMIT_FSIZE, (2000, usual[1]))  # the log is a file too
            answer = client.post("/account/login/", data=form)
            assert answer.status_code == 503
            assert "disk is full" in answer.text
            assert client.get("/").status_code == 200
            assert client.get("/healthz").text == "disk\n"
            server.rlimit(psutil.RLIMIT_FSIZE, usual)
            assert client.post("/account/login/", data=form).status_code == 200
            eventually(lambda: client.get("/healthz").text == "ok\n", every=0.5)
        [line] = own_site.errors.splitlines()
        assert "The disk is full (a write failed with SQLITE_IOERR_WRITE" in line
