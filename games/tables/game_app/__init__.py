"""What a game brings to a table besides its rules and bots. docs/adding-a-game.md is the guide."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from django import forms
from django.conf import settings
from django.utils.html import format_html_join
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User, Viewer
from games.decks.faces import CardFace, FamilyFace, copied_families
from games.decks.models import Collection
from games.registry import GAMES
from games.rules.entries import Card, Json, Move, Seat
from games.rules.errors import RuleError
from games.rules.game import Game, Result
from games.tables.game_app.figures import Figure, Moment
from games.tables.game_app.group_deck import GroupDeck
from games.tables.game_app.quiz import Quiz
from games.tables.models import Table
from games.tables.pages.parts import Part
from games.tables.players import Player, players_at

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise

    from games.tables.game_app.coach import Coach
    from games.tables.game_app.lesson import Lesson


@dataclass(frozen=True, slots=True)
class Setup:
    """A game's share of a table's terms.

    A table's families hold only the cards that it plays with. Until then, as in a tournament,
    they are whole.
    """

    options: Json
    choices: Json
    families: Sequence[FamilyFace] = ()

    @classmethod
    def of(cls, table: Table) -> "Setup":
        return cls.stored(table.options, table.choices, table.deck_id)

    @classmethod
    def stored(cls, options: Json, choices: Json, deck_id: str | None) -> "Setup":
        return cls(options, choices, copied_families(deck_id) if deck_id else ())

    @property
    def quiz(self) -> str:
        """How players name a card before they may ask for it, if they must: "pick" or "type"."""
        return str(self.choices.get("quiz", ""))

    def later(self, draws: int) -> "Setup":
        """That of a later match or round, to which large families lend other cards."""
        if not (draws and self.families):
            return self
        return replace(self, choices=self.choices | {"draw": self.choices.get("draw", 0) + draws})


@dataclass(frozen=True, slots=True)
class TableInfo:
    """What everyone knows of a table before any card is dealt."""

    setup: Setup
    names: tuple[str, ...]
    avatars: tuple[str, ...]
    whole_history: bool = False

    @property
    def players(self) -> list[tuple[str, str]]:
        return list(zip(self.names, self.avatars, strict=True))

    @classmethod
    def of(cls, table: Table) -> "TableInfo":
        players = players_at(table)
        return cls(
            Setup.of(table),
            tuple(player.name for player in players),
            tuple(player.avatar for player in players),
            table.whole_history,
        )


@dataclass(frozen=True, slots=True)
class Turn:
    """The present moment, for one viewer."""

    players: tuple[Player, ...]
    to_move: Seat | None  # None only in a replay
    legal: Sequence[Move]  # empty unless the viewer may move now
    clock: tuple[int, int] | None  # its length in seconds, and when it ends in epoch milliseconds

    def around(self, viewer: Seat | None) -> tuple[Player, ...]:
        """The others in the order that they play after the viewer, then the viewer."""
        first = 0 if viewer is None else viewer + 1
        return (*self.players[first:], *self.players[:first])

    def seat_part(
        self,
        player: Player,
        viewer: Seat | None,
        template: str = "tables/_seat.jinja",
        holdings: Mapping[str, object] = {},
    ) -> Part:
        """A game's own template extends that one. Its HTML is kept: `holdings` must be hashable."""
        moving, mine = player.number == self.to_move, player.number == viewer
        clock = self.clock if moving else None
        context = {"player": player, "mine": mine, "moving": moving, "clock": clock, **holdings}
        slot = "me" if mine else "opponents"
        return Part(f"seat-{player.number}", template, context, slot, recurs=not clock)

    def prompt(self, viewer: Seat | None) -> dict[str, object]:
        """What any game's prompt needs to say whose turn it is."""
        mover = None if self.to_move is None else self.players[self.to_move]
        return {
            "mover": mover and mover.name,
            "my_turn": bool(self.legal),
            "my_seat": self.to_move == viewer,
            "replaced": mover and mover.replaced,
            "watching": viewer is None,
        }


@dataclass(frozen=True, slots=True)
class Length:
    """One way to play, and how long a game of it takes a class."""

    name: str  # empty if the game has one length only
    answers: Mapping[str, object]  # to the game's form
    seconds: float
    cards: str = ""  # what it is played with, in a few words
    too_brief: bool = False  # for so many players, who would hardly play


class Told(NamedTuple):
    """A move, to be heard."""

    number: int  # which only grows, so that nothing is said twice
    words: str
    in_brief: str = ""  # for a voice that has fallen behind


