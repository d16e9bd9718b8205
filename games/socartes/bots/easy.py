"""The level that plays like a young child."""

from games.rules.entries import Card, Json
from games.socartes.bots.normal import NormalBot
from games.socartes.rules.view import card_passage


class EasyBot(NormalBot):
    """Minds its own requests, often misses what the others say to each other, and soon forgets."""

    MEMORY = 3
    LATE_MEMORY = 8
    FOCUS = 3
    ATTENTION = 0.5  # the share of the others' exchanges that it hears

    def _note(self, card: Card, event: Json) -> None:
        involved = self.seat in (event["seat"], event.get("target"))
        if involved or not self.view.stock_size or self.source.random() < self.ATTENTION:
            super()._note(card, event)
        elif card_passage(event):
            # Asking its old holder just after all saw it go would be absurd; a guess is not.
            self.notes.pop(card, None)
