"""The guided games: their scripts, what the owl says of them, and their pages."""

import json
import re

import pytest
from django.urls import reverse

from games.soft_poker.rules.scoring import Reason, add_up, reckon, total
from games.tables.game_app.lesson import BIP, LEARNER, NEXT, PIXEL
from tests.coach.helpers import LESSONS
from tests.live.people import moves_in

pytestmark = pytest.mark.django_db  # empty: not even a collection
each_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=list(LESSONS))


class Moment:
    """The game while the owl says these words."""

    def __init__(self, game, words):
        self.lesson = LESSONS[game]
        [number] = [n for n, step in enumerate(self.lesson.steps) if words in str(step.says)]
        self.step, history = self.lesson.steps[number], self.lesson.history_at(number)
        self.game, self.events = history.game, history.seen_by(LEARNER)

    def card(self, name):
        families = zip("ABCD", self.lesson.setup().families, strict=True)
        names = {c.name: f"{f}{n}" for f, face in families for n, c in enumerate(face.cards, 1)}
        return names[f"the {name}"]

    def last(self, kind):
        return next(event for event in reversed(self.events) if event["type"] == kind)

    def asked(self):
        return tuple(self.last("asked")[key] for key in ("seat", "target", "card", "hit"))

    @property
    def pair(self):
        now = self.game.round
        mine = now.seats.index(LEARNER)
        return now.hands[mine], now.taken[mine] or now.table[now.turned - 1]

    @property
    def reasons(self):
        return [line.reason for line in reckon(*self.pair, None)]

    @property
    def points(self):
        return add_up(reckon(*self.pair, None))


def socartes(words):
    return Moment("socartes", words)


def poker(words):
    return Moment("soft-poker", words)


def pages_of(client, lesson, language="en"):
    for number, step in enumerate(lesson.steps):
        address = reverse("lesson", args=[lesson.game, number])
        page = client.get(address, headers={"accept-language": language})
        assert page.status_code == 200
        yield step, lesson.history_at(number), page.text


def test_both_games_have_a_lesson():
    assert [lesson.game for lesson in LESSONS.values()] == ["socartes", "soft-poker"]


@each_lesson
def test_a_lesson_is_a_whole_game_by_the_rules_which_the_learner_wins(lesson):
    assert lesson.history_at(len(lesson.steps)).game.result.places == (1, 2, 3)


@each_lesson
def test_what_the_learner_taps_is_the_move_that_is_played(client, lesson):
    for step, history, page in pages_of(client, lesson):
        if step.tap == NEXT:
            assert page.count('id="next"') == 1
            assert not moves_in(page)
            continue
        assert history.game.to_move == LEARNER
        tapped = (step.chosen or step.tap)[1:]
        button = re.search(rf'<button id="{tapped}"[^>]*>', page)[0]
        # A card's button is marked from the page's offers, and any other carries its move.
        offered = [move for move in moves_in(page) if f"card-{move.get('card')}" == tapped]
        move = dict((offered or moves_in(button))[0])
        move.pop("target", None)
        if step.chosen:
            move["target"] = int(re.search(r"\d", step.tap)[0])
            assert move in offered
        assert [entry.to_json() for entry in step.plays[:1]] in ([], [move])


def test_the_card_or_the_player_that_the_owl_names_is_the_one_to_tap():
    for step in LESSONS["socartes"].steps:
        if named := re.search(r"tap the (\w+)", str(step.says)):
            assert step.tap == f"#card-{socartes(str(step.says)).card(named[1])}"
        if step.chosen and (named := re.search("Bip|Pixel", str(step.says))):
            assert step.plays[0].target == {"Bip": BIP, "Pixel": PIXEL}[named[0]]


def test_a_hit_lets_the_learner_go_on_and_a_miss_ends_the_turn():
    hit, miss = socartes("Bip had it"), socartes("Go fish")
    assert hit.asked() == (LEARNER, BIP, hit.card("strawberry"), True)
    assert hit.game.to_move == LEARNER
    assert miss.asked() == (LEARNER, BIP, miss.card("cherry"), False)
    assert miss.step.about == f"#card-{miss.last('drew')['card']}"
    assert miss.game.to_move == BIP


def test_the_lion_is_taken_back_from_the_robot_that_took_it():
    lost, back = socartes("asks for your lion"), socartes("Well remembered")
    assert lost.asked() == (BIP, LEARNER, lost.card("lion"), True)
    assert back.asked() == (LEARNER, BIP, back.card("lion"), True)


def test_listening_really_tells_who_has_the_cherry():
    heard, sure = socartes("Listen"), socartes("must have the cherry")
    assert heard.asked() == (PIXEL, BIP, heard.card("apple"), False)
    fruit = {f"A{number}" for number in range(1, 7)}
    assert fruit - sure.game.hands[LEARNER] == {sure.card("cherry")}
    assert sure.step.plays[0].target == PIXEL


