import re
from datetime import timedelta
from random import Random

import pytest
from django.urls import reverse

from accounts.models import Membership, User
from games.decks.models import Card, Collection, Family
from games.stats import leaderboards
from games.stats.actions.upkeep import count_game, sweep
from games.stats.charts import BOTTOM, LEFT, MOST_STEPS, RIGHT, TOP, Curve
from games.stats.models import Rating
from games.stats.skill import PROVISIONAL_GAMES
from games.tables.models import Result
from tests.stats.results import BOT, account, counted, finished, group_of, played, points

SITE = "/leaderboard/"
LAST_MONTH = timedelta(days=32)


def profile(person):
    return reverse("profile", args=[person.handle])


def album(person):
    return reverse("album", args=[person.handle])


def board(group):
    return reverse("group_leaderboard", args=[group.id])


def figures(page):
    return dict(re.findall(r"<dt>(.*?)</dt><dd>(.*?)</dd>", page.text))


def replays(page):
    return re.findall(r'/tables/(\w+)/replay/"', page.text)


def ranks(page):
    rows = re.findall(r'"medal">(\d+)</span></td>.*?<bdi>(.*?)</bdi>', page.text, re.DOTALL)
    return [(int(rank), name) for rank, name in rows]


def lay_families(*seated, collection="nature-en"):
    """Plays a game, and returns the families that its first seat laid."""
    families = Family.objects.filter(collection__key=collection)[:4]
    table = played(*seated, source=Random(4), families=families)
    count_game(table.id)
    laid = Family.objects.filter(key__in=table.credits.get(seat=0).families)
    assert 0 < len(laid) < 4
    return list(laid)


def test_a_profile_gives_games_wins_places_and_streaks(visit, ada, bob):
    for won in (True, True, True, False, True, True):
        counted(*((ada, bob) if won else (bob, ada)))
    page = visit(None, profile(ada))
    assert list(figures(page).values())[:6] == ["6", "5", "83%", "1.2", "2", "3"]
    assert re.findall(r"(\d+) times?<", page.text) == ["5", "1"]
    assert figures(visit(None, profile(bob)))["Current winning streak"] == "0"


def test_games_with_bots_are_counted_apart(visit, ada, bob):
    counted(ada, BOT)
    assert figures(visit(ada, profile(ada)))["Win"] == "1"
    assert "No game here yet" in visit(ada, profile(ada), bots="no").text
    counted(bob, ada)
    assert figures(visit(ada, profile(ada)))["Wins"] == "0"
    assert figures(visit(ada, profile(ada), bots="yes"))["Win"] == "1"


def test_a_profile_opens_on_the_game_last_played(visit, ada, bob, cleo):
    counted(ada, bob)
    counted(ada, bob, cleo, game="soft-poker")
    assert "Rounds won" in figures(visit(ada, profile(ada)))
    assert "Lucky draws" in figures(visit(ada, profile(ada), game="socartes"))


def test_the_curve_ends_at_the_rating_which_is_provisional_at_first(visit, ada, bob):
    for _ in range(PROVISIONAL_GAMES - 1):
        counted(ada, bob, rated=True)
    assert "is provisional" in visit(ada, profile(ada)).text
    counted(bob, ada, rated=True)
    page = visit(ada, profile(ada)).text
    assert "provisional" not in page
    assert f"From 1000 to {points(ada)}." in page


@pytest.mark.parametrize("points", [[1000], [1000, 1000], [1000, 940], [*range(-500, 3000)]])
def test_any_curve_stays_in_its_frame_and_keeps_its_extremes(points):
    curve = Curve(points)
    assert all(LEFT <= s.x <= RIGHT and TOP <= s.y <= BOTTOM for s in curve.spots + curve.grid)
    assert {min(points), max(points), points[-1]} <= {spot.points for spot in curve.spots}
    assert len(curve.spots) <= MOST_STEPS + 3


