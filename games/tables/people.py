"""Seats as pages show them."""

from collections import Counter
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.tables.elision import filled
from games.tables.models import Seat, Status, Table

BOT_FACES = {"Bip": "🤖", "Pixel": "👾", "Nova": "🛸", "Turbo": "🚀", "Cosmo": "👽", "Zigzag": "🛰"}
LEVEL_NAMES = {
    "easy": gettext_lazy("Easy"),
    "normal": gettext_lazy("Normal"),
    "expert": gettext_lazy("Expert"),
    "random": gettext_lazy("Random"),
}


@dataclass(frozen=True, slots=True)
class Player:
    """Plain values, so that a page can tell by comparing whether a seat must be drawn again."""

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
    kept: bool = False  # played on someone else's device
    hints: bool = False
    notebook: bool = False


def whose_turn(name: str) -> str:
    return filled(_("It is %(mover)s’s turn…"), mover=name)


def players_at(table: Table) -> tuple[Player, ...]:
    players, namesakes = [], Counter[str]()
    # In the order of the match's first game, so that "Léa 2" stays the same Léa.
    for seat in sorted(
        table.teams(), key=lambda s: (s.number + table.match_game - 1) % table.players
    ):
        name, avatar = _name_and_avatar(table, seat)
        namesakes[name] += 1
        free, coached = seat in table.free_seats, table.practice and seat.user_id is not None
        players.append(
            Player(
                seat.number,
                name if free or namesakes[name] == 1 else f"{name}\xa0{namesakes[name]}",
                avatar,
                level=str(LEVEL_NAMES[seat.level]) if seat.level else "",
                free=free,
                host=table.status == Status.WAITING and table.may_arrange(seat),
                ready=seat.ready,
                replaced=seat.replaced,
                gone=seat.gone,
                absent=seat.absent or seat.gone,
                forfeited=seat.forfeited,
                team=len(seat.people) > 1,
                kept=bool(seat.keeper_id),
                hints=coached and seat.hints,
                notebook=coached and seat.notebook,
            )
        )
    return tuple(sorted(players, key=lambda player: player.number))


def _name_and_avatar(table: Table, seat: Seat) -> tuple[str, str]:
    if people := [person for person in seat.people if not person.is_erased]:
        return " & ".join(person.display_name for person in people), people[0].avatar
    if seat.level:
        return seat.bot_name, BOT_FACES[seat.bot_name]
    return (_("Free seat"), "🪑") if seat in table.free_seats else (_("Someone"), "👤")