def test_a_family_laid_and_a_lucky_draw_both_keep_the_turn():
    laid, guess, lucky = socartes("lay the family"), socartes("Nobody has"), socartes("lucky draw")
    zebra = lucky.card("zebra")
    assert laid.game.laid == ((LEARNER, "A"),)
    assert all(event.get("card") != zebra for event in guess.events)
    assert lucky.events[-1] == {"type": "drew", "seat": LEARNER, "card": zebra, "lucky": True}
    assert laid.game.to_move == lucky.game.to_move == LEARNER


def test_the_most_families_win_and_a_tie_goes_to_whoever_laid_first():
    end = socartes("most families").game
    assert end.result.scores == (2, 1, 1)
    assert [seat for seat, _ in end.laid] == [LEARNER, LEARNER, BIP, PIXEL]


def test_the_owls_sums_are_those_of_the_rules():
    apart, alike, lower = poker("18 is a lot"), poker("only your 5"), poker("takes off 2")
    assert (apart.reasons, apart.points) == ([Reason.BOTH_CARDS, Reason.TABLE_SUIT], 18)
    assert (alike.pair, alike.points) == (("5H", "TH"), 5)
    assert (lower.pair, lower.reasons) == (("6S", "3S"), [Reason.HAND_ALONE, Reason.LOWER_CARD])
    assert lower.last("round")["number"] == 2
    assert poker("only 4 points").points == 4
    final = poker("−3 if it is a heart")
    assert [total(*final.pair, card) - final.points for card in ("2H", "2S")] == [-3, 2]


def test_pixel_is_forced_to_take_the_last_card():
    took = poker("waited too long").last("took")
    assert (took["seat"], took["forced"]) == (PIXEL, True)


def test_the_showdowns_end_as_the_owl_says():
    first, last = poker("A heart: −3").last("showdown"), poker("Bip is out").last("showdown")
    assert (first["final"][1], first["winner"]) == ("H", LEARNER)
    assert first["chips"][LEARNER] > 20
    assert poker("Pixel has the highest").game.out == (PIXEL,)
    assert (last["winner"], last["eliminated"]) == (LEARNER, BIP)


def test_no_card_of_a_robot_or_of_the_stock_is_shown_at_socartes(client):
    lesson = LESSONS["socartes"]
    for _, history, page in pages_of(client, lesson):
        held = re.findall(r'id="card-(\w+)" class="[^"]* held', page)
        assert set(held) == history.game.hands[LEARNER]
        heard = {event.get("card") for event in history.seen_by(LEARNER)}
        for letter, family in zip("CD", lesson.setup().families[2:], strict=True):
            for number, card in enumerate(family.cards, 1):
                shown = re.search(rf"(?i)\b{card.name}\b", page)
                assert f"{letter}{number}" in heard or not shown


def test_no_card_is_shown_before_it_is_turned_at_soft_poker(client):
    for step, history, page in pages_of(client, LESSONS["soft-poker"]):
        known = set(re.findall(r'"(\w[SHDC])"', json.dumps(history.seen_by(LEARNER))))
        examples = {"AH", "KS"} if step.aside else set()
        assert set(re.findall(r'data-card="(\w+)"', page)) <= known | examples


@each_lesson
def test_the_owl_is_brief_in_french_on_pages_with_no_inline_code(client, lesson):
    for _, _, page in pages_of(client, lesson, "fr"):
        assert 10 < len(re.search(r'id="owl-says">(.*?)<', page)[1]) <= 90
        assert "Partie guidée" in page
        assert not re.search(r'<style|<script(?![^>]* src=)| style=| on\w+=|="(https?:)?//', page)


@pytest.mark.parametrize(
    "address",
    ["chess/", "socartes/-1/", "socartes/one/", f"socartes/{'9' * 30}/"]
    + [f"{game}/{len(lesson.steps)}/" for game, lesson in LESSONS.items()],
)
def test_a_step_that_does_not_exist_is_not_found(client, address):
    assert client.get(f"/learn/{address}").status_code == 404


@each_lesson
def test_a_visitor_is_not_made_a_guest_by_a_lesson(client, lesson):
    assert client.get(f"/learn/{lesson.game}/").status_code == 200
    assert "sessionid" not in client.cookies


@each_lesson
def test_a_newcomer_finds_the_lesson_at_home_in_the_rules_and_before_a_quick_game(client, lesson):
    for address in ("/", f"/rules/{lesson.game}/", f"/play/{lesson.game}/"):
        assert f'href="/learn/{lesson.game}/"' in client.get(address).text


def test_the_last_button_deals_at_once_for_someone_who_has_a_name(client, lea):
    last = f"/learn/socartes/{len(LESSONS['socartes'].steps) - 1}/"
    assert 'id="next" class="button primary big" href="/play/socartes/"' in client.get(last).text
    client.force_login(lea)
    assert '<form method="post" action="/play/socartes/">' in client.get(last).text
