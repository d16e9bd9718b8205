"""A tournament starts with today's cards, and then keeps them, to draw from at each round."""

import re
from contextlib import nullcontext
from datetime import timedelta
from itertools import chain

import pytest
from django.utils import timezone

from accounts.groups.actions import create_group
from games.decks.models import Card, Collection, Family
from games.decks.pictures import picture_url
from games.tables.actions import seating
from games.tables.game_app import Setup
from games.tables.models import Table
from games.tables.refusals import NoCards
from games.tournaments.actions import creating, entering, organising
from games.tournaments.models import Tournament
from tests.accounts.groups.people import browser, registered
from tests.socartes.lessons import cards_at, lesson
from tests.tables.helpers import waiting
from tests.tournaments.running import (
    guests,
    logged,
    now,
    play_out,
    play_round,
    set_up,
    tables,
    time_up,
    url,
    work,
)
from tests.tournaments.test_pages import change, fill_in, first_answers
from tests.tournaments.test_rounds import sent_by_the_sweep


def first_family(tournament):
    return Family.objects.filter(key=now(tournament).setup.families[0].key)


def dealt(tournament):
    return [family.name for family in Setup.of(tables(tournament)[0]).families]


def weekly(teacher):
    return set_up(
        teacher, guests(2), repeats="weekly", starts_at=timezone.now() + timedelta(hours=1)
    )


def test_an_edit_reaches_the_start_and_next_week_but_no_round_between(teacher):
    tournament = weekly(teacher)
    first_family(tournament).update(name="Before the start")
    assert dealt(time_up(tournament))[0] == "Before the start"
    first_family(tournament).update(name="During")
    assert dealt(time_up(play_round(tournament)))[0] == "Before the start"
    assert play_out(tournament).following.setup.families[0].name == "During"


@pytest.mark.parametrize("how", ["opens its page", "renames it", "starts it"])
def test_a_deleted_family_is_replaced_once_the_organiser(teacher, how):
    fill_in(client := browser(teacher))
    before = (made := Tournament.objects.get()).setup.families
    for child in guests(2):
        entering.enter(made.id, child)
    first_family(made).delete()
    if how == "opens its page":
        assert f">{before[0].name}<" not in client.get(url(made)).text
    elif how == "renames it":
        change(client, made, name="Noël")
    else:
        organising.start_round(made.id, teacher, 1)
    keys = [family.key for family in now(made).setup.families]
    assert (keys[1:], keys[0] == before[0].key) == ([family.key for family in before[1:]], False)


def test_with_too_few_cards_left_it_waits_says_why_and_can_be_mended(teacher):
    tournament, client = weekly(teacher), browser(teacher)
    first_family(tournament).delete()
    Tournament.objects.update(starts_at=(hour := timezone.now() - timedelta(minutes=1)))
    tournament = time_up(tournament)
    assert (tournament.phase, tournament.deadline, sent_by_the_sweep()) == ("entering", None, [])
    assert 'id="choose-cards"' in client.get(url(tournament)).text
    refused = client.post(url(tournament) + "start/", {"round": 1}, follow=True)
    assert refused.text.count("cards are left to play. Choose others.") == 2
    assert (work(tournament).phase, logged(tournament)) == ("entering", ["no_cards"])

    nature = Collection.objects.get(key="nature-en")
    page = change(client, tournament, size="express", collection=nature.pk).text
    assert ('id="choose-cards"' in page, 'id="start"' in page) == (False, True)
    assert work(tournament).phase == "entering"
    organising.start_round(tournament.id, teacher, 1)
    assert len(dealt(work(tournament))) == 5
    assert play_out(tournament).following.starts_at == hour + timedelta(weeks=1)


def test_next_weeks_opens_even_so_and_tells_its_organiser(teacher):
    tournament = time_up(weekly(teacher))
    first_family(tournament).delete()
    following = play_out(tournament).following
    assert (following.phase, logged(following)) == ("entering", ["no_cards"])
    assert 'id="choose-cards"' in browser(teacher).get(url(following)).text


def test_it_keeps_the_private_cards_of_another_of_its_groups_leaders(teacher):
    club, colleague = create_group(teacher, "Club", closed=False), registered("Martin")
    club.memberships.create(person=colleague, leads=True)
    tournament = set_up(teacher, [teacher, colleague], group=club)
    Collection.objects.filter(key="nature-en").update(owner=colleague, public=False)
    organising.start_round(tournament.id, teacher, 1)
    assert tables(work(tournament))[0].deck_id == tournament.deck_id


def with_large_families(teacher, people, **fields):
    """Families of nine, at tables of two that draw three cards of each."""
    address = f"/tournaments/new/socartes/?collection={lesson(9, 9, 9, 9).pk}"
    client = browser(teacher)
    answers = first_answers(client.get(address).text) | {"family_size": 3, "table_size": 2}
    client.post(address, answers | {"round_count": 2})
    Tournament.objects.update(**fields)
    for person in people:
        entering.enter(Tournament.objects.get().id, person)
    return Tournament.objects.get()


def draw_of(tournament):
    [one] = {tuple(chain(*cards_at(table))) for table in tables(tournament)}
    return one


def test_each_round_and_week_draws_other_cards_for_all_its_tables(teacher):
    hour = timezone.now() + timedelta(hours=1)
    people = guests(12)  # more tables than are opened at once
    tournament = with_large_families(
        teacher, people, repeats="weekly", starts_at=hour, deadline=hour
    )
    first = draw_of(time_up(tournament))
    Card.objects.filter(name__startswith="A").update(clue="Edited")
    second = draw_of(tournament := time_up(play_round(tournament)))
    assert Setup.of(tables(tournament)[0]).families[0].cards[0].clue == ""
    following = play_out(tournament).following
    for person in people[:2]:
        entering.enter(following.id, person)
    third = draw_of(time_up(following))
    assert (len(first), len({*first, *second, *third})) == (12, 36)


def test_a_waiting_phone_fetches_the_pictures_of_every_round(teacher):
    tournament = with_large_families(teacher, people := guests(2))
    for number, picture in enumerate(pictures := "🍎🍐🍊🍋🍌🍉🍇🍓🍒", 1):
        Card.objects.filter(name=f"A{number}").update(picture=picture)
    browser(teacher).get(url(tournament))
    page = browser(people[0]).get(url(tournament)).text
    assert all(picture_url(picture) in page for picture in pictures)


def test_its_rules_are_told_at_its_size_and_lead_back_to_it(teacher):
    tournament = with_large_families(teacher, people := guests(1))
    phone, back = browser(people[0]), f'primary big" href="{url(tournament)}"'
    address = re.search('id="rules"[^>]* href="(.*?)"', phone.get(url(tournament)).text)[1]
    entrants, strangers = phone.get(address).text, browser().get(address).text
    assert ("Each gets three cards" in entrants, back in entrants) == (True, True)
    assert ("Each gets six cards" in strangers, back in strangers) == (True, False)


@pytest.mark.parametrize("public", [True, False])
def test_no_card_made_for_a_group_replaces_a_family_where_anyone_may_watch(teacher, public):
    ours = lesson(6, 6)
    Collection.objects.filter(pk=ours.pk).update(owner=teacher, public=False)
    tournament = set_up(teacher, guests(2), access="anyone" if public else "code")
    table = waiting(teacher, people=2, public=public)
    for game in (Tournament, Table):
        game.objects.update(choices={"collection": [ours.pk]})
    first_family(tournament).delete()
    assert creating.take_todays_cards(now(tournament)) != public
    with pytest.raises(NoCards) if public else nullcontext():
        seating.take_todays_cards(Table.objects.get(pk=table.pk))
