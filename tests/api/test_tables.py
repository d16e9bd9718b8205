"""Setting, joining and leaving a table."""

import pytest

from accounts.groups.actions import create_group
from accounts.groups.pupils import create_pupils
from games.decks.models import Collection, Family
from games.tables.actions.seating import say_ready
from games.tables.game_app import Setup
from games.tables.models import Table
from tests.accounts.groups.people import browser
from tests.api.calls import Caller, refusal
from tests.socartes.lessons import cards_at, lesson
from tests.tables.helpers import finish, waiting

pytestmark = pytest.mark.django_db


def families_of(table_id):
    return [family.key for family in Setup.of(Table.objects.get(pk=table_id)).families]


def ids_in(key):
    return list(Family.objects.filter(collection__key=key).values_list("pk", flat=True))


def test_the_game_starts_when_the_last_seat_is_taken(ada, bob):
    made = ada.set_table(players=3, bots=["expert"])
    table_id = made.json()["id"]
    assert made.status_code == 201
    assert made.json() == {
        **{"id": table_id, "status": "waiting", "seat": 0, "version": 0, "to_move": None},
        **{"legal": [], "events": [], "result": None, "replaced": False},
        **{"game": "socartes", "players": 3},
        "options": {"families": 4, "jokers": 0, "companions": [], "family_size": 6},
    }
    joined = bob.post(f"{table_id}/join").json()
    assert (joined["status"], joined["seat"], joined["version"]) == ("playing", 1, 1)
    assert [seat.level for seat in Table.objects.get().seating] == ["", "", "expert"]


def test_joining_twice_does_no_harm_and_a_full_table_is_a_conflict(ada, bob, eve):
    table_id = ada.table(ada, bob, bob)
    assert [caller.look(table_id)["seat"] for caller in (ada, bob)] == [0, 1]
    assert refusal(eve.post(f"{table_id}/join")) == (409, "conflict")


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        ("socartes", 6, {"families": 7, "jokers": 0, "companions": [], "family_size": 6}),
        ("soft-poker", 4, {"final_card": "down"}),
    ],
)
def test_options_and_bots_may_be_left_out(ada, game, players, options):
    table = ada.post("", {"game": game, "players": players}).json()
    assert (table["status"], table["options"]) == ("waiting", options)


def test_companions_that_the_deck_lacks_are_played_and_drawn_all_the_same(ada):
    options = {"families": 4, "jokers": 6, "companions": ["D+1", "A+2", "A+17", "C+999"]}
    options["family_size"] = 5
    table_id = ada.table(players=5, options=options, bots=["expert", "normal", "easy", "random"])
    assert ada.look(table_id)["options"] == options
    assert all(len(family["companions"]) < 17 for family in Table.objects.get().deck.families)
    assert browser(ada.person).get(f"/tables/{table_id}/").status_code == 200
    last = finish(Table.objects.get()).log.exclude(chosen_by="chance").count()
    assert browser(ada.person).get(f"/tables/{table_id}/replay/{last}/").status_code == 200


def test_families_are_bundled_ones_in_the_callers_language_unless_listed(ada):
    ada.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "fr"
    drawn = families_of(ada.table(options={"families": 10}))
    assert len({key for key in drawn if key.startswith("nature-fr/")}) == 10

    offered = ada.client.get("/api/v1/families").json()[:-6:-1]
    listed = families_of(ada.table(options={}, families=[family["id"] for family in offered]))
    assert listed == [Family.objects.get(pk=family["id"]).key for family in offered]


def test_another_collection_stands_in_once_the_bundled_ones_have_gone(ada):
    Collection.objects.exclude(key="history-fr").delete()
    Collection.objects.update(key="ours")
    assert all(key.startswith("history-fr/") for key in families_of(ada.table()))
    Collection.objects.update(archived=True)
    assert refusal(ada.set_table()) == (422, "invalid")


def test_a_private_collection_is_its_owners_alone(ada, bob):
    Collection.objects.filter(key="history-en").update(public=False, owner=ada.person)
    ids = ids_in("history-en")[:4]
    assert ada.set_table(families=ids).status_code == 201
    assert not Table.objects.get().public
    assert refusal(ada.set_table(families=ids, public=True)) == (409, "conflict")
    assert f"has the id {ids[0]}" in bob.set_table(families=ids).json()["error"]["message"]
    assert not {family["id"] for family in bob.client.get("/api/v1/families").json()} & set(ids)


BAD_SETUPS = [
    ({"game": "chess"}, '"game" takes socartes or soft-poker, and not "chess"'),
    ({"game": "\0\ud800"}, '"game"'),
    ({"players": 1}, "2 to 6 players"),
    ({"players": 5}, "need 30 cards"),
    ({"players": 10**400}, '"players" is far too large'),
    ({"players": "2"}, '"players" must be a whole number'),
    ({"players": True}, '"players" must be a whole number'),
    ({"options": []}, '"options" must be a JSON object'),
    ({"options": {"families": 11}}, "4 to 10 families"),
    ({"options": {"jokers": float("inf")}}, '"jokers" must be a whole number'),
    ({"options": {"companions": ["J+1"]}}, "not the companion of a family in play"),
    ({"options": {"companions": ["A+" + "9" * 5000]}}, "numbered up to 999"),
    ({"options": {"companions": [f"A+{n}" for n in range(1, 102)]}}, "at most 100 companions"),
    ({"game": "soft-poker", "players": 3, "options": {"final_card": ["\0"]}}, '"final_card"'),
    ({"game": "soft-poker", "players": 3, "families": [1]}, "no families"),
    ({"bots": ["easy", "easy"]}, "too many"),
    ({"bots": ["exec:ls"]}, '"bots" takes'),
    ({"bots": [1]}, '"bots.0" must be a string'),
    ({"families": [1, 1, 2, 3]}, "4 different families"),
    ({"families": [1, 2, 3, 4, 5]}, "4 different families"),
    ({"families": [10**30]}, '"families.0" must be at most'),
    ({"bot": ["easy"]}, 'no field named "bot"'),
    ({"pace": "brisk"}, '"pace" takes'),
    ({"clock": 0}, '"clock" must be at least 5'),
]


