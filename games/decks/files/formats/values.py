"""A spreadsheet's numbers and dates, written as it showed them to whoever typed them."""

import datetime
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

from django.utils import dateformat
from django.utils.formats import get_format
from django.utils.translation import gettext as _

_DATE_PARTS = {
    **{"d": "j", "dd": "d", "ddd": "D", "dddd": "l", "yy": "y", "yyyy": "Y"},
    **{"m": "n", "mm": "m", "mmm": "M", "mmmm": "F"},
}
# Where the digits go, or else something to be shown as it is.
_NUMBER_PART = re.compile(
    r'((?:[#0]+\\? )?[?#]+/[?#\d]+|[0#?][0#?,.]*(?:E[-+]0+)?|General|@)|("[^"]*"|\\.|.)',
    re.IGNORECASE,
)
_OWN_SHORT_DATE = ("mm-dd-yy", "m/d/yy")  # Excel's codes for "as this computer writes dates"


def shown(value: object, pattern: str = "") -> str:
    if isinstance(value, bool):
        return _("TRUE") if value else _("FALSE")
    if isinstance(value, int | float):
        return _number(value, pattern.split(";")[0])
    if isinstance(value, datetime.date):
        return _date(value, pattern.split(";")[0])
    if isinstance(value, datetime.time):
        mark = "h" if re.search(r'"\s*h\s*"|\\h', pattern, re.IGNORECASE) else ":"  # 7h30
        return f"{value.hour}{mark}{value:%M}" + (f":{value:%S}" if value.second else "")
    return "" if value is None else str(value).replace("_x000D_", " ")


def _number(value: float, pattern: str) -> str:
    pattern = re.sub(r"\[\$([^\]-]*)[^\]]*\]", r'"\1"', pattern)  # a currency, with its country
    parts = _NUMBER_PART.findall(re.sub(r"\[.*?\]|[_*].", "", pattern))
    form = next((form for form, literal in parts if form), "General")
    exact = Decimal(f"{value * (100 if ('', '%') in parts else 1):.15g}")
    digits = _fraction(value, form) if "/" in form else _digits(exact, form)
    shown = [digits if each == form else "" if each else _literal(text) for each, text in parts]
    return "".join(shown) if digits in shown else digits


def _digits(exact: Decimal, form: str) -> str:
    whole, _point, places = form.partition(".")
    if form[0] not in "0#?" or "E" in form:
        return f"{exact:f}".replace(".", get_format("DECIMAL_SEPARATOR"))
    with localcontext(rounding=ROUND_HALF_UP):
        units, _point, decimals = f"{exact:{',' * (',' in whole)}.{len(places)}f}".partition(".")
    units = units.zfill(whole.count("0")).replace(",", get_format("THOUSAND_SEPARATOR"))
    decimals = decimals.rstrip("0").ljust(places.count("0"), "0")
    return units + (get_format("DECIMAL_SEPARATOR") + decimals if decimals else "")


def _fraction(value: float, form: str) -> str:
    fraction = Fraction(value).limit_denominator(100)
    whole, rest = divmod(fraction, 1)
    return f"{whole} {rest}" if " " in form and whole > 0 and rest else str(fraction)


def _literal(text: str) -> str:
    return text.strip('"').removeprefix("\\")


def _date(value: datetime.date, pattern: str) -> str:
    if pattern in _OWN_SHORT_DATE or "h" in re.sub('".*?"', "", pattern).lower() or not pattern:
        time = isinstance(value, datetime.datetime) and value.time() != datetime.time()
        return dateformat.format(value, "d/m/Y H:i" if time else "d/m/Y")
    return re.sub(
        r'"[^"]*"|\\.|d{1,4}|m{1,4}|yyyy|yy',
        lambda part: (
            dateformat.format(value, _DATE_PARTS[code])
            if (code := part[0].lower()) in _DATE_PARTS
            else _literal(part[0])
        ),
        re.sub(r"\[.*?\]", "", pattern),
        flags=re.IGNORECASE,
    )
