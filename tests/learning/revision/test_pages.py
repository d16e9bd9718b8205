import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.groups.actions import create_group
from accounts.groups.pupils import create_pupils
from accounts.models import SiteRules, User
from games.decks.models import Card
from games.decks.pictures import picture_url
from games.learning.judging import Verdict
from games.learning.models import Answer, DeckOfTheWeek, Progress, Revision, SetRevision
from games.learning.progress import record
from games.learning.revision import actions
from games.learning.revision.steps import next_question
from games.tournaments.listeners import AWAITS_CALL
from tests.accounts.groups.people import browser, registered, tablet, tap
from tests.learning.logs import answer, learn
from tests.learning.revision.revising import Page, cards_of, started, sums
from tests.site.safety.bad_values import WORST, harm_in

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


@pytest.fixture
def ines():
    return registered("Ines")


@pytest.fixture
def phone(ines):
    return browser(ines)


@pytest.fixture
def cm1():
    teacher = registered("Durand")
    group = create_group(teacher, "CM1", closed=True)
    group.teacher, group.pupils = teacher, create_pupils(group, teacher, ["Malo", "Jade"])
    return group


def log():
    return list(Answer.objects.order_by("pk").values_list("name", "given", "right", "first_try"))


def test_a_visitor_becomes_a_guest_only_by_starting():
    collection, client = sums(), browser()
    assert (
        f"/collections/{collection.pk}/revise/" in client.get(f"/collections/{collection.pk}/").text
    )
    start = Page.open(client, collection)
    assert (start.screen, User.objects.count()) == ("start", 0)
    page = start.send(asking="pick", nickname="Zoé")
    assert len(page.choices) == 4
    page.send(answer=page.name)
    guest = Answer.objects.get().person
    assert (guest.display_name, guest.is_guest) == ("Zoé", True)


def test_with_guests_turned_off_one_only_finishes():
    collection = sums(1, 3)
    page = started(browser(), collection)
    SiteRules.objects.create(guests_allowed=False)
    assert Page.open(browser(), collection).address.startswith("/account/login/?next=")
    end, _asked = page.finish()
    assert end.send(asking="pick").address.startswith("/account/register/?next=")


def test_a_whole_revision_asks_a_missed_card_again(phone):
    first = started(phone, sums())
    end, asked = first.finish(knows=lambda name: name != first.name)
    assert (len(asked), len(set(asked)), asked[4]) == (21, 20, first.name)
    wrong = [(first.name, "no idea", False, first_try) for first_try in (True, False)]
    assert [row for row in log() if not row[2]] == wrong
    assert Progress.objects.filter(state="learning").count() == 19
    assert "You named 19 cards at the first try." in end.text
    assert re.findall(r"n\d{3}", re.search(r"To look at again.*?</ul>", end.text, re.S)[0]) == [
        first.name
    ]
    assert end.reload().screen == "end"
    assert end.send(asking="pick").name == first.name  # which is due, and so comes first


def test_a_right_retry_leaves_the_card_missed(phone):
    page = started(phone, sums(1, 3)).send(dont_know="1")
    assert "it will come back" in page.text
    _end, asked = page.onward().finish()
    assert Progress.objects.get(state="missed").card_key == Card.objects.get(name=asked[-1]).key


def test_the_end_shows_only_the_family_that_has_just_become_gold(ines, phone):
    cards = cards_of(collection := sums(3, 3))
    learn(ines, cards[:5])
    learn(ines, cards[5:7], days=1)
    end, _asked = started(phone, collection).finish()
    gold = re.search(r'id="gold".*?</ul>', end.text, re.S)[0]
    assert re.findall(r"Family \d", gold) == ["Family 2"]
    assert "You now know 2 more cards!" in end.text
    assert 'id="gold"' not in end.send(asking="pick").finish()[0].text


def test_a_reload_or_a_new_tab_resumes_with_the_same_choices(phone):
    first = started(phone, collection := sums())
    verdict = first.send(answer=first.name)
    assert verdict.reload().screen == "verdict"
    page = verdict.onward()
    for again in (page.reload(), first.reload(), Page.open(phone, collection)):
        assert (again.name, again.choices) == (page.name, page.choices)
    typed = page.send(asking="type")
    assert (typed.name, typed.choices, typed.share_done) == (page.name, [], 1 / 20)
    Revision.objects.update(touched_at=timezone.now() - timedelta(days=1))
    assert Page.open(phone, collection).screen == "start"


