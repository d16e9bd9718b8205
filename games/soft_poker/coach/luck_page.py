"""Luck and decisions in whole points and chips, as sums that a child can check."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.entries import Seat
from games.soft_poker.coach.luck import Split
from games.soft_poker.table.showdown import Showdown, ShownHand
from games.soft_poker.table.sums import figure, signed
from games.tables.game_app import TableInfo
from games.tables.pages.parts import Part


class Line(NamedTuple):
    picture: str
    label: str
    amount: str
    tone: str = ""  # "good" or "bad"
    remark: str = ""  # the tone, in words


def luck_part(info: TableInfo, seat: Seat, rounds: Sequence[tuple[Showdown, Split]]) -> Part:
    context: dict[str, object] = {}
    if rounds:
        splits = [split.rounded() for _showdown, split in rounds]
        game, first = Split.sum_of(splits), _own(rounds[0][0], seat)
        context = {
            "name": info.names[seat],
            "verdicts": [*_verdicts(game), *_missed(game)],
            "game": _sums(game, first.chips - first.gain),
            "rounds": [
                _round(info, seat, showdown, split)
                for (showdown, _exact), split in zip(rounds, splits, strict=True)
            ],
        }
    return Part("luck", "soft_poker/coach/_luck.html", context)


def _own(showdown: Showdown, seat: Seat) -> ShownHand:
    return next(hand for hand in showdown.hands if hand.seat == seat)


def _round(info: TableInfo, seat: Seat, showdown: Showdown, split: Split) -> dict[str, object]:
    own = _own(showdown, seat)
    rivals = [hand for hand in showdown.hands if hand != own]
    return {
        "showdown": showdown,
        "own": own,
        "rivals": [(info.names[hand.seat], hand.sum.total) for hand in rivals],
        **_sums(split, own.chips - own.gain),
    }


def _verdicts(game: Split) -> list[Line]:
    luck, choices = round(game.points.luck), round(game.points.choices)
    of_choices = (
        _of_choices(choices) if any(game.choosers) else _("A bot or the clock chose the cards.")
    )
    return [
        Line("🎲", _of_luck(luck), "", _tone(-luck)),
        Line("🦉", of_choices, "", _tone(-choices, game.missed_points)),
    ]


def _of_luck(points: int) -> str:
    if not points:
        return _("Luck neither helped nor hurt you.")
    if points < 0:
        return _("Luck lowered your total by %(points)d.") % {"points": -points}
    return _("Bad luck raised your total by %(points)d.") % {"points": points}


def _of_choices(points: int) -> str:
    if not points:
        return _("Your choices neither helped nor hurt you.")
    if points < 0:
        return _("Your choices lowered your total by %(points)d.") % {"points": -points}
    return _("Your choices raised your total by %(points)d.") % {"points": points}


def _missed(game: Split) -> Iterator[Line]:
    if points := round(game.missed_points):
        words = ngettext(
            "Other choices would have saved you %(count)d point, on average.",
            "Other choices would have saved you %(count)d points, on average.",
            points,
        )
        yield Line("💡", words % {"count": points}, "")
    if chips := round(game.missed_chips):
        words = ngettext(
            "Other stakes would have left you %(count)d more chip, on average.",
            "Other stakes would have left you %(count)d more chips, on average.",
            chips,
        )
        yield Line("💡", words % {"count": chips}, "")


def _sums(split: Split, chips_before: int) -> dict[str, object]:
    points, chips = split.points, split.chips
    by_luck = _("good luck"), _("bad luck")
    stand_in = _("Played by a bot or the clock")
    of_points = [Line("", _("Playing at random"), figure(round(points.ordinary)))]
    of_points.append(_line("🎲", _("The cards dealt"), points.cards, -1, by_luck))
    if any(split.choosers):
        of_points.append(_own_line(_("Your choices"), points.choices, -1, split.missed_points))
    if not all(split.choosers):
        of_points.append(_line("🤖", stand_in, points.not_chosen, -1))
    of_points.append(_line("🎲", _("The final card"), points.final, -1, by_luck))

    of_chips = [Line("", _("Your chips before"), figure(chips_before))]
    if any(split.stakers):
        of_chips.append(_own_line(_("Your way of staking"), chips.stakes, 1, split.missed_chips))
    if not all(split.stakers):
        of_chips.append(_line("🤖", stand_in, chips.not_chosen, 1))
    rest = _("The rest: everyone’s pairs, and the others’ stakes")
    of_chips.append(_line("👥", rest, chips.rest, 1, ("", "")))
    return {
        "points": [*of_points, Line("", _("Your total"), figure(points.total))],
        "chips": [*of_chips, Line("", _("Your chips after"), figure(chips_before + chips.gain))],
    }


def _own_line(label: str, amount: float, better: int, missed: float) -> Line:
    """Moves that fell short of the best get no praise, even if they beat blind ones."""
    line = _line("🦉", label, amount, better)
    if not missed:
        return line
    best = round(amount + better * missed)
    remark = _("at best %(amount)s") % {"amount": signed(best) if best else "0"}
    return line._replace(tone=_tone(round(amount) * better, missed), remark=remark)


def _line(
    picture: str, label: str, amount: float, better: int, remarks: tuple[str, str] | None = None
) -> Line:
    """`better` is the sign of an amount that helps, and `remarks` are for one that does and not."""
    if not (whole := round(amount)):
        return Line(picture, label, "0")
    remarks = remarks or (_("it helped"), _("it cost you"))
    return Line(picture, label, signed(whole), _tone(whole * better), remarks[whole * better < 0])


def _tone(benefit: int, missed: float = 0) -> str:
    return "bad" if benefit < 0 else "good" if benefit and not missed else ""
