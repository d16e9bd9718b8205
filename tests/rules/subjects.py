"""What the random-game properties need to know of each game, from outside its events."""

from dataclasses import replace

from hypothesis import strategies as st

from games.rules.entries import Shuffle
from games.rules.families import FAMILY_SIZES
from games.socartes.rules import Ask, Companion, Give, Joker, Options, Pass, Steal
from games.socartes.rules.cards import FAMILIES, FAMILY_CARDS
from games.soft_poker.rules import Stake, Take, Wait
from games.soft_poker.rules.cards import PACK


def shuffled_as(entry, names):
    if isinstance(entry, Shuffle):
        return Shuffle(tuple(names.get(card, card) for card in entry.cards))
    return entry


class SoCartesSubject:
    name = "socartes"

    @staticmethod
    @st.composite
    def tables(draw):
        families = draw(st.integers(4, 10))
        companions = [f"{family}+{n}" for family in FAMILIES[:families] for n in (1, 2)]
        options = {
            "families": families,
            "family_size": (size := draw(st.sampled_from(FAMILY_SIZES))),
            "jokers": draw(st.integers(0, 6)),
            "companions": draw(st.lists(st.sampled_from(companions), unique=True)),
        }
        return draw(st.integers(2, min(6, len(Options.read(options).pack) // size))), options

    def pack(self, game):
        return game.options.pack

    def whereabouts(self, game, entries):
        """Every card, once for each place that it is in."""
        played = [entry.card for entry in entries if isinstance(entry, Joker | Companion)]
        laid = [card for _, family in game.laid for card in game.options.cards_of(family)]
        return [*(card for hand in game.hands for card in hand), *game.stock, *laid, *played]

    def shown_to(self, seat, game, entry):
        """The cards that a seat is looking at, just after an entry."""
        hand = game.hands[seat] if seat is not None else ()
        named = [entry.card] if isinstance(entry, Ask | Joker | Companion) else []
        laid = [card for _, family in game.laid for card in game.options.cards_of(family)]
        return {*hand, *named, *laid}

    def kind(self, card):
        """Two cards of a kind can swap names with no effect on play."""
        return card[:-1]

    def renamed(self, entry, names):
        if isinstance(entry, Give | Steal):
            return replace(entry, card=names.get(entry.card, entry.card))
        return shuffled_as(entry, names)

    def redealt(self, game, seat, source):
        """The same position, with the cards outside one hand dealt afresh."""
        others = [sorted(hand) for number, hand in enumerate(game.hands) if number != seat]
        cards = [*game.stock, *(card for hand in others for card in hand)]
        source.shuffle(cards)
        hands = tuple(
            hand if number == seat else frozenset(cards.pop() for _ in hand)
            for number, hand in enumerate(game.hands)
        )
        return replace(game, hands=hands, stock=tuple(cards))

    def conceivable_moves(self, game):
        cards, seats = (
            [*game.options.pack, min(FAMILY_CARDS - {*game.options.pack}, default="")],
            range(-1, 7),
        )
        aimed = [
            move for c in cards for s in seats for move in (Ask(s, c), Joker(c, s), Companion(c, s))
        ]
        return [*aimed, *map(Give, cards), Pass()]


class SoftPokerSubject:
    name = "soft-poker"

    def tables(self):
        options = st.sampled_from([{}, {"final_card": "down"}, {"final_card": "up"}])
        return st.tuples(st.integers(3, 4), options)

    def pack(self, game):
        return PACK

    def whereabouts(self, game, entries):
        shuffles = [entry.cards for entry in entries if isinstance(entry, Shuffle)]
        dealt = (6 - len(shuffles)) + 1 + (game.players + 1 - len(shuffles))
        return [*game.round.table, game.round.final, *game.round.hands, *shuffles[-1][dealt:]]

    def shown_to(self, seat, game, entry):
        now, showdown = game.round, game.to_move is None
        hands = [c for s, c in zip(now.seats, now.hands, strict=True) if s == seat or showdown]
        return {*hands, *now.table[: now.turned], *[now.final] * (showdown or game.final_up)}

    def kind(self, card):
        return "any"

    def renamed(self, entry, names):
        return shuffled_as(entry, names)

    def redealt(self, game, seat, source):
        now, shown = game.round, self.shown_to(seat, game, None)
        cards = [card for card in source.sample(PACK, len(PACK)) if card not in shown]
        table, hands, [final] = (
            tuple(card if card in shown else cards.pop() for card in group)
            for group in (now.table, now.hands, [now.final])
        )
        return replace(game, round=replace(now, table=table, hands=hands, final=final))

    def conceivable_moves(self, game):
        return [Take(), Wait(), *map(Stake, range(-1, 8)), Pass()]


SUBJECTS = [SoCartesSubject(), SoftPokerSubject()]
