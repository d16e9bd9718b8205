"""`serve` and `cluster` refuse what cannot work, before they start anything."""

import pytest
from django.core.management import CommandError, call_command


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--workers=2"], "need both DATABASE_URL and REDIS_URL"),
        (["--workers=0"], "between 1 and 64"),
        (["--public-url=cards.example"], "--public-url must look like"),
    ],
)
def test_serve_names_the_flag_that_is_wrong(flags, message):
    with pytest.raises(CommandError, match=message):
        call_command("serve", *flags)


def test_https_only_needs_an_https_address(settings):
    settings.HTTPS_ONLY = True
    with pytest.raises(CommandError, match="starting with https://"):
        call_command("serve", "--public-url=http://cards.example")


def test_a_cluster_names_the_program_that_is_missing(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CommandError, match=r"Install these first: .*apt install redis-server"):
        call_command("cluster")
