"""A number, by one section of a spreadsheet's format: digits, a fraction or an exponent."""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from typing import NamedTuple

from django.utils.formats import get_format

_PLACES = ("0", "#", "?")  # of a digit. Only the first shows a zero that is not needed


class Part(NamedTuple):
    code: str  # in lower case, or empty if it was quoted
    text: str  # what it shows if it has no other meaning


def shown_number(value: float, parts: Sequence[Part]) -> str:
    # A character for each part, so that patterns can be looked for.
    outline = "".join({"e+": "e", "e-": "e"}.get(p.code, p.code[:1] or " ") for p in parts)
    size = Decimal(f"{abs(value):.15g}") * 100 ** outline.count("%")
    texts = [part.text for part in parts]
    with localcontext(rounding=ROUND_HALF_UP):
        if general := [at for at, part in enumerate(parts) if part.code == "general"]:
            texts[general[0]] = f"{size.normalize():f}".replace(".", decimal_separator())
        elif found := re.search(r"(?:([#0?][#0?,]*)[^#0?/]+)?([#0?]+) */ *([#?\d]+)", outline):
            texts[found.start() : found.end()] = [_fraction(size, found, texts)]
        elif found := re.search(r"[#0?][#0?.,]*e[#0?]+", outline):
            texts[found.start() : found.end()] = [_scientific(size, found[0], parts)]
        else:
            size = _place_digits(size, outline, texts)
    text = "".join(texts)
    return f"-{text}" if value < 0 and size and text else text


def decimal_separator() -> str:
    return str(get_format("DECIMAL_SEPARATOR"))


def _place_digits(size: Decimal, outline: str, texts: list[str]) -> Decimal:
    """Writes them into `texts`, around what stands between them. Returns the rounded number."""
    places = [at for at, code in enumerate(outline) if code in _PLACES]
    if not places:
        return Decimal(0)  # words alone take no sign
    point = (outline + ".").index(".", max(places[0] - 1, 0))
    whole, decimal = [at for at in places if at < point], [at for at in places if at > point]
    grouped = False
    for commas in re.finditer(r"(?<=[#0?]),+(?=([#0?])?)", outline):
        texts[commas.start() : commas.end()] = [""] * len(commas[0])
        if commas[1]:
            grouped = True
        else:
            size /= 1000 ** len(commas[0])
    units, _point, decimals = (rounded := f"{size:.{len(decimal)}f}").partition(".")

    units = units.lstrip("0").zfill(len("".join(outline[at] for at in whole).lstrip("#?")))
    thousands = get_format("THOUSAND_SEPARATOR") if grouped else ""
    digits = [d + thousands * (n > 0 and n % 3 == 0) for n, d in enumerate(reversed(units))]
    for at in reversed(whole):
        texts[at] = digits.pop(0) if digits else ""
    decimals = decimals.rstrip("0").ljust(outline[point:].count("0"), "0")
    for rank, at in enumerate(decimal):
        texts[at] = decimals[rank : rank + 1]
    if decimal:
        texts[point] = decimal_separator() if decimals else ""
    first = whole[0] if whole else point  # which takes the digits that have no place
    texts[first] = "".join(reversed(digits)) + texts[first]
    return Decimal(rounded)


def _fraction(size: Decimal, found: re.Match[str], texts: list[str]) -> str:
    whole, rest = divmod(Fraction(size), 1) if found[1] else (0, Fraction(size))
    if found[3].isdecimal() and (below := int(found[3])):  # in eighths, 4/8 stays 4/8
        above = int(rest * below + Fraction(1, 2))
    else:
        above, below = rest.limit_denominator(10 ** len(found[3]) - 1).as_integer_ratio()
    if not found[1]:
        return f"{above}/{below}"
    if above in (0, below):
        return str(whole + above // below)
    between = "".join(texts[found.end(1) : found.start(2)])
    return f"{whole}{between}{above}/{below}" if whole or "0" in found[1] else f"{above}/{below}"


def _scientific(size: Decimal, outline: str, parts: Sequence[Part]) -> str:
    digits, _e, power = outline.partition("e")
    whole, _point, decimals = digits.partition(".")
    exponent = size.adjusted() // len(whole) * len(whole) if size else 0
    if Decimal(f"{size.scaleb(-exponent):.{len(decimals)}f}") >= 10 ** len(whole):  # 9.99 is 10.0
        exponent += len(whole)
    texts = list(digits)
    _place_digits(size.scaleb(-exponent), digits, texts)
    mark = next((part.text for part in parts if len(part.code) == 2), "E+")
    sign = "-" if exponent < 0 else mark[1].strip("-")
    return f"{''.join(texts)}{mark[0]}{sign}{abs(exponent):0{len(power)}d}"
