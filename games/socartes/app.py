from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User, Viewer
from games.decks.faces import CardFace, FamilyFace
from games.decks.models import Collection
from games.learning.table.recaps import recap_parts
from games.rules.entries import Card, Json, Seat
from games.rules.game import Game
from games.socartes.coach.coach import SoCartesCoach
from games.socartes.lesson import LESSON
from games.socartes.rules import Options, SoCartes
from games.socartes.setup.api import api_setup
from games.socartes.setup.choices import with_drawn_cards
from games.socartes.setup.forms import SoCartesForm, first_choices
from games.socartes.setup.given_cards import setup_on_cards
from games.socartes.setup.lengths import length_of, lengths_with, usual_lengths
from games.socartes.setup.quick import quick_setup
from games.socartes.setup.refreshing import redrawn, refreshed
from games.socartes.setup.summary import summary
from games.socartes.setup.week import deck_of_the_week
from games.socartes.table.cues import READING_SECONDS
from games.socartes.table.faces import Faces
from games.socartes.table.locks import SoCartesLocks
from games.socartes.table.scene import SoCartesScene
from games.socartes.table.speech import Voice, exchanges
from games.tables.game_app import GameApp, Length, Setup, SetupForm
from games.tables.game_app.figures import Figure, Moment
from games.tables.game_app.group_deck import GroupDeck
from games.tables.models import Table
from games.tables.pages.parts import Part


class SoCartesApp(GameApp):
    name = SoCartes.name
    title = "SoCartes"
    scene = SoCartesScene
    stylesheet = "css/socartes.css"
    form = SoCartesForm
    coach = SoCartesCoach
    lesson = LESSON
    quick_bots = 2
    small_tables = (3, 2)
    has_collections = True
    for_little_ones = True
    offers_history = True
    has_notebook = True
    beta = 3.0
    counted = ("requests", "hits", "families", "lucky_draws")
    score_name = gettext_lazy("Families")
    stopped_ranking = gettext_lazy("Places go by families laid, then by the largest family held.")

    def quick_setup(self, viewer: Viewer) -> Setup:
        return quick_setup(viewer, players=1 + self.quick_bots)

    def little_setup(self, viewer: Viewer) -> Setup:
        return quick_setup(viewer, players=2, little=True)

    def api_setup(self, host: User, options: Json, family_ids: Sequence[int]) -> Setup:
        return api_setup(host, options, family_ids)

    def refreshed(self, setup: Setup, owners: Sequence[User], players: int) -> Setup:
        return refreshed(setup, owners, players)

    def redrawn(
        self, setup: Setup, owners: Sequence[User], players: int, played: Sequence[Json]
    ) -> Setup:
        return redrawn(setup, owners, players, played)

    def with_drawn_cards(self, setup: Setup) -> Setup:
        return with_drawn_cards(setup)

    def first_choices(self, viewer: Viewer, query: Mapping[str, Any]) -> Json:
        return first_choices(viewer, query)

    def group_deck(self, viewer: Viewer, group_ids: Sequence[str]) -> GroupDeck | None:
        return deck_of_the_week(viewer, group_ids)

    def setup_on_cards(
        self, viewer: Viewer, collection: Collection, keys: Sequence[str], quiz: str
    ) -> Setup:
        return setup_on_cards(viewer, collection, keys, quiz)

    def summary(self, setup: Setup) -> list[str]:
        return summary(setup)

    def lengths(self, players: int) -> list[Length]:
        return usual_lengths(players)

    def lengths_with(self, form: SetupForm, players: int) -> list[Length]:
        assert isinstance(form, SoCartesForm)
        return lengths_with(form, players)

    def length_of(self, form: SetupForm, players: int) -> Length | None:
        assert isinstance(form, SoCartesForm)
        return length_of(form, players)

    def quiz(self, table: Table, seat: Seat) -> SoCartesLocks | None:
        if not Setup(table.options, table.choices).quiz:
            return None
        return SoCartesLocks(Setup.of(table), table.players, seat)

    def reading_seconds(self, events: Sequence[Json]) -> float:
        return sum(READING_SECONDS.get(event["type"], 0) for event in events)

    def recap(self, table: Table, viewer: Viewer) -> list[Part]:
        return recap_parts(table, viewer)

    def legend(self, setup: Setup) -> list[str]:
        faces, lines = Faces(setup.families), []
        for letter, family in faces.families.items():
            cards = ", ".join(
                f"{face.id} = {face.card.name}" + (f" ({face.qualifier})" if face.qualifier else "")
                for face in faces.of_family(letter)
            )
            lines.append(f"{letter} = {family.name} ({cards})")
        return lines

    def faces(self, setup: Setup) -> dict[Card, tuple[FamilyFace, CardFace]]:
        faces = map(Faces(setup.families).of, Options.read(setup.options).pack)
        return {face.id: (face.family, face.card) for face in faces if face.family}

    def tell(self, events: Sequence[Json]) -> list[str]:
        return [Voice().story(exchange) for exchange in exchanges(events)]

    def story(self, game: Game, events: Sequence[Json]) -> list[str]:
        assert isinstance(game, SoCartes)
        hands = [event for event in events if event["type"] == "dealt"]
        return [Voice().deal(hand, game.options.family_size) for hand in hands] + self.tell(events)

    def count(self, moments: Sequence[Moment], seat: Seat, end: Game) -> dict[str, int]:
        own = [event for event, chosen in moments if chosen and event["seat"] == seat]
        hits = [event["hit"] for event in own if event["type"] == "asked"]
        return {
            "requests": len(hits),
            "hits": sum(hits),
            "families": len(_laid_by(moments, seat)),
            "lucky_draws": sum(event["lucky"] for event in own if event["type"] == "drew"),
        }

    def figures(self, sums: Mapping[str, int]) -> list[Figure]:
        return [
            Figure.share(_("Requests that hit"), sums["hits"], sums["requests"]),
            Figure.whole(_("Families laid"), sums["families"]),
            Figure.whole(_("Lucky draws"), sums["lucky_draws"]),
        ]

    def families_laid(self, moments: Sequence[Moment], seat: Seat, setup: Setup) -> list[str]:
        families = Faces(setup.families).families
        return [families[letter].key for letter in _laid_by(moments, seat)]


def _laid_by(moments: Sequence[Moment], seat: Seat) -> list[str]:
    return [e["family"] for e, _chosen in moments if e["type"] == "laid" and e["seat"] == seat]


APP = SoCartesApp()
