"""A spreadsheet's cell, written as its number format showed it to whoever typed it."""

import datetime
import math
import operator
import re
from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _

from games.decks.files.formats.dates import EPOCH_1900, shown_date
from games.decks.files.formats.numbers import Part, shown_number

MAX_PATTERN = 255  # Excel's own limit

_PART = re.compile(
    r"""
    "(?P<quoted>[^"]*)"? | \\(?P<escaped>.) | (?P<padding>[_*].)
    | \[(?P<sign>[<>=]{1,2})\ ?(?P<bound>-?\d+(?:\.\d+)?)\]
    | \[\$(?P<currency>[^\]-]*)-?(?P<locale>[^\]]*)\]
    | (?P<code>\[(?:h+|m+|s+)\] | general | am/pm | a/p | e[-+] | y+ | m+ | d+ | h+ | s+)
    | (?P<colour>\[[^\]]*\]) | .
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_COMPARISONS = {
    **{"<": operator.lt, "<=": operator.le, "=": operator.eq},
    **{">": operator.gt, ">=": operator.ge, "<>": operator.ne},
}


@dataclass(slots=True)
class _Section:
    """A format has up to four: for positive numbers, negative ones, zero and text."""

    parts: list[Part]
    condition: tuple[str, float] | None = None
    locale: str = ""

    @property
    def for_text(self) -> bool:
        return any(part.code == "@" for part in self.parts)

    @property
    def for_dates(self) -> bool:
        return any(re.match(r"[ymdhs\[]|a.", part.code) for part in self.parts)


def shown(value: object, pattern: str = "", epoch: datetime.datetime = EPOCH_1900) -> str:
    """A date or a time is given as its sheet holds it: a number of days since `epoch`."""
    sections = _sections(pattern[:MAX_PATTERN])
    if isinstance(value, bool):
        return _("TRUE") if value else _("FALSE")
    if isinstance(value, int | float) and math.isfinite(value):
        return _number(value, [each for each in sections[:3] if not each.for_text], epoch)
    text = str(value).replace("_x000D_", " ")
    if text and (len(sections) > 3 or sections[-1].for_text):
        return "".join(text if part.code == "@" else part.text for part in sections[-1].parts)
    return text


@lru_cache(maxsize=256)
def _sections(pattern: str) -> list[_Section]:
    sections = [_Section([])]
    for found in _PART.finditer(pattern or "General"):
        section = sections[-1]
        if found[0] == ";":
            sections.append(_Section([]))
        elif found["sign"] in _COMPARISONS:
            section.condition = (found["sign"], float(found["bound"]))
        elif found["locale"] is not None:
            section.locale = found["locale"].lower()
            section.parts.append(Part("", found["currency"]))
        elif found["code"] or not found.lastgroup:
            section.parts.append(Part(found[0].lower(), found[0]))
        elif text := found["quoted"] or found["escaped"]:
            section.parts.append(Part("", text))
    return sections


def _number(value: float, sections: list[_Section], epoch: datetime.datetime) -> str:
    section = _section_for(value, sections) or _sections("General")[0]
    if value < 0 and _only_for_negatives(section, sections):
        value = -value  # it says so in its own way: « 52 av. J.-C. »
    if section.for_dates:
        return shown_date(value, section.parts, section.locale, epoch)
    return shown_number(value, section.parts)


def _section_for(value: float, sections: list[_Section]) -> _Section | None:
    usual = [(">", 0.0), ("<", 0.0)] if len(sections) == 3 else [(">=", 0.0)] * (len(sections) - 1)
    for section, otherwise in zip(sections, [*usual, None], strict=False):
        condition = section.condition or otherwise
        if not condition or _COMPARISONS[condition[0]](value, condition[1]):
            return section
    return None


def _only_for_negatives(section: _Section, sections: list[_Section]) -> bool:
    """Conditions cut the numbers into ranges, so one number of each range is enough to try."""
    bounds = [0, *(each.condition[1] for each in sections if each.condition)]
    tried = (n for b in bounds for n in (math.nextafter(b, 0), b, math.nextafter(b, math.inf)))
    taken = any(_section_for(number, sections) is section for number in tried if number > 0)
    return not taken and any(each is section for each in sections)
