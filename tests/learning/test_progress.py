"""The four states, as they follow from the log."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from accounts.actions import note_visit
from games.decks.faces import CardFace
from games.learning.models import Answer, Progress
from games.learning.progress import progress_from, record
from games.learning.upkeep import rebuild
from tests.learning.logs import MONDAY, all_progress, answer, learn
from tests.stats.results import account

CARD, OTHER = CardFace("56", "7 × 8", key="a"), CardFace("42", "7 × 6", key="b")
DAY = 24 * 60


@pytest.fixture
def ada(db, monkeypatch):
    monkeypatch.setattr("games.tables.throttling.sleep", lambda seconds: None)
    return account("Ada")


def right(minutes, first_try=True):
    return minutes, None, first_try


def wrong(minutes, first_try=True, said="54"):
    return minutes, said, first_try


def after(person, *answers):
    for minutes, said, first_try in answers:
        record(person.pk, [answer(person, CARD, said, first_try=first_try, minutes=minutes)])
    return Progress.objects.filter(person=person).first()


@pytest.mark.parametrize(
    ("answers", "state"),
    [
        ([wrong(0)], "missed"),
        ([wrong(0, said="")], "missed"),
        ([right(0)], "learning"),
        ([right(0), right(300), right(600)], "learning"),
        ([right(0), right(DAY)], "known"),
        ([right(0), right(DAY), wrong(2 * DAY)], "missed"),
        ([right(0), wrong(DAY), right(2 * DAY)], "learning"),
        ([wrong(0), right(60), right(DAY)], "known"),
        # A retry counts for nothing, be it right, wrong or late.
        ([wrong(0), right(1, False), right(DAY, False)], "missed"),
        ([wrong(0), right(DAY), right(2 * DAY), wrong(3 * DAY, False)], "known"),
        # Nor does a first try in another game, just after the answer was shown.
        ([wrong(0), right(9)], "missed"),
        ([wrong(0), right(10)], "learning"),
        ([wrong(0), wrong(8, False), right(15)], "missed"),
        ([right(0, False)], None),
    ],
)
def test_a_card_is_known_when_right_on_two_days_since_it_was_missed(ada, answers, state):
    assert getattr(after(ada, *answers), "state", None) == state


def test_the_latest_mistake_is_kept_until_the_card_is_known(ada):
    said = ["63", "48", "54", ""]
    progress = after(ada, *(wrong(60 * hour, said=each) for hour, each in enumerate(said)))
    assert progress.mistake == "54"
    assert after(ada, right(DAY)).mistake == "54"
    assert after(ada, right(2 * DAY)).mistake == ""


def test_a_card_is_due_ever_later_and_soon_again_once_missed(ada):
    minutes, gaps = 0, []
    for _ in range(4):
        progress = after(ada, right(minutes))
        gaps.append((progress.due - progress.answered_at).days)
        minutes += gaps[-1] * DAY
    assert gaps == sorted(set(gaps))
    progress = after(ada, wrong(minutes))
    assert timedelta(days=1) <= progress.due - progress.answered_at < timedelta(days=gaps[1])


@pytest.mark.parametrize(
    ("cookie", "hours", "state"),
    [
        ("660", (13, 21), "learning"),  # Nouméa: 9 in the morning and 5 in the afternoon
        ("660", (0, 12), "known"),  # 8 in the evening, and 8 the next morning
        ("-600", (10, 18), "learning"),  # Papeete
        ("", (13, 21), "known"),
        ("99999", (0, 12), "learning"),
        ("soon", (0, 12), "learning"),
    ],
)
def test_days_are_those_of_the_childs_own_browser(client, ada, cookie, hours, state):
    client.force_login(ada)
    client.cookies["tablee_utc_offset"] = cookie
    assert client.get("/account/").status_code == 200
    assert after(ada, *(right(60 * hour) for hour in hours)).state == state
    client.cookies["tablee_utc_offset"] = "-240"  # a journey changes no past day
    client.get("/account/")
    rebuild()
    assert Progress.objects.get().state == state


def test_a_tablet_set_to_another_time_zone_makes_no_second_day(ada):
    def right_at(hour, offset):
        note_visit(ada, offset)
        return after(ada, right(60 * (hour - MONDAY.hour))).state

    assert right_at(6, "-420") == "learning"  # 8 on Monday in Paris, and Sunday for the tablet
    assert right_at(15, "120") == "learning"
    assert right_at(24 + 15, "120") == "known"


MOMENTS = st.builds(
    lambda day, minutes: day * DAY + minutes, st.integers(0, 3), st.sampled_from([0, 4, 12, 900])
)
TRIES = st.tuples(
    st.sampled_from([CARD, OTHER]), st.sampled_from([None, None, "54", ""]), st.booleans(), MOMENTS
)


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(tries=st.lists(TRIES, min_size=1, max_size=10), source=st.randoms(use_true_random=False))
def test_order_doubles_and_a_rebuild_change_nothing(ada, tries, source):
    def progress_after(batches):
        Answer.objects.all().delete()
        Progress.objects.all().delete()
        for batch in batches:
            log = [
                answer(ada, card, said, first_try=first, minutes=minutes, question=str(number))
                for number, (card, said, first, minutes) in batch
            ]
            record(ada.pk, log)
        return all_progress()

    numbered = list(enumerate(tries))
    expected = progress_after([numbered])
    doubled = numbered + source.choices(numbered, k=3)
    source.shuffle(doubled)
    assert progress_after(doubled[n : n + 2] for n in range(0, len(doubled), 2)) == expected
    assert Answer.objects.count() == len(tries)
    Progress.objects.update(state="known", mistake="9")
    rebuild()
    assert all_progress() == expected


def test_a_second_answer_to_one_question_does_not_replace_the_first(ada):
    record(ada.pk, [answer(ada, CARD, "54", question="q")])
    record(ada.pk, [answer(ada, CARD, question="q", days=1)])
    assert (Answer.objects.get().given, Progress.objects.get().state) == ("54", "missed")


def test_an_answer_reads_only_its_own_cards_log(ada, monkeypatch, django_assert_num_queries):
    learn(ada, [OTHER], days=365)
    learn(account("Bob"), [CARD], days=10)
    read = []
    monkeypatch.setattr(
        "games.learning.progress.progress_from", lambda log: read.extend(log) or progress_from(log)
    )
    with django_assert_num_queries(6):  # two of them for the transaction
        record(ada.pk, [answer(ada, CARD)])
    assert len(read) == 1


def test_the_command_mends_what_is_wrong_missing_or_baseless(ada, monkeypatch):
    monkeypatch.setattr("games.learning.timing.BATCH", 1)
    monkeypatch.setattr("games.site.management.commands.rebuild_stats.prepare_site", lambda: None)
    learn(ada, [CARD, OTHER])
    before = all_progress()
    Progress.objects.filter(card_key=CARD.key).update(state="missed", due=MONDAY)
    Progress.objects.filter(card_key=OTHER.key).update(person=account("Bob"))
    call_command("rebuild_stats", stdout=(out := StringIO()), stderr=StringIO())
    assert all_progress() == before
    assert out.getvalue().endswith("People whose answers were read again: 2.\n")


@pytest.mark.django_db(transaction=True)
def test_answers_given_together_and_during_a_rebuild_are_all_counted(ada):
    def work(number):
        try:
            rebuild() if number % 3 == 0 else record(
                ada.pk, [answer(ada, CARD, str(number), days=number)]
            )
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(work, range(18)))
    assert (Answer.objects.count(), Progress.objects.get().mistake) == (12, "17")
