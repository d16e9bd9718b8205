"""What a game's last screen shows of a player's answers, and to whom."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.decks.models import Collection
from games.learning.table.recaps import SHARED_FOR
from games.tables.actions import seating, sharing
from games.tables.models import Table
from tests.coach.helpers import plain
from tests.coach.test_pages import get, stopped
from tests.learning.table.helpers import miss, name, page
from tests.rules.dealing import pack_with
from tests.tables.helpers import HANDS, dealing, now, playing, waiting

pytestmark = pytest.mark.django_db


def recap_in(markup):
    return " ".join(plain(markup.partition('id="recap"')[2].partition("</section>")[0]).split())


def played(lea, sam, **terms):
    """Léa missed Mars and then found it, and named the Earth at once."""
    table = playing(lea, sam, quiz="type", **terms)
    miss(table, lea, "A4")
    name(table, lea, "A4")
    name(table, lea, "A3")
    return table


def test_the_first_try_says_what_was_learnt_and_what_to_look_at_again(lea, sam):
    shown = page(stopped(played(lea, sam)), lea)
    again, learnt = recap_in(shown).split("What you learnt")
    assert "Earth" in learnt
    assert "Mars" not in learnt
    assert "red planet: Mars Then you got it!" in again
    assert "1 card named" in shown
    assert "Pluto" not in shown
    assert f"/collections/{Collection.objects.get(key='nature-en').pk}/revise/" in shown


def test_nobody_else_sees_it(client, lea, sam, stranger):
    table = played(lea, sam, public=True)
    assert get(client, lea, table, "recap/0/").status_code == 404
    table = stopped(table)
    for markup in (page(table, sam), page(table, stranger), page(table, lea, wide=True)):
        assert "recap" not in markup
    for person, status in ((lea, 200), (sam, 404), (stranger, 404)):
        assert get(client, person, table, "recap/0/").status_code == status


def test_it_outlives_its_collection_but_not_its_answers(lea, sam):
    table = stopped(played(lea, sam))
    Collection.objects.update(public=False)
    assert "Mars" in recap_in(page(table, lea))
    assert "/revise/" not in page(table, lea)
    table.attempts.all().delete()
    assert "recap" not in page(table, lea)


def test_between_the_games_of_a_match_it_leads_nobody_away(lea, sam):
    shown = page(stopped(played(lea, sam, match_length=2)), lea)
    assert "The match after game 1 of 2" in shown
    assert "Mars" in recap_in(shown)
    assert "/revise/" not in shown


def test_on_a_shared_device_each_opens_their_own_while_they_are_there(client, lea, monkeypatch):
    with dealing(pack_with(HANDS, "D3")):
        table = waiting(lea, people=2, quiz="type")
        sharing.seat_guest_beside(table.id, lea, "Tom", "🦊")
        seating.say_ready(table.id, lea, terms=now(table).terms)
    sharing.show_cards(table.id, lea, 0)
    miss(table, lea, "A4")
    table = stopped(table)
    assert recap_in(page(table, lea)).endswith("The others look away. Léa Tom")
    assert "Mars" in get(client, lea, table, "recap/0/").text
    assert "You named no card" in get(client, lea, table, "recap/1/").text

    later = timezone.now() + SHARED_FOR + timedelta(seconds=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert get(client, lea, table, "recap/1/").status_code == 404
    assert "Mars" in recap_in(page(table, lea))


def test_a_tournament_leaves_time_to_read_it(lea, sam):
    table = stopped(played(lea, sam))
    Table.objects.update(managed_by="tournament", return_url="/tournaments/T/")
    assert 'data-follow="60"' in page(table, lea)
    assert 'data-follow="15"' in page(table, sam)
