"""A table of SoCartes, as one viewer sees it."""

from collections.abc import Sequence
from functools import cached_property
from html import unescape
from itertools import pairwise

from django.utils.html import format_html_join, strip_tags
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.decks.faces import FamilyFace
from games.learning.table.locks import Lock, Locks
from games.rules.entries import Card, Json, Seat
from games.rules.errors import RuleError
from games.rules.game import Game, Result
from games.socartes.rules import Companion, Joker, Options, Pass, SoCartes, View
from games.socartes.rules.cards import family_of
from games.socartes.table.cues import Cues
from games.socartes.table.faces import Faces, is_wordy
from games.socartes.table.hand import Hand, offers_part
from games.socartes.table.names import within_sentence
from games.socartes.table.speech import size_in_words
from games.socartes.table.table_voice import TableVoice
from games.socartes.table.talk import Talk, Wording
from games.tables.game_app import Scene, TableInfo, Told, Turn
from games.tables.pages.parts import Part
from games.tables.pages.rendering import active_renderer
from games.tables.players import Player


class SoCartesScene(Scene):
    layout = "socartes/table.html"

    def __init__(self, info: TableInfo, seat: Seat | None) -> None:
        super().__init__(info, seat)
        self.renderer = active_renderer()  # a scene keeps the language that it was made in
        self.faces = Faces(info.setup.families)
        self.voice = TableVoice(info, self.faces, seat)
        self.view = View(seat, len(info.names), Options.read(info.setup.options))
        self.hand = Hand(self.view, self.faces, self.voice.by_clue, bool(info.setup.quiz))
        self.talk = Talk(info, Wording(info, self.voice, self.renderer))
        cards = [face for letter in self.faces.families for face in self.faces.of_family(letter)]
        self._wordy = is_wordy(cards, self.voice.by_clue, columns=6)
        self._talk = {"size": size_in_words(self.view.options.family_size), "wordy": self._wordy}
        self.uncovered: SoCartes | None = None
        self._look_at_laid()

    @property
    def locks(self) -> Locks | None:
        return self.quiz if isinstance(self.quiz, Locks) else None

    def see(self, events: Sequence[Json]) -> None:
        for event in events:
            self.view.see(event)
            if event["type"] == "laid":
                self._look_at_laid()
        self.talk.hear(events)

    def _look_at_laid(self) -> None:
        self._piles = [self._laid_by(seat) for seat in range(len(self.info.names))]
        self.__dict__.pop("_sheets", None)

    def uncover(self, position: Game) -> None:
        assert isinstance(position, SoCartes)
        self.uncovered = position

    def parts(self, turn: Turn) -> list[Part]:
        locked = self.locks.locked_cards(turn.to_move) if self.locks else {}
        parts = [
            *[self._seat(player, turn) for player in turn.around(self.seat)],
            Part("talk", "socartes/_talk.jinja", self._talk, lines=tuple(self.talk.lines)),
            Part("stock", "socartes/_stock.html", {"size": self.view.stock_size}, recurs=True),
            Part("prompt", "socartes/_prompt.jinja", self._prompt(turn, locked), recurs=True),
            *self._sheets,
        ]
        if self.uncovered:
            return [*parts, self._all_cards(self.uncovered)]
        if self.seat is None:
            return [*parts, self._laid_part("hand")]
        offered = list(filter(self.locks.allows, turn.legal)) if self.locks else turn.legal
        return [*parts, *self.hand.parts(locked), offers_part(offered, self.talk.heard)]

    def ending(self, result: Result) -> list[Part]:
        context = {
            "tie_breaks": self._tie_breaks(result),
            "little": self.info.setup.choices.get("little"),
            "stalled": len(self.view.laid) < len(self.faces.families),
        }
        verdict = Part("verdict", "socartes/_verdict.html", context)
        return [verdict, self._laid_part("ending"), *self._sheets]

    def score(self, seat: Seat, result: Result) -> str:
        count = result.scores[seat]
        return ngettext("%(count)s family", "%(count)s families", count) % {"count": count}

    def landmark(self, events: Sequence[Json]) -> str:
        laid = (event["family"] for event in events if event["type"] == "laid")
        return ", ".join(self.faces.families[letter].name for letter in laid)

    def cues(self, events: Sequence[Json]) -> str:
        cues = Cues(self.view, self.faces, self.info.names).of(events)
        return self.renderer.each("socartes/_cue.jinja", "cue", cues)

    def narration(self, events: Sequence[Json]) -> list[Told]:
        lines = self.talk.latest(events)
        told = [Told(line.number, line.words.story, line.words.in_brief) for line in lines]
        dealt = events and events[0]["type"] == "dealt"
        return [Told(0, _("The cards are dealt.")), *told] if dealt else told

    def recount(self, events: Sequence[Json]) -> str:
        mark = " data-by-pictures" if self.info.setup.choices.get("little") else ""
        lines = ((mark, line.words.html) for line in self.talk.latest(events))
        laid = {f"sheet-{event['family']}" for event in events if event["type"] == "laid"}
        sheets = [part.render() for part in self._sheets if part.id in laid]
        said = format_html_join("", '<div class="recounted"{}>{}</div>', lines)
        return SafeString("".join([said, *sheets]))

    def hand_in_words(self) -> list[str]:
        return self.voice.hand(self.view, self.locks.locked_cards(None) if self.locks else ())

    def table_in_words(self) -> list[str]:
        return self.voice.table(self.view)

    def explain(self, error: RuleError) -> str:
        blanks = dict(error.blanks)
        if isinstance(card := blanks.get("card"), str):
            blanks["card"] = unescape(strip_tags(self.voice.card(card)))
        if isinstance(family := blanks.get("family"), str) and family in self.faces.families:
            blanks["family"] = self.faces.families[family].name
        return super().explain(RuleError(error.template, **blanks))

    def _laid_by(self, seat: Seat) -> tuple[tuple[str, FamilyFace], ...]:
        laid = (letter for layer, letter in self.view.laid if layer == seat)
        return tuple((letter, self.faces.families[letter]) for letter in laid)

    def _seat(self, player: Player, turn: Turn) -> Part:
        context = {
            "cards": self.view.hand_sizes[player.number],
            "laid": self._piles[player.number],
        }
        return turn.seat_part(player, self.seat, "socartes/_seat.jinja", context)

    def _prompt(self, turn: Turn, locked: dict[Card, Lock]) -> dict[str, object]:
        last: Json = self.talk.lines[-1].events[0] if self.talk.lines else {"type": "dealt"}
        context = turn.prompt(self.seat)
        kinds = set(map(type, turn.legal))
        context["special"] = Joker in kinds or Companion in kinds
        context["passing"] = Pass in kinds
        if self.locks and not turn.players[self.locks.seat].replaced:
            context["answering_seat"] = self.seat
            context["can_answer"] = Lock.LOCKED in locked.values()
            context["stuck"] = bool(turn.legal) and self.locks.is_stuck(turn.to_move)
        if last["type"] == "companion" and last["hit"]:
            context["asker"] = self.info.names[last["seat"]]
            context["the_family"] = self.voice.the_family(family_of(last["card"]))
        elif turn.legal:
            context["again"] = self.seat == last.get("target" if last["type"] == "gave" else "seat")
        return context

    @cached_property
    def _sheets(self) -> list[Part]:
        """Each laid family with its texts, for « Famille ! » and to read again."""
        layers = {letter: seat for seat, letter in self.view.laid}
        parts = []
        for letter, family in self.faces.families.items():
            context: dict[str, object] = {}
            if letter in layers:
                event = {"type": "laid", "seat": layers[letter], "family": letter}
                context = {
                    "family": family,
                    "cards": tuple(
                        (card, within_sentence(card.name, family)) for card in family.cards
                    ),
                    "sentence": self.voice.consequences((event,))[0],
                }
            parts.append(
                Part(f"sheet-{letter}", "socartes/_sheet.jinja", context, "sheets", recurs=True)
            )
        return parts

    def _laid_part(self, slot: str) -> Part:
        laid = [
            (
                letter,
                self.faces.families[letter],
                faces := self.faces.of_family(letter),
                is_wordy(faces),
                self.info.names[seat],
            )
            for seat, letter in self.view.laid
        ]
        return Part("laid", "socartes/_laid.html", {"laid": tuple(laid)}, slot, recurs=True)

    def _all_cards(self, position: SoCartes) -> Part:
        hands = [
            (name, avatar, [self.faces.of(card) for card in sorted(hand)])
            for (name, avatar), hand in zip(self.info.players, position.hands, strict=True)
        ]
        stock = [self.faces.of(card) for card in position.stock]
        context = {"hands": hands, "stock": stock, "wordy": self._wordy}
        return Part("all-cards", "socartes/_all_cards.html", context, "hand")

    def _tie_breaks(self, result: Result) -> list[tuple[str, str, int]]:
        """Who ranks just above whom with the same score, by laying a family first."""
        order = sorted(range(len(result.places)), key=result.places.__getitem__)
        return [
            (self.info.names[above], self.info.names[below], result.scores[above])
            for above, below in pairwise(order)
            if result.scores[above] == result.scores[below] > 0
        ]