def test_a_doubled_or_late_answer_counts_once(phone):
    first = started(phone, sums())
    first.send(answer="n999")
    doubled = first.send(answer=first.name)
    assert (doubled.screen, "Not this time" in doubled.text) == ("verdict", True)
    second = doubled.onward()
    third = second.send(answer=second.name).onward()
    late = first.send(answer=third.name)
    assert (late.name, "already answered" in late.text) == (third.name, True)
    assert log() == [(first.name, "n999", False, True), (second.name, second.name, True, True)]


def test_of_two_answers_at_the_same_moment_the_first_stands(phone):
    started(phone, sums())
    one, other = (next_question(Revision.objects.get()) for _ in range(2))
    assert actions.answer(one, Verdict("x", right=False))
    assert not actions.answer(other, Verdict("y", right=True))
    revision = Revision.objects.get()
    assert (revision.done, revision.steps[0]["given"], Answer.objects.get().given) == (1, "x", "x")


def test_an_answer_from_an_earlier_revision_is_left_out(phone):
    old = started(phone, sums(1, 3))
    new = old.finish()[0].send(asking="pick")
    page = old.send(answer=new.name)
    assert (page.name, "another revision" in page.text, len(log())) == (new.name, True, 3)


@pytest.mark.parametrize(
    ("given", "message"),
    [(" ", "Give an answer first"), ("n" * 9000, "too long"), ("<b>n101</b>", "with no < or >")],
    ids=["empty", "huge", "marked up"],
)
def test_what_is_no_answer_gets_a_message_and_loses_nothing(phone, given, message):
    first = started(phone, sums(), "type")
    page = first.send(answer=given)
    assert (message in page.text, page.name, log()) == (True, first.name, [])
    assert f'value="{given[:100]}' in page.text
    assert "<b>n101" not in page.response.text
    assert "That’s right" in page.send(answer=f" {page.name.upper()}").text


def test_nothing_names_the_card_or_marks_the_right_choice(phone):
    page = started(phone, sums())
    card = Card.objects.get(name=page.name)
    assert len({page.text.lower().count(choice) for choice in page.choices}) == 1
    Card.objects.filter(pk=card.pk).update(clue="", picture="🦁", text="It roars.")
    typed = page.send(asking="type")
    assert typed.screen == "question"
    for secret in (card.name, card.key, picture_url("🦁"), "roars"):
        assert secret not in typed.text + typed.address
    assert Page(phone, phone.get(f"{typed.address}&verdict")).screen == "question"


def test_a_card_edited_or_deleted_meanwhile_is_never_judged(phone):
    page = started(phone, sums())
    Card.objects.filter(name=page.name).update(name="n999", clue="sum 999")
    edited = page.send(answer=page.name)
    assert (edited.name, "has just been changed" in edited.text) == ("n999", True)
    Card.objects.filter(name="n999").delete()
    following = edited.send(answer="n999")
    assert (following.screen, log()) == ("question", [])
    assert len(following.finish()[1]) == 19


def test_a_collection_emptied_meanwhile_ends_the_revision(phone):
    first = started(phone, collection := sums())
    page = first.send(answer="no").onward()
    collection.families.all().delete()
    assert page.send(answer=page.name).screen == "end"
    assert "Nothing to revise" in Page.open(phone, collection).text


def test_a_collection_unshared_meanwhile_shows_nothing_more(cm1):
    (collection := sums(public=False)).groups.add(cm1)
    page = started(browser(cm1.pupils[0]), collection)
    collection.groups.clear()
    assert (page.send(answer=page.name).response.status_code, log()) == (404, [])
    assert page.reload().response.status_code == 404


def test_drafts_companions_and_bare_cards_are_not_asked(phone):
    collection = sums(4, 4)
    Card.objects.filter(name__in=["n101", "n102"]).delete()
    collection.families.filter(position=2).update(archived=True)
    Card.objects.filter(name="n301").update(companion=True)
    Card.objects.filter(name__startswith="n4").update(clue="")
    page = started(phone, collection)
    assert [name[:2] for name in sorted(page.choices)] == ["n3", "n3", "n3", "n4"]
    assert sorted(page.finish()[1]) == ["n302", "n303", "n304"]
    Card.objects.update(clue="")
    assert "a clue or a picture" in Page.open(phone, collection).text


