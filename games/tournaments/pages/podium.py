"""The podium and the diplomas of a tournament or a season."""

from collections.abc import Container, Hashable, Iterable, Sequence
from itertools import groupby
from typing import Protocol

from django.http import Http404

from games.tournaments.pages.data import Names
from games.tournaments.pages.listings import MEDALS
from games.tournaments.pages.wording import ordinal, podium_in_words

CONFETTI = ("red", "yellow", "sky", "pink", "lime", "orange", "violet") * 5


class Placed(Protocol):
    """A row of standings."""

    @property
    def entrant(self) -> int: ...

    @property
    def place(self) -> int | None: ...


class Ranking(Protocol):
    @property
    def standings(self) -> Sequence[Placed]: ...

    @property
    def winners(self) -> Sequence[Placed]: ...


def podium_of(winners: Iterable[Placed], names: Names) -> dict[str, Hashable]:
    """What tournaments/_podium.html takes."""
    steps = tuple(
        (place, names.of([row.entrant for row in level]))
        for place, level in groupby(winners, lambda row: row.place or 0)
    )
    return {"steps": steps, "words": podium_in_words(steps), "confetti": CONFETTI}


def diplomas_or_404(
    data: Ranking, names: Names, own: Container[int | None], organising: bool
) -> dict[str, object]:
    """A sheet for each person: a winner's own team's, and all of them for the organiser."""
    sheets = [
        {"name": name, "entrant": entrant, "place": ordinal(row.place), "medal": MEDALS[row.place]}
        for row in data.winners
        if row.place and (organising or row.entrant in own)
        for entrant in [names(row.entrant)]
        for name in entrant.names
    ]
    if not sheets:
        raise Http404
    return {"sheets": sheets, "count": sum(bool(row.place) for row in data.standings)}
