"""What one legal entry does to a position."""

from typing import TYPE_CHECKING

from games.rules.entries import Card, Entry, Move, Seat, Shuffle
from games.rules.game import Event
from games.socartes.rules.cards import CARDS_OF, FAMILY_CARDS, family_of, is_joker
from games.socartes.rules.moves import Ask, Companion, Give, Joker, Pass, Steal

if TYPE_CHECKING:
    from games.socartes.rules.game import SoCartes

MAX_IDLE_MOVES = 1000


class Step:
    """A working copy of a position, which lives for one entry."""

    def __init__(self, game: "SoCartes") -> None:
        self.players = game.players
        self.options = game.options
        self.hands = list(game.hands)
        self.stock = game.stock
        self.laid = game.laid
        self.turn = game.turn
        self.idle_moves = game.idle_moves
        self.answered = game.pending
        self.pending: Joker | Companion | None = None
        self.events: list[Event] = []

    @property
    def over(self) -> bool:
        return len(self.laid) == self.options.families or self.idle_moves >= MAX_IDLE_MOVES

    @property
    def to_move(self) -> Seat | None:
        if self.over or isinstance(self.pending, Joker):
            return None
        return self.pending.target if self.pending else self.turn

    def play(self, entry: Entry) -> None:
        if isinstance(entry, Move):
            self.idle_moves += 1
        match entry:
            case Ask():
                self._ask(entry)
            case Joker():
                self._joker(entry)
            case Steal(card):
                self._receive_in_secret("stole", card)
            case Companion():
                self._companion(entry)
            case Give(card):
                self._receive_in_secret("gave", card)
            case Pass():
                self.events.append(Event({"type": "passed", "seat": self.turn}))
                self._end_turn()
            case Shuffle(cards):
                self._deal(cards)
        if not self.pending:
            self._find_mover()

    def _deal(self, cards: tuple[Card, ...]) -> None:
        size = self.options.family_size
        dealt = [cards[size * seat : size * (seat + 1)] for seat in range(self.players)]
        self.hands = [frozenset(hand) for hand in dealt]
        self.stock = cards[size * self.players :]
        for seat, hand in enumerate(dealt):
            self.events.append(
                Event({"type": "dealt", "seat": seat}, {"cards": list(hand)}, [seat])
            )
        for seat, hand in enumerate(dealt):
            self._lay_if_whole(seat, hand[0])

    def _ask(self, move: Ask) -> None:
        hit = move.card in self.hands[move.target]
        self._announce("asked", move, hit=hit)
        if hit:
            self._take(move.card, move.target)
        elif not (self.stock and self._draw(wished=move.card)):
            self._end_turn()

    def _joker(self, move: Joker) -> None:
        self.hands[self.turn] -= {move.card}
        self._announce("joker", move)
        self.pending = move

    def _companion(self, move: Companion) -> None:
        self.hands[self.turn] -= {move.card}
        hit = not self.hands[move.target].isdisjoint(CARDS_OF[family_of(move.card)])
        self._announce("companion", move, hit=hit)
        if hit:
            self.pending = move
        else:
            self._end_turn()

    def _announce(self, kind: str, move: Ask | Joker | Companion, **more: bool) -> None:
        said = {"type": kind, "seat": self.turn, "target": move.target, "card": move.card, **more}
        self.events.append(Event(said))

    def _receive_in_secret(self, kind: str, card: Card) -> None:
        assert self.answered
        holder = self.answered.target
        seat, target = (holder, self.turn) if kind == "gave" else (self.turn, holder)
        self.events.append(
            Event({"type": kind, "seat": seat, "target": target}, {"card": card}, [seat, target])
        )
        self._take(card, holder)

    def _take(self, card: Card, holder: Seat) -> None:
        self.hands[holder] -= {card}
        self.hands[self.turn] |= {card}
        self._lay_if_whole(self.turn, card)

    def _draw(self, wished: Card | None = None) -> bool:
        """Draws a card, and says whether that lets the player go on."""
        card, self.stock = self.stock[0], self.stock[1:]
        self.hands[self.turn] |= {card}
        self.idle_moves = 0
        lucky = card == wished
        drew = {"type": "drew", "seat": self.turn, "lucky": lucky}
        self.events.append(
            Event(drew | {"card": card}) if lucky else Event(drew, {"card": card}, [self.turn])
        )
        return self._lay_if_whole(self.turn, card) or lucky

    def _lay_if_whole(self, seat: Seat, card: Card) -> bool:
        family, hand = family_of(card), self.hands[seat]
        if card not in FAMILY_CARDS or not hand.issuperset(self.options.cards_of(family)):
            return False
        self.hands[seat] = hand.difference(CARDS_OF[family])
        self.laid += ((seat, family),)
        self.idle_moves = 0
        self.events.append(Event({"type": "laid", "seat": seat, "family": family}))
        return True

    def _end_turn(self) -> None:
        self.turn = (self.turn + 1) % self.players

    def _find_mover(self) -> None:
        """A player with no family card draws for one, and is skipped with nothing to play."""
        families = self.options.families
        while len(self.laid) < families and self.hands[self.turn].isdisjoint(FAMILY_CARDS):
            if self.stock:
                self._draw()
            elif self._holds_a_card_to_play():
                return
            else:
                self._end_turn()

    def _holds_a_card_to_play(self) -> bool:
        laid = {family for _, family in self.laid}
        return any(is_joker(card) or family_of(card) not in laid for card in self.hands[self.turn])