def test_a_bad_setup_is_told_why_and_sets_no_table(ada):
    for fields, reason in BAD_SETUPS:
        response = ada.set_table(**fields)
        assert refusal(response) == (422, "invalid"), fields
        assert reason in response.json()["error"]["message"], fields
    assert refusal(ada.set_table(rated=True, bots=["easy"])) == (409, "conflict")
    assert not Table.objects.exists()


def test_options_that_the_rules_ignore_are_not_kept(ada):
    table_id = ada.table(options={"families": 4, "\0": "\0"})
    assert ada.look(table_id)["options"].keys() == {
        "families",
        "jokers",
        "companions",
        "family_size",
    }


def test_anyone_may_watch_unless_the_table_is_private(ada, bob, eve):
    public, private = ada.table(bob), ada.table(bob, public=False)
    seen = eve.look(public)
    assert (seen["status"], seen["seat"], seen["legal"]) == ("playing", None, [])
    assert refusal(eve.get(private)) == (404, "not_found")
    assert eve.get(f"{public}/cards").json() == bob.get(f"{public}/cards").json() != []
    assert refusal(eve.get(f"{private}/cards")) == (404, "not_found")


def test_a_closed_groups_children_meet_nobody_else(ada, eve):
    group = create_group(ada.person, "CM1", closed=True)
    ines, malo = map(Caller, create_pupils(group, ada.person, ["Inès", "Malo"]))
    theirs, outside = ines.table(malo, players=3), eve.table()
    assert (malo.look(theirs)["seat"], ada.look(theirs)["seat"]) == (1, None)
    for caller, table_id in ((eve, theirs), (ines, outside)):
        assert refusal(caller.get(table_id)) == (404, "not_found")
        assert refusal(caller.get(f"{table_id}/cards")) == (404, "not_found")
        assert refusal(caller.post(f"{table_id}/join")) == (403, "forbidden")


def test_a_program_joins_a_persons_table_which_starts_when_they_are_ready(lea, ada):
    table = waiting(lea, people=2)
    assert ada.post(f"{table.id}/join").json()["status"] == "waiting"
    say_ready(table.id, lea, terms=0)
    assert ada.look(table.id)["status"] == "playing"


def test_a_program_finds_its_open_tables_and_may_leave_them(ada, bob):
    unfilled, started = ada.table(), ada.table(bob)
    bob.table()
    assert [table["id"] for table in ada.get("").json()] == [unfilled, started]
    assert ada.post(f"{unfilled}/leave").json()["status"] == "abandoned"
    assert ada.get("").json() == [{"id": started, "game": "socartes", "status": "playing"}]

    assert ada.post(f"{started}/leave").json()["replaced"]
    assert refusal(ada.move(started)) == (409, "conflict")
    assert not ada.post(f"{started}/join").json()["replaced"]
    assert ada.move(started).status_code == 200


def test_families_are_listed_and_taken_by_size(ada):
    ids = [family.pk for family in lesson(3, 4, 6, 10).families.all()]

    def sizes(**query):
        listed = ada.client.get("/api/v1/families", query).json()
        return [family["size"] for family in listed if family["id"] in ids]

    assert (sizes(), sizes(family_size=4)) == ([6, 10], [4, 6, 10])
    for size in (2, 7, "four"):
        assert refusal(ada.client.get("/api/v1/families", {"family_size": size})) == (
            422,
            "invalid",
        )
    refused = ada.set_table(families=ids, options={"family_size": 4}).json()["error"]["message"]
    assert f'the id {ids[0]} has fewer cards than "family_size", 4' in refused


def test_a_program_can_tell_which_cards_were_drawn(ada, bob):
    ids = [family.pk for family in lesson(10, 3, 3, 3).families.all()]
    table_id = ada.table(bob, families=ids, options={"family_size": 3, "jokers": 1})
    cards = bob.get(f"{table_id}/cards").json()
    assert [card["id"] for card in cards] == [f"{f}{n}" for f in "ABCD" for n in (1, 2, 3)]
    assert [card["name"] for card in cards[:3]] == cards_at(Table.objects.get())[0]
    assert cards[3] == {"id": "B1", "name": "B1", "clue": "", "family": "Family B"}


def test_an_unhurried_table_is_private_unless_that_is_contradicted(ada):
    assert ada.set_table(unhurried=True).status_code == 201
    assert list(Table.objects.values_list("unhurried", "public")) == [(True, False)]
    for other in ({"public": True}, {"clock": 30}, {"rated": True}):
        assert refusal(ada.set_table(unhurried=True, **other)) == (409, "conflict")