class Scene(ABC):
    """The game as one viewer sees it. It is fed that viewer's events, and nothing secret."""

    layout: ClassVar[str]
    quiz: Quiz | None = None  # the seat's, if any. Only a live page sets it, and keeps it fed

    def __init__(self, info: TableInfo, seat: Seat | None) -> None:
        self.info, self.seat = info, seat

    @abstractmethod
    def see(self, events: Sequence[Json]) -> None:
        """Takes in the next events. Those of one move are never split between calls."""

    @abstractmethod
    def parts(self, turn: Turn) -> list[Part]:
        """The table during play. A replay puts its own words in the part named `prompt`."""

    def interlude(self) -> list[Part]:
        """What fills the `scene` slot after events that are given `interlude_seconds`."""
        return []

    def uncover(self, position: Game) -> None:  # noqa: B027 (a scene need not)
        """Shows every card of the position that the events led to. Only a replay may ask."""

    def landmark(self, events: Sequence[Json]) -> str:
        """A few words for a step of a replay, if it is worth jumping to."""
        return ""

    def ending(self, result: Result) -> list[Part]:
        """What the last screen shows in its `ending` slot, under the ranking."""
        return []

    def score(self, seat: Seat, result: Result) -> str:
        """A seat's score, in words."""
        return str(result.scores[seat])

    def cues(self, events: Sequence[Json]) -> str:
        """HTML that tells static/js/tables/motion.js how to act out what has just happened."""
        return ""

    def narration(self, events: Sequence[Json]) -> list[Told]:
        """The events last seen, for a screen reader or the voice."""
        return []

    def recount(self, events: Sequence[Json]) -> str:
        """HTML of the one move or deal last seen, for whoever missed it at an unhurried table."""
        sentences = ((told.words,) for told in self.narration(events))
        return format_html_join("", '<p class="recounted">{}</p>', sentences)

    def hand_in_words(self) -> list[str]:
        """Sentences for a player who asks to hear their cards."""
        return []

    def table_in_words(self) -> list[str]:
        """Sentences for anyone who asks to hear what lies on the table."""
        return []

    def explain(self, error: RuleError) -> str:
        """A refusal of the rules, with names in place of ids."""
        blanks = dict(error.blanks)
        if isinstance(seat := blanks.get("seat"), int):
            blanks["seat"] = self.info.names[seat]
        return _(error.template) % blanks


class SetupForm(forms.Form):
    """A game's own questions. `choices` are the answers of the table being changed, if any."""

    template_name = "tables/_options.html"

    def __init__(self, data: Any, viewer: Viewer, choices: Mapping[str, Any]) -> None:
        super().__init__(data, initial=dict(choices), label_suffix="")

    def setup(self, players: int) -> Setup:
        """Call it on a valid form. Raises `ValidationError` if that cannot be dealt.

        By default, each field is the rules' option of the same name.
        """
        return Setup(self.cleaned_data, self.cleaned_data)

    def answer(self, name: str) -> Any:
        """The answer so far, or the first offered in place of one that is invalid."""
        self.is_valid()
        first = self.get_initial_for_field(self.fields[name], name)
        return getattr(self, "cleaned_data", {}).get(name, first)

    def is_untouched(self) -> bool:
        """Whether it came back as it was shown, less any choice that this viewer lacks."""
        for field in self:
            shown, given = field.initial, field.data
            if isinstance(field.field, forms.MultipleChoiceField):
                shown = sorted(str(one) for one in shown or () if field.field.valid_value(one))
                given = sorted(given or ())
            if str(shown) != str(given):
                return False
        return True


