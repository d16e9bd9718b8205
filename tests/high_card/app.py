import json

from django.utils.translation import gettext as _

from games.tables.game_app import GameApp, Length, Scene, seat_label
from games.tables.game_app.figures import Figure
from games.tables.pages.parts import Part
from tests.high_card.rules import Play


def sentence(event, name):
    words = {"played": _("%(name)s plays %(card)s."), "took": _("%(name)s takes the trick.")}
    return words.get(event["type"], _("%(name)s is dealt three cards.")) % (event | {"name": name})


class HighCardScene(Scene):
    layout = "high_card/table.html"
    hand = said = ()

    def see(self, events):
        for event in events:
            self.said += (sentence(event, self.info.names[event["seat"]]),)
            if event["seat"] == self.seat:
                self.hand = [c for c in event.get("cards", self.hand) if c != event.get("card")]

    def parts(self, turn):
        cards = [(card, json.dumps(Play(card).to_json())) for card in self.hand]
        board = {"said": self.said[-4:], "cards": cards, "my_turn": bool(turn.legal)}
        return [
            *(turn.seat_part(player, self.seat) for player in turn.around(self.seat)),
            Part("prompt", "high_card/_prompt.html", turn.prompt(self.seat)),
            Part("board", "high_card/_board.html", board),
        ]


class HighCardApp(GameApp):
    name = "high-card"
    title = "High card"
    scene = HighCardScene
    quick_bots = 1
    counted = ("tricks",)

    def lengths(self, players):
        return [Length("", {}, seconds=15 * players)]

    def tell(self, events):
        return [sentence(event, seat_label(event["seat"])) for event in events]

    def count(self, moments, seat, end):
        return {"tricks": sum(moment.event == {"type": "took", "seat": seat} for moment in moments)}

    def figures(self, sums):
        return [Figure.whole(_("Tricks taken"), sums["tricks"])]


APP = HighCardApp()
