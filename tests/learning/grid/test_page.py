"""What a leader reads on the page of who knows what."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.groups.pupils import create_pupils
from accounts.models import User
from games.decks.faces import CardFace, FamilyFace
from games.decks.models import Card
from games.learning.grid.mistakes import mistakes_in
from games.learning.models import DeckOfTheWeek, SetRevision
from tests.accounts.groups.people import browser
from tests.databases import on_postgresql
from tests.learning.grid.classroom import card, page, say, section, states, times_tables, words
from tests.learning.logs import learn

SEVENS = [f"7 × {times}" for times in range(4, 10)]


def test_each_state_has_its_word_and_its_own_shape(cm1, teacher, pupils, tables):
    ines, jade, malo, _noe = pupils
    learn(ines, [card(tables, "7 × 8")])
    say(jade, tables, {"7 × 8": None})
    say(malo, tables, {"7 × 8": "54"})
    text = page(cm1, teacher)
    assert states(text, "7 × 8") == ["Known", "Being learnt", "Missed", "Not seen"]
    assert states(text, "8 × 7") == ["Not seen"] * 4
    assert "56 7 × 8✓○×·" in words(text, "grid")
    assert "✓KnownRight on two different days since it was last missed." in words(text, "grid")
    assert "Known1000Missed0010" in words(text, "grid")
    order = [text.index(f'id="{name}"') for name in ("help", "missed", "grid", "revised")]
    assert order == sorted(order)


def test_whoever_struggles_is_told_from_whoever_has_not_started(cm1, teacher, pupils, tables):
    ines, jade, malo, _noe = pupils
    zoe, tom = create_pupils(cm1, teacher, ["Zoé", "Tom"])
    say(ines, tables, dict.fromkeys(SEVENS) | {"7 × 8": "54", "7 × 9": ""})  # one in three
    say(jade, tables, dict.fromkeys(SEVENS) | {"8 × 4": None, "7 × 8": "54", "7 × 9": ""})
    say(malo, tables, {"7 × 8": "54"})
    say(zoe, tables, {"7 × 8": "54", "8 × 8": "63"})
    say(tom, tables, {"7 × 8": None})
    assert words(page(cm1, teacher), "help") == (
        "Who needs help Whoever misses 2 cards or more, and at least one in 3 of those seen. "
        "Zoé 2 missed of 2 7 × 8, 8 × 8 Inès 2 missed of 6 7 × 8, 7 × 9 Not started 1 Noé"
    )


def test_the_most_missed_cards_count_children_and_not_answers(cm1, teacher, pupils, tables):
    ines, jade, malo, noe = pupils
    for days in range(5):
        say(ines, tables, {"7 × 8": "54", "7 × 6": "48"}, days=days)
    say(jade, tables, {"7 × 8": "63"}, days=1)
    say(jade, tables, {"7 × 8": "54."})
    say(malo, tables, {"7 × 8": ""})
    say(noe, tables, {"7 × 8": "54", "8 × 9": "71"}, days=1)
    say(noe, tables, {"7 × 8": None, "8 × 9": None})
    assert (
        "7 × 8 → 56 Table de 7 3 children 54 for 7 × 8, 2 children "
        "7 × 6 → 42 Table de 7 1 child 48 for 7 × 6, 1 child Set a revision"
    ) in words(page(cm1, teacher), "missed")


@pytest.mark.parametrize(
    ("said", "counted"),
    [
        (["un zebre", "Zèbre", "Zèbre", "ZEBRE"], [("Zèbre", 4)]),
        (["lion", "LION"], [("le lion", 2)]),
        (["a", "à", "à"], [("à", 2), ("a", 1)]),
        (["54", "48", "54", "45"], [("54", 2), ("45", 1), ("48", 1)]),
        (["la tour"], [("la tour", 1)]),  # another family's, and not the right answer respelt
    ],
)
def test_spellings_of_one_mistake_are_counted_together(said, counted):
    cards = tuple(CardFace(name) for name in ("le tour", "le lion", "a", "à"))
    family = FamilyFace("Mots", "red", "🔤", cards, language="fr")
    assert mistakes_in(said, cards[0], family) == counted


def test_names_and_answers_stay_text_and_namesakes_are_told_apart(cm1, teacher, tables):
    first, second, odd = create_pupils(cm1, teacher, ["Léa", "Léa", "Zoé"])
    User.objects.filter(pk=odd.pk).update(display_name="<u>Zoé")
    say(first, tables, {"7 × 8": '"><u>%s', "7 × 9": "1"})
    Card.objects.filter(clue="7 × 8").update(name="<u>56", clue="<u>7 × 8")
    text = page(cm1, teacher)
    assert "<u>" not in text
    assert '"><u>%s for <u>7 × 8, 1 child' in words(text, "missed")
    for name in ("help", "grid", "revised"):
        listed = re.findall(r"Léa (lea\d*)", words(text.replace("</th>", " "), name))
        assert listed == [first.username, second.username]


def test_a_card_with_a_riddle_or_a_picture_goes_by_its_name(cm1, teacher, pupils, tables):
    say(pupils[0], tables, {"7 × 8": "54", "7 × 9": "64"})
    Card.objects.filter(clue="7 × 8").update(clue="huit semaines")
    Card.objects.filter(clue="7 × 9").update(clue="", picture="🎲")
    text = words(page(cm1, teacher))
    assert "54 for 56, 1 child" in text
    assert "64 for 63, 1 child" in text


def test_it_opens_on_the_weeks_families_and_offers_the_rest(cm1, teacher, pupils, tables):
    week = times_tables((2, 3), "Petites tables", public=True)
    twos = week.families.first()
    DeckOfTheWeek.objects.create(group=cm1, collection=week, family_keys=[twos.key])
    say(pupils[0], week, {"2 × 4": None, "3 × 4": "11"})
    text = page(cm1, teacher)
    assert "Table de 2" in text
    assert "3 × 4" not in text
    assert f'href="?collection={week.pk}">The whole collection' in text
    assert f'href="?collection={tables.pk}"' in text
    assert "11 for 3 × 4" in words(page(cm1, teacher, f"?collection={week.pk}"))
    twos.delete()
    assert "11 for 3 × 4" in words(page(cm1, teacher))


def test_cards_that_are_never_asked_have_no_row(cm1, teacher, pupils, tables):
    say(pupils[0], tables, {"7 × 4": None, "7 × 5": "1", "7 × 6": "1", "8 × 4": "1"})
    Card.objects.filter(clue="7 × 5").update(clue="")
    Card.objects.filter(clue="7 × 6").update(companion=True)
    tables.families.filter(name="Table de 8").update(archived=True)
    text = page(cm1, teacher)
    assert re.findall(r'"row"><bdi>(\d+)', text) == ["28", "49", "56", "63"]
    assert "1 card has neither a clue nor a picture" in text
    assert "No card is missed" in text


def test_the_week_begins_on_the_leaders_own_monday(cm1, teacher, pupils, tables, monkeypatch):
    friday = datetime(2027, 1, 8, 15, tzinfo=UTC)
    monkeypatch.setattr("django.utils.timezone.now", lambda: friday)
    User.objects.filter(pk=teacher.pk).update(utc_offset=11 * 60)  # where it is Saturday
    ines, jade, malo, _noe = pupils
    since_monday = timedelta(days=5, hours=2).total_seconds()
    say(ines, tables, {"7 × 4": None, "7 × 5": "1"}, seconds=since_monday)
    say(jade, tables, {"7 × 4": None}, seconds=since_monday + 1)
    say(malo, tables, {"7 × 4": None}, source="table")
    assert words(page(cm1, teacher), "revised") == (
        "Who has revised this week 1/4 In this collection, since Monday 4 January 2027. "
        "Inès 2 answers, Monday Not yet 3 Jade Malo Noé"
    )


def test_an_empty_page_says_what_to_do(cm1, teacher):
    assert "No children yet" in page(cm1, teacher)
    create_pupils(cm1, teacher, ["Inès"])
    assert f'href="/groups/{cm1.id}/week/">Choose the deck' in page(cm1, teacher)
    DeckOfTheWeek.objects.create(group=cm1, collection=times_tables(public=True))
    assert "No answers yet" in page(cm1, teacher)
    Card.objects.update(clue="")
    assert "A question needs a clue or a picture" in page(cm1, teacher)


def test_a_large_grid_comes_in_parts_under_one_summary(cm1, teacher, pupils, monkeypatch):
    monkeypatch.setattr("games.learning.grid.layout.CELLS_A_PAGE", 4 * 13)
    monkeypatch.setattr("games.learning.grid.layout.CHILDREN_A_TABLE", 3)
    cm1.collections.add(large := times_tables(range(2, 7)))
    say(pupils[3], large, {"6 × 9": "56"})
    for query, shown in {
        "": "2323",
        "?page=2": "4545",
        "?page=99": "66",
        "?page=x": "2323",
    }.items():
        text = page(cm1, teacher, query)
        tables = section(text, "grid").partition("<table")[2]
        assert "".join(re.findall(r"Table de (\d)", tables)) == shown
        assert re.findall(r'upright"><bdi>(\w+)', tables) == ["Inès", "Jade", "Malo", "Noé"]
        assert "56 for 6 × 9" in words(text, "missed")


def queries_of(group, leader):
    client = browser(leader)
    client.get(url := f"/groups/{group.id}/learning/")
    with CaptureQueriesContext(connection) as queries:
        client.get(url)
    return [query["sql"] for query in queries]


@pytest.mark.parametrize(("children", "families"), [(2, 2), (12, 20)])
def test_it_takes_as_many_queries_for_any_class_and_reads_answers_by_index(
    cm1, teacher, children, families
):
    cm1.collections.add(deck := times_tables(range(2, 2 + families)))
    DeckOfTheWeek.objects.create(group=cm1, collection=deck)
    SetRevision.objects.create(group=cm1, collection=deck, card_keys=[card(deck, "2 × 4").key])
    for pupil in create_pupils(cm1, teacher, ["Léa"] * children):
        say(pupil, deck, {"2 × 4": "6", "3 × 4": "7"})
    queries = queries_of(cm1, teacher)
    assert len(queries) == 24
    if not on_postgresql():  # which rightly reads a small table whole
        with connection.cursor() as cursor:
            plans = [
                row[3] for sql in queries for row in cursor.execute(f"EXPLAIN QUERY PLAN {sql}")
            ]
        logs = (plan for plan in plans if re.search("learning_(answer|progress)", plan))
        assert {
            re.sub(r"INDEX \w+", "INDEX", plan).partition(" learning_")[2] for plan in logs
        } == {
            "answer USING COVERING INDEX (person_id=? AND source=? AND answered_at>?)",
            "progress USING COVERING INDEX (person_id=? AND card_key=?)",
            "progress USING INDEX (person_id=? AND card_key=? AND state=?)",
        }
