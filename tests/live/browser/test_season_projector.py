"""A class of thirty on a season's projector, which nobody scrolls or reloads."""

from pathlib import Path

from playwright.sync_api import expect

from tests.live.tours.test_decks_and_admin import account
from tests.live.tours.test_tournaments import CLASSMATES, CUT_OFF, FONT_SIZES, NAME

SEASON = f"""
import random, sys
sys.path.append({str(Path(__file__).parents[3])!r})
from datetime import timedelta
from django.utils import timezone
from accounts.actions import admit_guest
from accounts.models import User
from tests.tournaments.running import set_up
from tests.tournaments.seasons.making import new_season

teacher, chance = User.objects.get(username="Durand"), random.Random(1)
people = [admit_guest(name) for name in {[*CLASSMATES, "Pierre-Emmanuel"]!r}]
season = new_season(teacher, *(chance.sample(people, 30) for _ in range(6)), name={NAME!r})
terms = dict(name={NAME!r}, starts_at=timezone.now() + timedelta(days=7), code="MMMMMM")
set_up(teacher, game="soft-poker", season=season, access="anyone", **terms)
"""


def check_that_it_fits(page, *parts):
    for width, height in ((1024, 768), (1280, 720)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.eval_on_selector_all(".side", CUT_OFF) == []
        assert min(page.eval_on_selector_all(".ladder bdi", FONT_SIZES)) >= 16
        for shown in (".ladder li:nth-child(30)", "#usual-view", "#counting", *parts):
            expect(page.locator(shown)).to_be_in_viewport(ratio=1)


def test_it_fits_one_screen_and_follows_the_season_to_its_podium(new_site, new_tab):
    site = new_site(TABLEE_ALLOWED_HOSTS="laptop.test")  # a loopback address gets no QR code
    teacher = account(site, "Durand")
    made = site.run("shell", "-c", SEASON)
    assert not made.returncode, made.stderr
    [(season,)] = site.sql("SELECT id FROM tournaments_season")
    page = new_tab(f"http://laptop.test:{site.port}", locale="fr").page
    page.goto(f"/seasons/{season}/wide/")
    check_that_it_fits(page, ".race", "#climbers", ".qr-code")
    assert page.locator(".race").bounding_box()["height"] > 250

    teacher.post(f"/seasons/{season}/settings/", name="Hiver", best=1)
    expect(page.locator("h1")).to_have_text("Hiver")
    expect(page.locator(".ladder b").first).to_have_text("97")

    teacher.post(f"/seasons/{season}/end/")
    expect(page.locator(".podium")).to_be_attached()
    check_that_it_fits(page, "#podium")
