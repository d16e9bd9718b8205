"""The geometry of a season's race. templates/tournaments/seasons/_race.html draws it.

It follows places, since the leaders' totals are too close together for their lines to part.
"""

from datetime import date
from functools import cache
from math import ceil, log
from typing import NamedTuple

from django.utils.text import Truncator

from games.tournaments.entrants import Entrant
from games.tournaments.pages.data import Names
from games.tournaments.pages.wording import ordinal
from games.tournaments.seasons.data import SeasonData

LEADERS = 5
COLOURS = ("red", "blue", "green", "orange", "violet", "slate")  # the last is the viewer's
LEFT, RIGHT, TOP, BOTTOM = 44, 240, 12, 172  # in a viewBox of 360 by 204
GRID_PLACES = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000)
LINE_HEIGHT, LABEL_LENGTH, MOST_DATES = 17, 12, 4
MOST_STEPS = 11  # a longer race is sampled, or its lines would be a tangle


class Runner(NamedTuple):
    entrant: Entrant
    label: str  # its name, cut to fit
    label_y: int
    colour: str
    own: bool
    spots: list[tuple[int, int]]
    places: list[str]  # in words, after each tournament; empty before their first

    @property
    def line(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.spots)

    @property
    def story(self) -> str:
        return ", ".join(place or "–" for place in self.places)


class Race(NamedTuple):
    runners: list[Runner]  # best first
    grid: list[tuple[str, int]]  # a place in words, and its y
    dates: list[tuple[date, int]]  # each with its x


def race_of(data: SeasonData, names: Names, own: int | None = None) -> Race | None:
    """Of the leaders, and of the person `own`. There is none until the second tournament."""
    placed = enumerate(row for row in data.standings if row.place)
    rows = [row for index, row in placed if index < LEADERS or row.entrant == own]
    if (last := len(data.evenings) - 1) < 1 or not rows:
        return None
    courses = [(*row.places[:-1], row.place) for row in rows]
    steps = min(last, MOST_STEPS)
    drawn = [round(last * step / steps) for step in range(steps + 1)]
    lowest = max(2, *(place for places in courses for i in drawn if (place := places[i])))

    def x(index: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * index / last)

    def y(place: int) -> int:
        """The first places have the most room."""
        return round(TOP + (BOTTOM - TOP) * log(place) / log(lowest))

    lines = [[(x(i), y(place)) for i in drawn if (place := places[i])] for places in courses]
    heights, in_words = _spread([spots[-1][1] for spots in lines]), cache(ordinal)
    runners = [
        Runner(
            entrant := names(row.entrant),
            Truncator(entrant.bare_name).chars(LABEL_LENGTH - len(entrant.number)) + entrant.number,
            heights[index],
            COLOURS[index],
            row.entrant == own,
            lines[index],
            [in_words(place) if place else "" for place in courses[index]],
        )
        for index, row in enumerate(rows)
    ]
    grid = [(in_words(1), TOP)]
    for place in (*GRID_PLACES, lowest):
        if place <= lowest and y(place) - grid[-1][1] >= LINE_HEIGHT:
            grid.append((in_words(place), y(place)))
    dated = drawn[:: -ceil(steps / (MOST_DATES - 1))]
    return Race(runners, grid, [(data.evenings[i].began.date(), x(i)) for i in dated])


def _spread(heights: list[int]) -> list[int]:
    """Labels as near to those heights, which are in order, as they can be without overlapping."""
    spread: list[int] = []
    for index, height in enumerate(heights):
        below_the_last = spread[-1] + LINE_HEIGHT if spread else TOP
        room_for_the_rest = BOTTOM - LINE_HEIGHT * (len(heights) - 1 - index)
        spread.append(min(max(height, below_the_last), room_for_the_rest))
    return spread