def test_head_to_head_is_against_opponents_and_not_teammates(visit, ada, bob, cleo):
    counted(ada, bob)
    counted(bob, ada)
    counted(ada, bob, cleo, places=[2, 2, 1])
    counted([ada, bob], cleo)
    page = visit(ada, profile(ada))
    rivals = page.context["rivals"]
    assert [(*rival, rival.level) for rival in rivals] == [(bob, 3, 1, 1, 1), (cleo, 2, 1, 1, 0)]
    assert re.findall(r'class="(?:level|ahead)" width="(\d+)%"', page.text) == [
        "67",
        "33",
        "50",
        "50",
    ]


def test_head_to_head_says_when_it_covers_the_latest_games_only(visit, ada, bob, monkeypatch):
    monkeypatch.setattr("games.stats.profiles.RIVALS_GAMES", 2)
    for seated in ((bob, ada), (ada, bob), (ada, bob)):
        counted(*seated)
    page = visit(ada, profile(ada))
    assert page.context["rivals"] == [(bob, 2, 2, 0)]
    assert "Over the last 2 games." in page.text


def test_head_to_head_looks_past_opponents_who_may_not_be_seen(visit, ada, bob, monkeypatch):
    monkeypatch.setattr("games.stats.profiles.RIVALS", 1)
    for n in range(6):
        counted(ada, account(f"pupil {n}", is_pupil=True))
    counted(ada, bob)
    assert visit(None, profile(ada)).context["rivals"] == [(bob, 1, 1, 0)]


def test_a_games_own_figures_add_up_over_the_months(visit, ada, bob, cleo):
    tables = [
        played(ada, bob, cleo, source=Random(seed), ago=seed * LAST_MONTH) for seed in range(2)
    ]
    played(ada, bob, BOT, source=Random(3))
    sweep()
    chips = sum(Result.objects.get(table=table).scores[0] for table in tables) / 2
    assert figures(visit(ada, profile(ada)))["Mean chips at the end"] == f"{chips:.1f}"


def test_the_history_is_paged_and_filtered(visit, ada, bob, cleo):
    lost = counted(cleo, ada, rated=True).id
    won = [counted(ada, bob).id for _ in range(11)][::-1]
    older, newer = f"before-{won[9]}", f"after-{won[10]}"
    first = visit(ada, profile(ada))
    assert replays(first) == won[:10]
    assert re.findall(r"page=([\w-]+)", first.text) == [older]
    second = visit(ada, profile(ada), page=older)
    assert replays(second) == [won[10], lost]
    assert re.findall(r"page=(after[\w-]+)", second.text) == [newer]
    assert replays(visit(ada, profile(ada), page=newer)) == won[:10]
    assert replays(visit(ada, profile(ada), page=older, only="won")) == [won[10]]
    assert replays(visit(ada, profile(ada), only="rated")) == [lost]
    assert replays(visit(ada, profile(ada), against=cleo.handle)) == [lost]


def test_games_that_finished_together_are_each_on_one_page(visit, ada, bob):
    tables = sorted((counted(ada, bob).id for _ in range(12)), reverse=True)
    ada.credits.update(finished_at=ada.credits.first().finished_at)
    pages = [replays(visit(ada, profile(ada), page=page)) for page in ("", f"before-{tables[9]}")]
    assert pages == [tables[:10], tables[10:]]


def test_a_private_table_is_counted_but_listed_to_its_players_only(visit, ada, bob, cleo):
    table = counted(ada, bob, public=False)
    assert replays(visit(bob, profile(ada))) == [table.id]
    page = visit(cleo, profile(ada))
    assert (figures(page)["Game played"], replays(page)) == ("1", [])


def test_a_closed_groups_child_is_seen_within_it_only(visit, ada, bob, cleo):
    child, classmate = account("Chloé"), account("Camille")
    counted(ada, child, rated=True)  # before the group was closed
    group = group_of(bob, child, classmate, closed=True)
    for url in (profile(child), album(child), board(group)):
        statuses = [visit(one, url).status_code for one in (None, ada, cleo, bob, classmate, child)]
        assert statuses == [404, 404, 404, 200, 200, 200]
    for viewer in (None, cleo):
        page = visit(viewer, profile(ada))
        assert "Chloé" not in page.text
        assert child.handle not in page.text
    assert visit(cleo, profile(ada), against=child.handle).status_code == 404
    assert visit(child, profile(ada)).status_code == 404


