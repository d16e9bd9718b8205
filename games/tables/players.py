"""Seats as pages show them."""

from dataclasses import dataclass
from itertools import count

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.names import username_key
from games.tables.models import Seat, Status, Table
from games.tables.pages.elision import filled

BOT_FACES = {"Bip": "🤖", "Pixel": "👾", "Nova": "🛸", "Turbo": "🚀", "Cosmo": "👽", "Zigzag": "🛰"}
LEVEL_NAMES = {
    "easy": gettext_lazy("Easy"),
    "normal": gettext_lazy("Normal"),
    "expert": gettext_lazy("Expert"),
    "random": gettext_lazy("Random"),
}


@dataclass(frozen=True, slots=True)
class Player:
    """A seat as plain values, which a page compares to know whether to render it again."""

    number: int
    name: str
    avatar: str
    level: str = ""  # a bot's, in words
    free: bool = False
    host: bool = False  # or acting as such
    ready: bool = False
    replaced: bool = False
    gone: bool = False
    absent: bool = False
    forfeited: bool = False
    team: bool = False
    on_others_device: bool = False
    hints: bool = False
    notebook: bool = False


def whose_turn(name: str) -> str:
    return filled(_("It is %(mover)s’s turn…"), mover=name)


def players_at(table: Table) -> tuple[Player, ...]:
    players, numbers = [], namesake_numbers(table)
    for seat in table.seating:
        name, avatar = _name_and_avatar(table, seat)
        free, coached = seat in table.free_seats, table.practice and seat.user_id is not None
        players.append(
            Player(
                seat.number,
                name if free or numbers[seat.number] == 1 else f"{name}\xa0{numbers[seat.number]}",
                avatar,
                level=str(LEVEL_NAMES[seat.level]) if seat.level else "",
                free=free,
                host=table.status == Status.WAITING and table.may_arrange(seat),
                ready=seat.is_ready if table.status == Status.WAITING else seat.ready,
                replaced=seat.replaced,
                gone=seat.gone,
                absent=seat.absent or seat.gone,
                forfeited=seat.forfeited,
                team=len(seat.people) > 1,
                on_others_device=bool(seat.device_owner_id),
                hints=coached and seat.hints,
                notebook=coached and seat.notebook,
            )
        )
    return tuple(players)


def namesake_numbers(table: Table) -> list[int]:
    """By seat, the 2 of « Léa 2 ». It is kept from table to table, unless a rename clashes."""
    seats = table.teams()
    names = [_name_key(table, seat) for seat in seats]
    numbers, taken = [1] * len(seats), set[tuple[str, int]]()
    # In the order of the match's first game, so that a clash ends the same way in each.
    for seat in sorted(seats, key=lambda s: (s.number + table.match_game - 1) % table.players):
        name = names[seat.number]
        # At a tournament, the namesake may be at another table.
        first = seat.namesake if table.is_managed or names.count(name) > 1 else 1
        numbers[seat.number] = take_number(name, first, taken)
    return numbers


def take_number(name: str, first: int, taken: set[tuple[str, int]]) -> int:
    """The lowest number from `first` that no namesake has taken, which it adds to `taken`."""
    number = next(n for n in count(first) if (name, n) not in taken)
    taken.add((name, number))
    return number


def free_namesake_number(table: Table, seat: Seat) -> int:
    """The number of a seat that has just been taken. Nobody else's changes."""
    others = (other for other in table.teams() if other != seat)
    taken = {(_name_key(table, other), other.namesake) for other in others}
    return take_number(_name_key(table, seat), 1, taken)


def _name_key(table: Table, seat: Seat) -> str:
    return username_key(_name_and_avatar(table, seat)[0])


def _name_and_avatar(table: Table, seat: Seat) -> tuple[str, str]:
    if people := [person for person in seat.people if not person.is_erased]:
        return " & ".join(person.display_name for person in people), people[0].avatar
    if seat.level:
        return seat.bot_name, BOT_FACES[seat.bot_name]
    return (_("Free seat"), "🪑") if seat in table.free_seats else (_("Someone"), "👤")
