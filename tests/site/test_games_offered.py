"""A leader chooses a group's games. A closed group's choice is enforced."""

import pytest
from asgiref.sync import async_to_sync, sync_to_async

from accounts.groups.actions import create_group
from accounts.groups.pupils import create_pupils
from accounts.live import consumers
from accounts.models import Group, Membership, User
from games.tables.actions import next_games, seating
from games.tables.game_app import Setup
from games.tables.models import Table
from games.tables.offered import games_for, offer_games
from games.tables.refusals import Forbidden
from tests.accounts.groups.people import browser
from tests.api.calls import Caller, refusal
from tests.decks.leading import leading
from tests.learning.revision.revising import Page, sums
from tests.site.safety.test_sockets import cookie_of, opened
from tests.tables.helpers import finish, now, poker, say
from tests.tournaments import running

BOTH = ["socartes", "soft-poker"]
POKER = Setup({"final_card": "down"}, {})


@pytest.fixture
def teacher(decks):
    client = leading("Durand")
    client.pupils = create_pupils(client.group, client.person, ["Léa", "Malo", "Noé", "Jade"])
    return client


def save(teacher, games, shown=BOTH):
    answers = {"name": "CM1", "closed": True, "games": games, "shown_games": " ".join(shown)}
    answer = teacher.post(f"/groups/{teacher.group.id}/settings/", answers)
    teacher.group.refresh_from_db()
    return answer


@pytest.mark.parametrize(("closed", "hidden"), [(True, ["soft-poker"]), (False, [])])
def test_a_new_closed_group_starts_without_stakes_and_says_so(teacher, closed, hidden):
    page = teacher.post("/groups/new/", {"name": "New", "closed": closed}, follow=True).text
    assert Group.objects.get(name="New").hidden_games == hidden
    assert ("Not offered to this group: Soft poker" in page) == closed


def test_one_game_stays_and_an_old_page_undoes_nothing(teacher):
    assert "Keep at least one game" in save(teacher, []).text
    assert teacher.group.hidden_games == []
    save(teacher, ["socartes"])
    save(teacher, BOTH)
    assert teacher.group.hidden_games == ["soft-poker"]
    save(teacher, BOTH, shown=["socartes"])
    assert teacher.group.hidden_games == []


def test_someone_is_offered_the_games_of_any_of_their_groups(teacher, lea):
    club, family = (create_group(teacher.person, name, closed=False) for name in ("A", "B"))
    for group in (club, teacher.group):
        offer_games(group, teacher.person, ["socartes"])
    Membership.objects.create(group=club, person=lea)
    assert list(games_for(lea)) == ["socartes"]
    assert browser(lea).post("/play/soft-poker/").status_code == 302  # hidden, and not forbidden
    Membership.objects.create(group=family, person=lea)
    assert list(games_for(lea)) == list(games_for(teacher.person)) == BOTH


def test_no_page_of_a_child_shows_a_hidden_game_and_its_own_pages_refuse(teacher):
    lea, group = teacher.pupils[3], teacher.group.get_absolute_url()
    table = poker(*teacher.pupils[:3], public=True)
    child = browser(lea)
    assert table.id in child.get("/").text
    save(teacher, ["socartes"])
    profile = f"/players/{lea.handle}/?game=soft-poker"
    for path in ("/", group, f"{group}leaderboard/?game=soft-poker", profile, "/tournaments/"):
        page = child.get(path)
        assert (page.status_code, "Soft poker" in page.text) == (200, False), path
    for path in ("/play/", "/new/", "/rules/", "/learn/"):
        page = child.get(f"{path}soft-poker/")
        assert (page.status_code, "does not play Soft poker" in page.text) == (403, True), path
    assert child.get(table.get_absolute_url()).status_code == 404
    assert teacher.get(table.get_absolute_url()).status_code == 200


def test_cards_lead_to_no_table_when_their_game_is_hidden(teacher):
    lea, deck = teacher.pupils[0], sums(families=1)
    teacher.group.collections.add(deck)
    child, album = browser(lea), f"/players/{lea.handle}/album/"
    Page.open(child, deck).send(asking="type").finish()
    paths = ["/collections/", f"/collections/{deck.pk}/", album, f"{album}?collection={deck.pk}"]
    paths.append(f"/collections/{deck.pk}/revise/?revision={lea.revisions.get().pk}")
    for games, offered in ((BOTH, True), (["soft-poker"], False)):
        save(teacher, games)
        pages = [child.get(path) for path in paths]
        assert {(page.status_code, "/new/socartes/" in page.text) for page in pages} == {
            (200, offered)
        }


@pytest.mark.django_db(transaction=True)
def test_an_open_home_page_is_loaded_again(teacher):
    cookie = cookie_of(teacher.pupils[0])

    @async_to_sync
    async def listen():
        async with opened("/ws/lobby/", cookie=cookie) as page:
            await page.until('id="metadata"')
            await sync_to_async(offer_games)(teacher.group, teacher.person, ["socartes"])
            await page.say({"type": "ping"})
            while (message := await page.receive_output(30))["type"] == "websocket.send":
                assert message["text"] == consumers.NOTHING_NEW
            return message["code"]

    assert listen() == consumers.RELOAD


def test_a_closed_group_can_neither_set_join_nor_organise_a_hidden_game(teacher):
    lea, malo = teacher.pupils[:2]
    waiting = seating.set_table(lea, "soft-poker", seating.Terms(POKER, 3, public=True))
    save(teacher, ["socartes"])
    assert "does not play Soft poker" in browser(malo).post(f"/join/{waiting.code}/").text
    for host in (malo, teacher.person):
        with pytest.raises(Forbidden):
            seating.set_table(host, "soft-poker", seating.Terms(POKER, 3, group=teacher.group))
    with pytest.raises(Forbidden):
        running.set_up(teacher.person, game="soft-poker", group=teacher.group, access="group")
    assert Table.objects.get().seat_of(malo) is None


def test_the_api_refuses_it_too(teacher):
    lea, malo = map(Caller, teacher.pupils[:2])
    asked = {"game": "soft-poker", "players": 3, "options": {}}
    table_id = lea.table(**asked)
    save(teacher, ["socartes"])
    assert refusal(malo.set_table(**asked)) == (403, "forbidden")
    assert refusal(malo.post(f"{table_id}/join")) == (403, "forbidden")
    assert refusal(malo.get(table_id)) == (404, "not_found")


def test_a_game_under_way_goes_on_with_its_rules_and_has_no_rematch(teacher):
    table, lea = poker(*teacher.pupils[:3]), teacher.pupils[0]
    save(teacher, ["socartes"])
    assert say(table, "take").version > table.version
    assert browser(lea).get(table.get_absolute_url()).status_code == 200
    rules = browser(lea).get(f"/rules/soft-poker/?table={table.id}")
    assert (rules.status_code, "/learn/" in rules.text) == (200, False)
    finish(now(table))
    with pytest.raises(Forbidden):
        next_games.play_again(table.id, lea)


def test_a_tournament_under_way_is_played_to_its_end(teacher):
    terms = {"game": "soft-poker", "group": teacher.group, "access": "group", "round_count": 2}
    cup = running.started(teacher.person, User.objects.filter(is_pupil=True), **terms)
    save(teacher, ["socartes"])
    assert running.play_out(cup).phase == "finished"