def test_the_deck_of_the_week_opens_on_a_question_of_its_families(cm1):
    collection, client, query = sums(), browser(cm1.pupils[0]), f"?week={cm1.pk}"
    keys = [collection.families.get(position=5).key]
    DeckOfTheWeek.objects.create(group=cm1, collection=collection, family_keys=keys, asking="type")
    page = Page.open(client, collection, query)
    assert (page.screen, page.choices, "rather pick" in page.text) == ("question", [], False)
    assert page.send(asking="pick", question=[]).choices == []  # with no button for it
    assert sorted(page.finish()[1]) == [f"n50{number}" for number in range(1, 7)]
    assert Page.open(client, collection, query).screen == "question"
    assert Page.open(browser(registered("Victor")), collection, query).screen == "start"


def test_a_new_deck_of_the_week_is_followed_and_an_answer_under_way_is_kept(cm1):
    old, new, client, query = sums(), sums(), browser(cm1.pupils[0]), f"?week={cm1.pk}"
    DeckOfTheWeek.objects.create(group=cm1, collection=old)
    page = Page.open(client, old, query)
    DeckOfTheWeek.objects.update(family_keys=[old.families.last().key], set_at=timezone.now())
    assert page.send(answer=page.name).screen == "verdict"
    assert Page.open(client, old, query).name.startswith("n7")
    DeckOfTheWeek.objects.update(collection=new, family_keys=[])
    assert Page.open(client, old, query).address == f"/collections/{new.pk}/revise/{query}"
    DeckOfTheWeek.objects.all().delete()
    assert "nothing set here any more" in Page.open(client, sums(), query).text


def test_a_set_revision_asks_all_its_cards_due_or_not(cm1):
    malo, chosen = cm1.pupils[0], cards_of(collection := sums())[::5]
    record(malo.pk, [answer(malo, chosen[0], at=timezone.now())])
    SetRevision.objects.create(group=cm1, collection=collection, card_keys=[c.key for c in chosen])
    _end, asked = Page.open(browser(malo), collection, f"?set={cm1.pk}").finish(lambda name: False)
    assert sorted(asked) == sorted(2 * [card.name for card in chosen])


def test_on_a_shared_tablet_an_answer_never_goes_to_the_next_child(cm1):
    (malo, jade), collection = cm1.pupils, sums()
    malos = started(client := tablet(cm1, cm1.teacher, malo), collection)
    tap(client, jade)
    assert (malos.send(answer=malos.name).screen, malos.reload().screen) == ("start", "start")
    started(client, collection)
    swapped = malos.send(HTMX, answer=malos.name).response
    assert (swapped["HX-Redirect"], log()) == (f"/collections/{collection.pk}/revise/", [])
    tap(client, malo)
    assert Page.open(client, collection).name == malos.name


def test_a_team_revises_for_nobody_and_leaves_each_ones_revision_alone(cm1):
    (malo, jade), collection = cm1.pupils, sums(1, 3)
    alone = started(client := tablet(cm1, cm1.teacher, malo), collection)
    tap(client, malo, jade)
    alone.send(answer=alone.name)
    end, asked = started(client, collection).finish()
    assert (len(asked), log(), "counts for nobody" in end.text) == (3, [], True)
    tap(client, malo)
    assert Page.open(client, collection).name == alone.name


@pytest.mark.parametrize("families", [1, 100])
def test_an_answer_by_htmx_is_one_request_of_a_few_queries(phone, families):
    page = started(phone, sums(families))
    with CaptureQueriesContext(connection) as queries:
        verdict = page.send(HTMX, answer=page.name)
    assert (verdict.screen, "<html" in verdict.text) == ("verdict", False)
    assert len([query for query in queries if "SAVEPOINT" not in query["sql"]]) <= 12


def test_too_many_answers_are_refused_and_the_question_stays(phone, settings):
    settings.LIMIT_FACTOR = 0.005
    page = started(phone, sums())
    statuses = [page.send(answer="").response.status_code for _ in range(3)]
    assert (statuses, page.reload().name) == ([200, 200, 429], page.name)


@pytest.mark.parametrize("field", ["answer", "question", "revision", "seal"])
def test_odd_values_do_no_harm(phone, field):
    collection = sums()
    page = started(phone, collection, "type")
    for odd in WORST:
        query = dict.fromkeys(["revision", "week"], odd)
        assert not harm_in(page.send(**{"answer": "no", field: odd}).response)
        assert not harm_in(phone.get(f"/collections/{collection.pk}/revise/", query))
        page = Page.open(phone, collection)
    assert bool(log()) == (field == "answer")


def test_a_tournament_can_call_someone_who_is_revising(phone):
    session = phone.session
    session[AWAITS_CALL] = True
    session.save()
    page = started(phone, sums()).text
    assert 'id="calls"' in page
    assert 'id="live"' not in page  # which would leave the call to a socket
