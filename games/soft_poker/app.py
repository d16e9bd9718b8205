from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.rules.entries import Json, Seat
from games.rules.game import Game
from games.soft_poker.coach import SoftPokerCoach
from games.soft_poker.lesson import LESSON
from games.soft_poker.rules import SoftPoker, View
from games.soft_poker.rules.scoring import SUIT_POINTS
from games.soft_poker.table.faces import Face, suit_name
from games.soft_poker.table.forms import Calculator, SoftPokerForm
from games.soft_poker.table.scene import SoftPokerScene
from games.soft_poker.table.showdown import Showdown
from games.soft_poker.table.speech import Voice
from games.soft_poker.table.sums import Sum
from games.tables.game_app import GameApp, Length, Setup, seat_label
from games.tables.game_app.figures import Figure, Moment

# The first nine or so go on turning the cards over: see soft_poker.css.
SHOWDOWN_SECONDS = 8
SECONDS_A_HAND = 6

TYPICAL_MOVES = {3: 18, 4: 30}  # by players, among bots
SECONDS_A_MOVE = 6

EXAMPLES = {
    "same_suit": Sum("5S", "JS"),
    "lower_card": Sum("9H", "4H"),
    "other_suit": Sum("7D", "3C"),
    "table_king": Sum("8C", "KC"),
    "hand_king": Sum("KD", "5S"),
    "king_and_ace": Sum("AH", "KS"),
}


class SoftPokerApp(GameApp):
    name = SoftPoker.name
    title = "Soft poker"
    scene = SoftPokerScene
    stylesheet = "css/soft_poker.css"
    form = SoftPokerForm
    coach = SoftPokerCoach
    lesson = LESSON
    quick_bots = 3
    match_length = 3
    has_stakes = True
    beta = 16.0
    counted = ("rounds", "rounds_won", "rounds_survived", "totals", "games", "chips")
    score_name = gettext_lazy("Chips")
    ranks_by_score = True
    stopped_ranking = gettext_lazy("Places go by who was still in, then by chips.")

    cover = [Face(card) for card in ("AS", "JD", "QH", "KC", "7D")]

    def summary(self, setup: Setup) -> list[str]:
        up = setup.options.get("final_card") == "up"
        return [_("Final card face up") if up else _("Final card face down"), _("Play money")]

    def lengths(self, players: int) -> list[Length]:
        reading = sum(SHOWDOWN_SECONDS + SECONDS_A_HAND * hands for hands in range(2, players + 1))
        return [Length("", {}, TYPICAL_MOVES[players] * SECONDS_A_MOVE + reading)]

    def interlude_seconds(self, events: Sequence[Json]) -> float:
        return sum(
            SHOWDOWN_SECONDS + SECONDS_A_HAND * sum(map(bool, event["hands"]))
            for event in events
            if event["type"] == "showdown"
        )

    def rules_context(self, query: Mapping[str, Any]) -> dict[str, object]:
        return {
            "calculator": Calculator(query),
            "examples": EXAMPLES,
            "suits": [(suit, suit_name(suit), points) for suit, points in SUIT_POINTS.items()],
        }

    def tell(self, events: Sequence[Json]) -> list[str]:
        if not events:
            return []
        voice, view, lines = Voice(seat_label), View(len(events[0]["seats"])), []
        for event in events:
            view.see(event)
            if event["type"] == "showdown":
                showdown = Showdown.of(view.round)
                lines += [*voice.sums(showdown), *voice.verdict(showdown)]
            else:
                lines.append(voice.say(event, view.round))
        return lines

    def count(self, moments: Sequence[Moment], seat: Seat, end: Game) -> dict[str, int]:
        rounds = [e for e, _chosen in moments if e["type"] == "showdown" and e["hands"][seat]]
        return {
            "rounds": len(rounds),
            "rounds_won": sum(showdown["winner"] == seat for showdown in rounds),
            "rounds_survived": sum(showdown["eliminated"] != seat for showdown in rounds),
            "totals": sum(showdown["totals"][seat] for showdown in rounds),
            "games": 1,
            "chips": end.standing().scores[seat],
        }

    def figures(self, sums: Mapping[str, int]) -> list[Figure]:
        return [
            Figure.whole(_("Rounds played"), sums["rounds"]),
            Figure.whole(_("Rounds won"), sums["rounds_won"]),
            Figure.whole(_("Rounds survived"), sums["rounds_survived"]),
            Figure.mean(_("Mean total"), sums["totals"], sums["rounds"]),
            Figure.mean(_("Mean chips at the end"), sums["chips"], sums["games"]),
        ]


APP = SoftPokerApp()