@pytest.mark.parametrize("period", ["", "month"])
def test_a_child_is_on_the_sites_leaderboard_for_nobody(visit, ada, bob, period):
    child = account("Chloé", is_pupil=True)
    counted(child, ada, rated=True)
    group = group_of(bob, child, closed=True)
    for viewer in (None, ada, bob):
        assert ranks(visit(viewer, SITE, period=period)) == [(1, "Ada")]
    assert visit(child, SITE, period=period).url == f"{board(group)}?period={period}"
    Membership.objects.filter(person=child).delete()
    assert ranks(visit(child, SITE, period=period)) == []


def test_someone_banned_or_erased_is_nowhere(visit, ada, bob):
    counted(bob, ada, rated=True)
    group = group_of(ada, bob)
    User.objects.filter(pk=bob.pk).update(is_active=False, is_erased=True)
    assert visit(ada, profile(bob)).status_code == visit(ada, album(bob)).status_code == 404
    for url in (profile(ada), SITE, board(group)):
        assert "Bob" not in visit(ada, url).text


def test_a_guest_has_a_profile_but_no_line_on_the_sites_leaderboard(visit, ada, lea):
    counted(lea, ada, rated=True)
    assert figures(visit(lea, profile(lea)))["Win"] == "1"
    assert ranks(visit(lea, SITE)) == ranks(visit(lea, SITE, period="month")) == [(1, "Ada")]


def test_the_site_ranks_by_rating_with_provisional_ones_after(visit, ada, bob, cleo):
    lines = [(ada, 1100, 2), (bob, 990, 20), (cleo, 990, 30), (account("Dan"), 1200, 10)]
    for person, rating, games in lines:
        Rating.objects.create(
            person=person, game="socartes", points=rating, games=games, provisional=games < 10
        )
    assert ranks(visit(None, SITE)) == [(1, "Dan"), (2, "Bob"), (2, "Cléo"), (4, "Ada")]
    assert ranks(visit(None, SITE, game="soft-poker")) == []


def test_the_sites_month_goes_by_this_months_rated_wins(visit, ada, bob, cleo):
    counted(ada, bob, rated=True, ago=LAST_MONTH)
    counted(ada, cleo)
    counted(ada, BOT)
    counted(bob, ada, rated=True)
    assert ranks(visit(None, SITE, period="month")) == [(1, "Bob"), (2, "Ada")]


@pytest.mark.parametrize("period", ["", "month"])
def test_my_own_line_is_shown_however_far_down(visit, ada, bob, cleo, period, monkeypatch):
    monkeypatch.setattr(leaderboards, "SITE_LINES", 1)
    counted(ada, bob, rated=True)
    counted(cleo, account("Dan"), rated=True)
    assert ranks(visit(ada, SITE, period=period)) == [(1, "Ada")]
    assert ranks(visit(cleo, SITE, period=period)) == [(1, "Ada"), (1, "Cléo")]
    assert ranks(visit(bob, SITE, period=period)) == [(1, "Ada"), (3, "Bob")]


def test_a_group_ranks_its_members_by_wins_between_people(visit, ada, bob, cleo, lea):
    group = group_of(ada, bob, cleo, account("Dan"))
    counted(cleo, ada, ago=LAST_MONTH)
    counted(bob, cleo)
    counted(lea, ada)
    counted(ada, BOT)
    page = visit(bob, board(group))
    assert ranks(page) == [(1, "Bob"), (1, "Cléo"), (3, "Ada")]
    assert "Dan" in page.text.split("Not ranked yet")[1]
    assert ranks(visit(bob, board(group), period="month")) == [(1, "Bob"), (2, "Ada"), (2, "Cléo")]
    assert visit(lea, board(group)).status_code == 404


