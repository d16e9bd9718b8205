"""Whatever its people do, an unhurried match tells each what they missed, and reaches its end."""

import re
from contextlib import suppress
from random import Random
from unittest.mock import patch

import pytest

from games.tables.actions import attendance, interludes, seating, sharing
from games.tables.actions.playing import play
from games.tables.game_app import Setup
from games.tables.models import Table
from games.tables.pages.catching_up import first_unseen
from games.tables.pages.replays import steps_of
from games.tables.pages.screen import Screen
from games.tables.refusals import Refusal
from games.tables.storage.histories import history_of
from games.tables.turns import ended_unseen, waiting_for
from tests.tables.helpers import later, now, run_out, terms


def check_secrets(screen):
    """Its story shows no card that its seat has not seen."""
    known, told = str(history_of(screen.table).seen_by(screen.seat)), "".join(screen.story.lines)
    shown = set(re.findall(r'data-card="(\w+)"', told))
    for letter, family in zip("ABCD", screen.info.setup.families, strict=False):
        if f"'family': '{letter}'" not in known:
            names = enumerate((card.name.lower() for card in family.cards), 1)
            shown |= {f"{letter}{n}" for n, name in names if f">{name}<" in told.lower()}
    assert all(f"'{card}'" in known for card in shown)


class Walk:
    def __init__(self, game, people, shared, chance):
        self.chance, self.known = chance, set()
        setup = terms().setup if game == "socartes" else Setup({"final_card": "down"}, {})
        asked = seating.Terms(setup, 3, ["easy"], unhurried=True, match_length=2)
        self.first = seating.set_table(people[0], game, asked)
        if shared:
            sharing.seat_beside(self.first.id, people[0], people[1])
        self.owners = [people[0], *people[1 + shared :]]
        for person in self.owners:
            seating.join(self.first.id, person)
            seating.say_ready(self.first.id, person, terms=0)

    def read(self, table, person):
        """Taps Continue to the end, and notes each version that the device was told of."""
        while story := (screen := Screen(now(table), person, "")).story:
            check_secrets(screen)
            self.known |= {(person, table.id, v) for v in range(story.start, story.end + 1)}
            interludes.catch_up(table.id, person, story.end)
        return screen

    def visit(self, person, moving=True):
        table = self.first.latest()
        while (earlier := first_unseen(now(table), person)) != table:
            self.read(earlier, person)
        sharing.cover_again(now(table), person)
        screen = self.read(table, person)
        if len(screen.held) > 1:
            with suppress(Refusal):
                sharing.show_cards(table.id, person, now(table).to_move)
                screen = self.read(table, person)
        if screen.legal and moving:
            self.check_told(person)
            play(table.id, person, screen.table.version, self.choose(screen))

    def choose(self, screen):
        hands = getattr(history_of(screen.table).game, "hands", None)
        moves = [move.to_json() for move in screen.legal]
        asks = [move for move in moves if move["type"] == "ask"]
        lucky = [ask for ask in asks if ask["card"] in map(str, hands[ask["target"]])]
        return self.chance.choice(lucky if lucky and self.chance.random() < 0.7 else moves)

    def check_told(self, person):
        for table in Table.objects.all():
            held = [seat.number for seat in table.seats_held_by(person)]
            for step in steps_of(table):
                if step.seat is not None and not (step.chosen and step.seat in held):
                    assert (person, table.id, step.version) in self.known

    def step(self):
        table, person = now(self.first.latest()), self.chance.choice(self.owners)
        luck = self.chance.random()
        with suppress(Refusal):
            if luck < 0.03:
                attendance.leave(table.id, person)
            elif luck < 0.2:
                attendance.take_seat_back(table.id, person)
            elif luck < 0.25:
                later(table, hours=5)
            elif luck < 0.35:
                self.visit(person, moving=False)
            elif table.deadline:
                run_out(table)
            else:
                [awaited] = [one for one in self.owners if table in waiting_for(one)]
                self.visit(awaited)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "shared"), [("socartes", False), ("soft-poker", True)])
def test_a_random_match(lea, sam, stranger, game, shared):
    chance = Random(0)
    with patch("games.tables.actions.playing.SystemRandom", return_value=chance):
        walk = Walk(game, [lea, sam, stranger], shared, chance)
        for _ in range(2000):
            if not now(walk.first.latest()).is_under_way:
                break
            walk.step()
    assert list(Table.objects.values_list("status", flat=True)) == ["finished"] * 2
    for person in walk.owners:
        walk.visit(person)
        walk.check_told(person)
        assert not Table.objects.filter(ended_unseen(person))
