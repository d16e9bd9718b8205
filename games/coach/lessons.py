"""A guided first game of each set of rules. It is a script, so nothing about it is stored."""

from dataclasses import replace

from django.urls import reverse
from django.utils.translation import pgettext

from games.tables.game_app import TableInfo, Turn, game_apps
from games.tables.game_app.lesson import LEARNER, NEXT, Lesson
from games.tables.pages.parts import Page, Part
from games.tables.pages.rankings import ranking_rows
from games.tables.players import BOT_FACES, Player

ROBOTS = ("Bip", "Pixel")  # the owl calls them by name


class LessonPage:
    """A step of a lesson, in the game's own scene, from what the learner's seat has seen."""

    def __init__(self, lesson: Lesson, number: int) -> None:
        self.lesson, self.number, self.step = lesson, number, lesson.steps[number]
        self.game_app = game_apps()[lesson.game]
        # Translators: written as in the middle of a request. Labels add the capital.
        names = (pgettext("a player’s name", "You"), *ROBOTS)
        self.info = TableInfo(lesson.setup(), names, ("🐣", *map(BOT_FACES.__getitem__, ROBOTS)))
        self.players = tuple(Player(n, *player) for n, player in enumerate(self.info.players))

        history = lesson.history_at(number)
        events = history.seen_by(LEARNER)
        self.game = history.game
        self.scene = self.game_app.scene(self.info, LEARNER)
        self.scene.see(events)
        self.halted = bool(self.game_app.interlude_seconds(events[-1:]))
        self.just_happened = events[len(lesson.history_at(number - 1).events) if number else 0 :]

    @property
    def next(self) -> str:
        if self.number + 1 == len(self.lesson.steps):
            return ""
        return reverse("lesson", args=[self.lesson.game, self.number + 1])

    def page(self) -> Page:
        onward = Part("prompt", "coach/lessons/_next.html", {"next": self.next})
        if self.step.aside or self.halted:
            layout = "tables/interlude.html"
            scene = [self._aside()] if self.step.aside else self.scene.interlude()
            parts = [*scene, replace(onward, slot="onward")]
        elif self.step.tap == NEXT:
            layout = self.scene.layout
            turn = Turn(self.players, self.game.to_move, legal=(), clock=None)
            parts = [onward if part.id == onward.id else part for part in self.scene.parts(turn)]
        else:
            layout = self.scene.layout
            parts = self.scene.parts(Turn(self.players, LEARNER, self.game.legal(), clock=None))
        context = {"title": self.game_app.title, "seat": LEARNER, "info": self.info}
        return Page(layout, context, [*parts, self._owl(), self._metadata()])

    def _owl(self) -> Part:
        context = {"says": self.step.says, "done": self.number, "steps": len(self.lesson.steps) - 1}
        return Part("owl", "coach/lessons/_owl.html", context, "banner")

    def _metadata(self) -> Part:
        cues = "" if self.step.aside else self.scene.cues(self.just_happened)
        return Part("metadata", "coach/lessons/_metadata.html", {"cues": cues})

    def _aside(self) -> Part:
        context = {
            "me": self.players[LEARNER],
            "rows": ranking_rows(self.players, self.scene, self.game.standing()),
            **self.game_app.rules_context({}),
        }
        return Part("aside", self.step.aside, context, "scene")