class GameApp(ABC):
    name: ClassVar[str]  # the rules' name
    title: "ClassVar[_StrOrPromise]"
    scene: ClassVar[type[Scene]]
    stylesheet: ClassVar[str] = ""  # under static/
    form: ClassVar[type[SetupForm]] = SetupForm
    coach: "ClassVar[type[Coach] | None]" = None  # for practice tables and turning points
    lesson: "ClassVar[Lesson | None]" = None
    quick_bots: ClassVar[int]  # the opponents in a quick game
    match_length: ClassVar[int] = 1  # what the browser offers first
    small_tables: ClassVar[tuple[int, ...]] = ()  # sizes to plan with when time is short
    has_collections: ClassVar[bool] = False
    for_little_ones: ClassVar[bool] = False  # whether it has `little_setup`
    offers_history: ClassVar[bool] = False  # whether there is anything to remember
    has_notebook: ClassVar[bool] = False  # whether its coach keeps one
    has_stakes: ClassVar[bool] = False  # if so, a new closed group is not offered it
    beta: ClassVar[float] = 4.0  # for ratings, how much luck there is: see benchmarks/ratings.py
    counted: ClassVar[tuple[str, ...]] = ()  # the keys of `count`
    score_name: "ClassVar[_StrOrPromise]" = gettext_lazy("Score")  # as a column's title
    ranks_by_score: ClassVar[bool] = False  # whether a tournament may, in place of points
    # How a game is ranked before its end.
    stopped_ranking: "ClassVar[_StrOrPromise]" = gettext_lazy("Places go by score.")

    @property
    def folder(self) -> str:
        """That of its templates, which is named like its package."""
        return self.name.replace("-", "_")

    def quick_setup(self, viewer: Viewer) -> Setup:
        """A good first game against `quick_bots` bots. May raise `ValidationError`."""
        return self._usual_setup({})

    def little_setup(self, viewer: Viewer) -> Setup:
        """A game against one bot, for a child who cannot read. May raise `ValidationError`."""
        return self.quick_setup(viewer)

    def api_setup(self, host: User, options: Json, family_ids: Sequence[int]) -> Setup:
        """The table that a program asks for. Raises `RuleError` or `ValidationError`."""
        if family_ids:
            raise forms.ValidationError(_("This game is played with no families."))
        return self._usual_setup(options)

    def _usual_setup(self, asked: Json) -> Setup:
        usual = GAMES[self.name].rules.usual_options
        options = {name: asked.get(name, value) for name, value in usual.items()}
        return Setup(options, choices=options)

    def refreshed(self, setup: Setup, owners: Sequence[User], players: int) -> Setup:
        """`setup` with today's whole families, of those that any of `owners` may play with.

        Raises `ValidationError` if no game is left in them.
        """
        return setup

    def redrawn(
        self, setup: Setup, owners: Sequence[User], players: int, played: Sequence[Json]
    ) -> Setup:
        """`setup` with fresh families, unless they were picked by hand. Raises `ValidationError`.

        Those left out by the choices that were `played`, the latest first, come before the others.
        """
        return setup

    def with_drawn_cards(self, setup: Setup) -> Setup:
        """`setup` as a table plays it. The same setup always gives the same cards."""
        return setup

    def first_choices(self, viewer: Viewer, query: Mapping[str, Any]) -> Json:
        """Where its form starts, given the query string of the link that led there."""
        return {}

    def group_deck(self, viewer: Viewer, group_ids: Sequence[str]) -> GroupDeck | None:
        """The cards that one of these groups is working on: the latest set that make a game."""
        return None

    def setup_on_cards(
        self, viewer: Viewer, collection: Collection, keys: Sequence[str], quiz: str
    ) -> Setup:
        """A short game that holds those cards, the first ones first. Raises `ValidationError`."""
        raise forms.ValidationError(_("This game is played with no families."))

    def summary(self, setup: Setup) -> list[str]:
        """The options that players agree to, a few words each, the main one first."""
        return []

    @abstractmethod
    def lengths(self, players: int) -> list[Length]:
        """Shortest first."""

    def lengths_with(self, form: SetupForm, players: int) -> list[Length]:
        """Those that go with the form's other answers. There is always one."""
        return self.lengths(players)

    def length_of(self, form: SetupForm, players: int) -> Length | None:
        """That of the form's answers, if it is known."""
        for length in self.lengths(players):
            if all(form.answer(name) == value for name, value in length.answers.items()):
                return length
        return None

    def quiz(self, table: Table, seat: Seat) -> Quiz | None:
        """A new one, if people must answer before some moves at this table. It makes no query."""
        return None

    def reading_seconds(self, events: Sequence[Json]) -> float:
        """The pause that these public events deserve, which bots and clocks wait out."""
        return 0

    def interlude_seconds(self, events: Sequence[Json]) -> float:
        """How long every page stays on these public events, unless all ask to go on."""
        return 0

    def recap(self, table: Table, viewer: Viewer) -> list[Part]:
        """What the last screen shows to that viewer alone, in its `recap` slot. It may query."""
        return []

    def rules_context(self, query: Mapping[str, Any]) -> dict[str, object]:
        """What its rules page needs, given that page's query string."""
        return {}

    def legend(self, setup: Setup) -> list[str]:
        """What the ids of a record stand for at this table."""
        return []

    def faces(self, setup: Setup) -> dict[Card, tuple[FamilyFace, CardFace]]:
        """The same for a program: the cards that come from a collection, by id."""
        return {}

    @abstractmethod
    def tell(self, events: Sequence[Json]) -> list[str]:
        """A record's events in plain sentences, with ids for names."""

    def story(self, game: Game, events: Sequence[Json]) -> list[str]:
        """`tell`, which a game may add to if some sentences depend on its options."""
        return self.tell(events)

    def count(self, moments: Sequence[Moment], seat: Seat, end: Game) -> dict[str, int]:
        """What a seat did, in numbers that add up over games. `end` is where its player stopped."""
        return {}

    def figures(self, sums: Mapping[str, int]) -> list[Figure]:
        """What to show of those counts, once added up. Always the same labels."""
        return []

    def families_laid(self, moments: Sequence[Moment], seat: Seat, setup: Setup) -> list[str]:
        """The keys of the families that a seat earned for its album."""
        return []


@cache
def game_apps() -> dict[str, GameApp]:
    """By name. Each package of the setting has a module `app`, whose `APP` is its game's."""
    found = (import_string(f"{package}.app.APP") for package in settings.GAME_APPS)
    return {game_app.name: game_app for game_app in found}


def seat_label(seat: object) -> str:
    """What a record calls a player, having no names."""
    return _("Seat %(number)s") % {"number": seat}