@pytest.mark.parametrize(
    ("wins", "steps"),
    [
        ([3, 2, 1, 1], [1, 2, 3, 3]),
        ([3, 2, 1, 1, 1], [1, 2]),
        ([1, 0, 0], [1]),
        ([1, 1, 1, 1, 1], []),
    ],
)
def test_a_podium_takes_all_who_share_a_step_or_none(visit, ada, wins, steps):
    members = [account(f"p{n}") for n in range(len(wins))]
    for member, count in zip(members, wins, strict=True):
        counted(ada, member)
        for _ in range(count):
            counted(member, ada)
    page = visit(members[0], board(group_of(*members)))
    assert [line.rank for line in page.context["board"].podium] == steps


def test_the_album_has_the_cards_of_families_laid_and_gaps_for_the_rest(visit, ada):
    laid = lay_families(ada, BOT)
    lay_families(ada, BOT)
    collection = laid[0].collection
    cover = visit(ada, album(ada)).text
    assert f"{len(laid)} out of {collection.families.count()}" in cover
    assert cover.count("×2") == len(laid)
    page = visit(ada, album(ada), collection=collection.pk)
    assert page.text.count("Still to find") == collection.families.count() - len(laid)
    for card in Card.objects.filter(family__collection=collection).exclude(text=""):
        assert (card.text in page.text) == (card.family in laid)


@pytest.mark.parametrize("fate", ["deleted", "archived", "private", "draft"])
def test_a_family_no_longer_on_offer_is_a_keepsake_for_its_owner_alone(visit, ada, bob, fate):
    family = lay_families(ada, BOT)[0]
    text, collection = family.cards.first().text, Collection.objects.filter(families=family)
    Card.objects.update(text="Written since")
    {
        "deleted": collection.delete,
        "archived": lambda: collection.update(archived=True),
        "private": lambda: collection.update(public=False),
        "draft": family.cards.exclude(pk=family.cards.first().pk).delete,
    }[fate]()
    page = visit(ada, album(ada), collection="keepsakes").text
    assert text in page
    assert "Written since" not in page
    assert family.name not in visit(bob, album(ada)).text
    assert visit(bob, album(ada), collection="keepsakes").status_code == 404


def test_an_album_hides_a_collection_from_whoever_may_not_see_it(visit, ada, bob, cleo):
    family = lay_families(ada, BOT)[0]
    Collection.objects.update(public=False)
    group_of(ada, bob).collections.set(Collection.objects.all())
    Family.objects.filter(pk=family.pk).update(name="Renamed")
    assert "Renamed" in visit(bob, album(ada), collection=family.collection_id).text
    assert "Renamed" not in visit(cleo, album(ada)).text
    assert visit(cleo, album(ada), collection=family.collection_id).status_code == 404


@pytest.mark.parametrize("value", ["", "\0", "9" * 5000, "999999", "-1", "²", "é%", "1.5"])
@pytest.mark.slow
def test_any_query_string_gives_a_page_or_a_404(client, ada, bob, value):
    collection = lay_families(ada, bob)[0].collection_id
    client.force_login(ada)
    for url in (profile(ada), album(ada), SITE, board(group_of(ada, bob))):
        for name in (
            "game",
            "bots",
            "only",
            "against",
            "page",
            "period",
            "month",
            "by",
            "collection",
        ):
            status = client.get(url, {"collection": collection, name: value}).status_code
            assert status == 200 or (status == 404 and name in ("against", "collection"))


@pytest.mark.parametrize("people", [3, 60])
def test_pages_take_the_same_few_queries_on_a_site_of_any_size(
    client, ada, people, django_assert_num_queries
):
    others = [account(f"p{n}") for n in range(people)]
    losers = [account(f"loser {n}") for n in range(people)]
    for other, loser in zip(others, losers, strict=True):
        finished([other, ada], loser, rated=True)
    while Rating.objects.count() < 2 * people + 1:
        sweep()
    group = group_of(ada, *others, *losers)
    client.force_login(losers[-1])
    far_down = people > leaderboards.SITE_LINES
    for url, queries in {
        profile(ada): 22,
        album(losers[-1]): 9,
        SITE: 9 + 2 * far_down,
        f"{SITE}?period=month": 10 + 2 * far_down,
        board(group): 11,
        f"{board(group)}?by=rating": 11,
    }.items():
        with django_assert_num_queries(queries):
            assert client.get(url).status_code == 200
