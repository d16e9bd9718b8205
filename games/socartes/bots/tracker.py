"""What a seat's events prove about where the cards are."""

from games.rules.entries import Card, Json, Seat
from games.socartes.bots.masks import BIT, EXTRA, FAMILY, Mask, bits_of, mask_of, union
from games.socartes.rules.cards import FAMILIES, Options, family_of

SMALL = 10  # a larger set of cards is almost never filled exactly, and is not worth checking


class Tracker:
    """A hand is the cards known to be in it, and a *slot* for each of the others: the set of
    cards that it may be. So a card drawn after a refusal may be the one refused, and the older
    ones may not. The true cards always fit the slots, one each.
    """

    def __init__(self, players: int, options: Options) -> None:
        self.family_size = options.family_size
        self.families = [mask_of(options.cards_of(f)) for f in options.in_play]
        self.held: list[Mask] = [0] * players
        self.slots: list[list[Mask]] = [[] for _ in range(players)]
        self.extras = options.jokers + len(options.companions)  # not played yet
        self.stock: Mask = union(self.families) | (EXTRA if self.extras else 0)
        self.stock_size = len(options.pack)
        self._wish: Mask = 0  # the card just refused, until the draw that follows
        self._giving: Mask = 0  # the family of the companion just played
        self._turn: Seat | None = None  # who goes on, unless skipped; None during the deal

    def holder(self, card: Card) -> Seat | None:
        """The seat that certainly holds a family card."""
        return next((seat for seat, held in enumerate(self.held) if held & BIT[card]), None)

    def may_hold(self, seat: Seat, card: Card) -> bool:
        return bool((self.held[seat] | union(self.slots[seat])) & BIT[card])

    def may_be_in_stock(self, card: Card) -> bool:
        return bool(self.stock & BIT[card])

    def collects(self, seat: Seat, family: Mask) -> bool:
        """Whether the seat certainly holds a card of the family."""
        return bool(self.held[seat] & family) or any(not s & ~family for s in self.slots[seat])

    def see(self, event: Json) -> None:
        seat, card = event["seat"], event.get("card") or ""
        match event["type"]:
            case "asked":
                self._asked(seat, event["target"], card, event["hit"])
            case "drew":
                self._drew(seat, card, event["lucky"])
            case "dealt":
                for dealt in event["cards"] or [""] * self.family_size:
                    self._draw(seat, dealt, self.stock)
            case "laid":
                for bit in bits_of(self.families[FAMILIES.index(event["family"])]):
                    self._show(seat, bit)
                self.held[seat] &= ~FAMILY[event["family"]]
                self._turn = None if self._turn is None else seat
            case "joker":
                self._spend_extra(seat)
            case "companion":
                self._companion(seat, event["target"], FAMILY[family_of(card)], event["hit"])
            case "stole":
                self._pass_card(event["target"], seat, card, ~0)
            case "gave":
                self._pass_card(seat, event["target"], card, self._giving)
            case "passed":
                self._begin(seat)
                self._lacks(seat, ~EXTRA)
                self._turn = seat + 1

    def _begin(self, seat: Seat) -> None:
        """A seat acts, so those who came before it had no family card."""
        turn = self._turn or 0
        while (turn := turn % len(self.held)) != seat:
            self._lacks(turn, ~EXTRA)
            turn += 1
        self._turn = seat

    def _asked(self, seat: Seat, target: Seat, card: Card, hit: bool) -> None:
        bit, family = BIT[card], FAMILY[family_of(card)]
        self._begin(seat)
        self._lacks(seat, bit)
        if not self.collects(seat, family):
            slot = self._single_out(seat, family)
            self.slots[seat].append(slot)
        if hit:
            self._show(target, bit)
            self._lacks_the_last(target, family)
            self.held[target] ^= bit
            self.held[seat] |= bit
        else:
            self._lacks(target, bit)
            self._wish = bit if self.stock_size else 0
            self._turn = seat + 1

    def _drew(self, seat: Seat, card: Card, lucky: bool) -> None:
        if not self._wish:  # nothing was asked: the seat draws because it has no family card
            self._begin(seat)
            self._lacks(seat, ~EXTRA)
        self._draw(seat, card, self.stock & ~self._wish)
        self._wish = 0
        if lucky:
            self._turn = seat

    def _draw(self, seat: Seat, card: Card, possible: Mask) -> None:
        self.stock_size -= 1
        if card in BIT:
            self._place(seat, BIT[card])
        else:
            self.slots[seat].append(EXTRA if card else possible)
        if not self.stock_size:
            self.stock = 0

    def _spend_extra(self, seat: Seat) -> None:
        self._begin(seat)
        self._single_out(seat, EXTRA)
        self.extras -= 1
        if not self.extras:
            self._nowhere_else(EXTRA)

    def _companion(self, seat: Seat, target: Seat, family: Mask, hit: bool) -> None:
        self._spend_extra(seat)
        self._giving = family
        if not hit:
            self._lacks(target, family)
            self._turn = seat + 1

    def _pass_card(self, giver: Seat, taker: Seat, card: Card, among: Mask) -> None:
        if card in BIT:
            self._show(giver, BIT[card])
            self.held[giver] ^= BIT[card]
            self.held[taker] |= BIT[card]
            return
        among = EXTRA if card else among
        self.deduce()
        known = self.held[giver] & among  # any of them may be the one that went
        self.held[giver] ^= known
        self.slots[giver] += [known] * known.bit_count()
        slot = self._single_out(giver, among, known)
        self.slots[taker].append(slot)

    def _single_out(self, seat: Seat, among: Mask, gone: Mask = 0) -> Mask:
        """Takes out the slot of a card known to be `among` some, and says what it may be.

        It may have been in any slot that allows it. One of those goes, the narrowest unless
        one is named, and each of the others may now be what that one was.
        """
        slots = self.slots[seat]
        fitting = [slot for slot in slots if slot & among]
        gone = gone or min(fitting, key=int.bit_count)
        slots.remove(gone)
        self.slots[seat] = [slot | gone if slot & among else slot for slot in slots]
        return union(fitting) & among

    def _show(self, seat: Seat, bit: Mask) -> None:
        """The card turns out to be in this hand."""
        if not self.held[seat] & bit:
            self._single_out(seat, bit)
            self._place(seat, bit)

    def _place(self, seat: Seat, bit: Mask) -> None:
        self.held[seat] |= bit
        self._nowhere_else(bit)

    def _nowhere_else(self, cards: Mask) -> None:
        rest = ~cards
        self.slots = [[slot & rest for slot in slots] for slots in self.slots]
        self.stock &= rest

    def _lacks(self, seat: Seat, cards: Mask) -> None:
        self.slots[seat] = [slot & ~cards for slot in self.slots[seat]]

    def _lacks_the_last(self, seat: Seat, family: Mask) -> None:
        """A whole family would have been laid."""
        if (known := (self.held[seat] & family).bit_count()) >= self.family_size - 2:
            slots, others = self.slots[seat], ~family
            if known + sum(not slot & others for slot in slots) == self.family_size - 1:
                self.slots[seat] = [slot & others or slot for slot in slots]

    def deduce(self) -> None:
        """Draws the conclusions that come from counting. Call it between two entries of the log."""
        for seat, held in enumerate(self.held):
            if held.bit_count() >= self.family_size - 2:
                for family in self.families:
                    if held & family:
                        self._lacks_the_last(seat, family)
        while self._place_the_cornered() or self._close_full_sets():
            pass

    def _place_the_cornered(self) -> bool:
        """A card that only one hand allows is there."""
        hands = [union(slots) for slots in self.slots]
        once, twice = self.stock, EXTRA
        for hand in hands:
            twice |= once & hand
            once |= hand
        cornered = [(s, hand & ~twice) for s, hand in enumerate(hands) if hand & ~twice]
        for seat, cards in cornered:
            for bit in bits_of(cards):
                self._show(seat, bit)
        only_in_stock = self.stock & ~twice
        if only_in_stock != self.stock and only_in_stock.bit_count() == self.stock_size:
            self.stock = only_in_stock
            return True
        return bool(cornered)

    def _close_full_sets(self) -> bool:
        """When as many slots as cards lie within a set, no other slot is one of its cards."""
        every = [slot for slots in self.slots for slot in slots]
        small = [slot for slot in every if slot.bit_count() <= SMALL]
        if 0 < self.stock.bit_count() <= SMALL:
            small += [self.stock] * self.stock_size
        sets = set(small)
        for cards in sorted({one | other for one in sets for other in sets if one & other}):
            others = ~cards
            size = cards.bit_count() + (cards & EXTRA) * (self.extras - 1)
            if size == sum([not slot & others for slot in small]) and any(
                slot & cards and slot & others for slot in (*every, self.stock)
            ):
                self.slots = [[slot & others or slot for slot in slots] for slots in self.slots]
                self.stock = self.stock & others or self.stock
                return True
        return False
