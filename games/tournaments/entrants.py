"""Who has entered a tournament, and the one name that each goes by in it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Q

from accounts.models import User
from accounts.names import username_key
from games.tables.players import take_number
from games.tournaments.models import Player, State, Tournament


@dataclass(frozen=True, slots=True)
class Entrant:
    """An entry as plain values, which a page compares to know whether to render it again."""

    id: int | None  # None for a bot
    name: str
    avatar: str
    state: str = State.IN
    ready: bool = False
    people: tuple[int, ...] = ()
    names: tuple[str, ...] = ()  # of each of them, if they still have one
    disqualified: bool = False
    place: int | None = None  # as announced at the end
    namesake: int = 1  # 2 for « Léa 2 »

    @property
    def number(self) -> str:
        """The end of its name, which must still show where the rest is cut short."""
        return f"\xa0{self.namesake}" if self.name.endswith(f"\xa0{self.namesake}") else ""

    @property
    def bare_name(self) -> str:
        return self.name.removesuffix(self.number)


def entrants_of(tournament: Tournament, which: Q | None = None) -> dict[int, Entrant]:
    """In order of entry. Namesakes keep their numbers, unless a new name has made two clash."""
    of_entry = [
        f"entry__{n}" for n in ("pk", "state", "ready", "disqualified", "place", "namesake")
    ]
    players = Player.objects.filter(which or Q(), tournament=tournament).order_by("entry_id", "pk")
    rows = players.values_list(*of_entry, "person", "person__display_name", "person__avatar")
    teams = {
        entry: [row[len(of_entry) :] for row in team]
        for entry, team in groupby(rows, lambda row: row[: len(of_entry)])
    }
    # Erased people have no name.
    names = {entry: tuple(name for _pk, name, _face in teams[entry] if name) for entry in teams}
    keys = {entry: _key(names[entry]) for entry in teams}
    bearers, taken, entrants = Counter(keys.values()), set[tuple[str, int]](), {}
    for entry, people in teams.items():
        (id, state, ready, disqualified, place, number), key = entry, keys[entry]
        number = take_number(key, number if bearers[key] > 1 else 1, taken) if key else 1
        name = _numbered(" & ".join(names[entry]), number)
        avatar = next((face for _pk, name, face in people if name), "")
        pks = tuple(pk for pk, _name, _face in people)
        entrants[id] = Entrant(
            id, name, avatar, state, ready, pks, names[entry], disqualified, place, number
        )
    return entrants


def people_as_entrants(people: Iterable[tuple[int, str, str]]) -> dict[int, Entrant]:
    """From ids, names and avatars. Namesakes are numbered in the order given."""
    taken, entrants = set[tuple[str, int]](), {}
    for pk, name, avatar in people:
        number = take_number(_key([name]), 1, taken) if name else 1
        names = (name,) if name else ()
        entrants[pk] = Entrant(
            pk, _numbered(name, number), avatar, people=(pk,), names=names, namesake=number
        )
    return entrants


def next_namesake_number(tournament: Tournament, team: Sequence[User]) -> int:
    """The number of a team that is about to enter: 2 if one of its name already has."""
    alike = Player.objects.filter(
        tournament=tournament, person__display_name__iexact=team[0].display_name
    )
    key = _key([person.display_name for person in team])
    others = entrants_of(tournament, Q(entry__in=alike.values("entry"))).values()
    namesakes = [other.id for other in others if _key(other.names) == key]
    stored = tournament.entries.filter(pk__in=namesakes).values_list("namesake", flat=True)
    return 1 + max([len(namesakes), *stored])


def _key(names: Sequence[str]) -> str:
    return username_key(" & ".join(names))


def _numbered(name: str, number: int) -> str:
    return f"{name}\xa0{number}" if number > 1 else name
