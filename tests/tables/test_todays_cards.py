"""A game that is not yet dealt takes today's cards. A running game or match keeps its own."""

import pytest

from games.decks.models import Card, Collection, Family
from games.tables.actions import attendance, next_games, seating
from games.tables.game_app import Setup
from games.tables.models import Table
from games.tables.refusals import NoCards
from tests.accounts.groups.people import browser, registered
from tests.tables.helpers import finish, now, playing, run_out, usual_answers, waiting


def names(table):
    return [family.name for family in Setup.of(now(table)).families]


def rename_first_card(table):
    family = Family.objects.get(key=Setup.of(table).families[0].key)
    Card.objects.filter(pk=family.cards.first().pk).update(name="Mended")


def first_card(table):
    return Setup.of(now(table)).families[0].cards[0].name


def set_by_form(host, **answers):
    page = browser(host).post("/new/socartes/", usual_answers() | {"people": 2} | answers)
    return Table.objects.get(pk=page.url.split("/")[2])


def start(table, *people):
    for person in people:
        seating.join(table.id, person)
        seating.say_ready(table.id, person, terms=0)


def test_an_edit_reaches_a_waiting_table_at_its_deal(lea, sam):
    table = waiting(lea, sam)
    start(table, lea)
    rename_first_card(table)
    start(table, sam)
    assert (now(table).status, first_card(table)) == ("playing", "Mended")


def test_a_match_keeps_its_cards_and_its_rematch_takes_todays(lea, sam):
    table = playing(lea, sam, match_length=2)
    before = first_card(table)
    rename_first_card(table)
    second = run_out(finish(table)).rematch
    rematch = next_games.play_again(finish(second).id, lea)
    assert [first_card(each) for each in (table, second, rematch)] == [before, before, "Mended"]


@pytest.mark.parametrize("how", ["deleted", "archived", "a draft"])
def test_a_family_that_has_gone_gives_way_to_another_of_its_collection(lea, sam, how):
    table = set_by_form(lea, size="express", companions=True)
    before = names(table)
    family = Family.objects.filter(key=Setup.of(table).families[1].key)
    {
        "deleted": family.delete,
        "archived": lambda: family.update(archived=True),
        "a draft": family.get().cards.filter(companion=False).first().delete,
    }[how]()
    start(table, lea, sam)
    assert len(set(names(table))) == 5
    assert set(before) - set(names(table)) == {before[1]}
    assert finish(table).status == "finished"


def test_families_picked_by_hand_are_never_replaced(lea, sam):
    picked = list(Family.objects.filter(collection__key="nature-en")[:5])
    table = set_by_form(lea, size="picked", families=[family.pk for family in picked])
    picked[0].delete()
    start(table, lea)
    assert (names(table), now(table).options["families"]) == ([f.name for f in picked[1:]], 4)
    picked[1].delete()
    with pytest.raises(NoCards, match="Change its options"):
        start(table, sam)


def test_a_rematch_with_too_few_families_waits_for_other_options(lea):
    table = finish(waiting(lea, people=1, bots=["easy"]))
    Collection.objects.get(key="nature-en").delete()
    rematch = next_games.play_again(table.id, lea)
    assert "Change the options" in browser(lea).get(rematch.get_absolute_url()).text
    assert rematch.status == "waiting"


def test_a_private_collection_stays_at_a_table_that_its_owner_set_and_left(lea, sam):
    owner = registered("Durand")
    Collection.objects.filter(key="nature-en").update(public=False, owner=owner)
    table = waiting(owner, lea)
    attendance.leave(table.id, owner)
    start(table, lea, sam)
    assert now(table).status == "playing"


def test_the_edits_of_a_collection_made_private_reach_no_strangers_table(lea, sam):
    table = waiting(lea, sam)
    Collection.objects.filter(key="nature-en").update(public=False, owner=registered("Durand"))
    rename_first_card(table)
    with pytest.raises(NoCards):
        start(table, lea, sam)
    assert first_card(table) != "Mended"
