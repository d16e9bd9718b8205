"""A server with the settings that docs/deployment.md gives, and its log."""

import json
import re

import pytest
from websockets.exceptions import InvalidStatus

from tests.live.nginx import PAGE
from tests.live.people import Person, table_of
from tests.live.site import Site, eventually

PRODUCTION = dict(re.findall(r"^export (TABLEE_\w+)=(\S+)", PAGE.read_text(encoding="utf-8"), re.M))
SECRET = "s3cr3t-Jupiter"


def test_the_deployment_check_is_clean_with_the_documented_settings(tmp_path):
    done = Site(tmp_path, **PRODUCTION).run("check", "--deploy", "--fail-level=DEBUG")
    assert done.stdout == "System check identified no issues (0 silenced).\n", done.stderr


def test_with_them_only_https_is_spoken_and_no_secret_link_is_printed(own_site):
    own_site.environment |= PRODUCTION
    with own_site.start().client(headers={"Host": "tablee.example.org"}) as proxy:
        plain = proxy.get("/join/?code=A", headers={"X-Forwarded-Proto": "http"})
        secure = proxy.get("/account/login/", headers={"X-Forwarded-Proto": "https"})
        elsewhere = {"Host": "elsewhere.test", "X-Forwarded-Proto": "https"}
        assert proxy.get("/", headers=elsewhere).status_code == 400
    assert plain.headers["Location"] == "https://tablee.example.org/join/?code=A"
    assert secure.headers["Strict-Transport-Security"].startswith("max-age=31536000")
    assert secure.headers["Set-Cookie"].count("; Secure") == 1
    assert "Tablée is ready: https://tablee.example.org/" in own_site.output
    assert "tablee createsuperuser" in own_site.output
    assert "/administrator/" not in own_site.output


def test_the_fullest_log_tells_what_failed_and_holds_no_secret(own_site):
    own_site.environment["TABLEE_LOG_LEVEL"] = "debug"
    site = own_site.start()
    link = re.search(r"/account/administrator/(\S+)/", site.output)
    [lea] = table_of(site, "Léa", bots=1)
    lea.post("/account/login/", username=SECRET, password=SECRET)
    for _ in range(3):
        assert lea.http.post(link[0], data={"password": SECRET}).status_code == 403
    with pytest.raises(InvalidStatus):
        lea.socket(origin="http://elsewhere.test", query=f"token={SECRET}")

    # A damaged log makes the worker and the page fail on a card that they name.
    entry = json.dumps({"type": "ask", "seat": 0, "target": 1, "card": SECRET})
    columns = "table_id, number, entry, chosen_by, played_at"
    add = f"INSERT INTO tables_move ({columns}) VALUES (?, 1, ?, '', ?)"
    site.sql(add, lea.table, entry, "2000-01-01 00:00:00")
    due = "UPDATE tables_table SET version = 2, to_move = 1, deadline = '2000-01-01 00:00:00'"
    site.sql(due)
    assert lea.http.get(f"/tables/{lea.table}/").status_code == 500
    eventually(lambda: "games.tables.tasks.advance" in site.errors)

    stranger = Person(site, "")
    site.sql("DROP TABLE accounts_user")
    for path in (link[0], f"/account/card/lea/{SECRET}/", f"/account/forgotten/MQ/{SECRET}/"):
        stranger.post(path)

    log = site.errors
    for useful in (
        f"Starting on 127.0.0.1:{site.port}, with SQLite",
        "A worker is ready for tables",
        "Refused a socket at /ws/…: from 127.0.0.1",
        "GET /tables/<slug:table_id>/ answered 500",
        "POST /account/administrator/<slug:token>/ answered 503",
        "POST /account/card/<slug:handle>/<slug:token>/ answered 503",
        "POST /account/forgotten/<slug:uidb64>/<slug:token>/ answered 503",
        "OperationalError: no such table: accounts_user",
        "histories.py",
    ):
        assert useful in log
    assert log.count("Refused with 403 at /account/administrator/<slug:token>/") == 1
    for secret in (SECRET, link[1], *lea.http.cookies.values()):
        assert secret not in log
