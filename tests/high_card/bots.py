from games.bots.bot import Bot, RandomBot


class ThriftyBot(Bot):
    """Plays its lowest card that beats the trick so far, or else its lowest."""

    best = 0

    def see(self, event):
        self.best = max(self.best, int(event["card"])) if event["type"] == "played" else 0

    def choose(self, legal):
        return min(legal, key=lambda move: (int(move.card) < self.best, int(move.card)))


BOTS = {"easy": RandomBot, "normal": ThriftyBot, "expert": ThriftyBot, "random": RandomBot}
