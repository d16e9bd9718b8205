from datetime import timedelta

import pytest
from django.utils import timezone

from games.learning.models import Progress, State
from games.learning.revision.planning import add_retry, plan

CARDS = [f"c{number}" for number in range(600)]


def seen(keys, state, due_in, days_ago=1):
    now = timezone.now()
    dates = {"due": now + timedelta(days=due_in), "answered_at": now - timedelta(days=days_ago)}
    return {key: Progress(card_key=key, state=state, **dates) for key in keys}


def planned(cards, progress):
    midnight = timezone.now() - timedelta(hours=9)
    return [step["card"] for step in plan(cards, progress, midnight)]


def test_a_first_revision_is_the_first_twenty_cards_shuffled():
    asked = planned(CARDS, {})
    assert set(asked) == set(CARDS[:20])
    assert asked != CARDS[:20]


def test_due_and_missed_cards_come_before_new_ones():
    progress = seen(CARDS[50:53], State.KNOWN, -1) | seen(CARDS[60:62], State.MISSED, 1)
    asked = planned(CARDS, progress | seen(CARDS[:10], State.KNOWN, 9))
    assert set(asked[:5]) == set(progress)
    assert set(asked[5:]) == set(CARDS[10:25])


def test_a_backlog_keeps_the_most_urgent_and_room_for_a_few_new_cards():
    urgent = seen(CARDS[90:96], State.MISSED, 1) | seen(CARDS[80:90], State.KNOWN, -9)
    asked = planned(CARDS, seen(CARDS[:80], State.KNOWN, -1) | urgent)
    assert (set(asked[:16]), set(asked[16:])) == (set(urgent), set(CARDS[96:100]))


def test_with_nothing_new_a_backlog_fills_the_revision():
    overdue = seen(CARDS[20:40], State.KNOWN, -9)
    assert set(planned(CARDS[:40], seen(CARDS[:20], State.KNOWN, -1) | overdue)) == set(overdue)


def test_yesterdays_cards_come_back_to_become_known_but_not_todays():
    yesterdays = planned(CARDS, seen(CARDS[:20], State.LEARNING, 1))
    assert set(yesterdays) == {*CARDS[:16], *CARDS[20:24]}
    assert set(planned(CARDS, seen(CARDS[:20], State.LEARNING, 2, 0))) == set(CARDS[20:40])


def test_when_all_is_known_the_longest_unseen_are_practised():
    oldest = seen(CARDS[30:50], State.KNOWN, 40, days_ago=30)
    assert set(planned(CARDS[:50], seen(CARDS[:30], State.KNOWN, 5) | oldest)) == set(oldest)


@pytest.mark.parametrize(("cards", "questions"), [(1, 2), (3, 6), (10, 20), (600, 26)])
def test_every_missed_card_comes_back_once_and_it_still_ends(cards, questions):
    steps, done = plan(CARDS[:cards], {}, timezone.now()), 0
    while done < len(steps):
        add_retry(steps, done)
        done += 1
    firsts, retries = ([s["card"] for s in steps if s["first_try"] is f] for f in (True, False))
    assert (len(steps), firsts) == (questions, retries)
