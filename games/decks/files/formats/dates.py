"""A date, a time or a duration, by one section of a spreadsheet's format."""

import datetime
import re
from collections.abc import Sequence
from contextlib import suppress
from locale import windows_locale

from django.utils.translation import get_language

from games.decks.files.formats.numbers import Part, decimal_separator

EPOCH_1900 = datetime.datetime(1899, 12, 30)  # noqa: DTZ001 (a sheet has no time zone)
OUT_OF_RANGE = "########"  # as a sheet shows it, which is then reported as an error

_SECONDS = {"h": 3600, "m": 60, "s": 1}
_WIDTHS = {3: "abbreviated", 5: "narrow"}


def shown_date(days: float, parts: Sequence[Part], locale: str, epoch: datetime.datetime) -> str:
    codes = _with_minutes([part.code for part in parts])
    ticking = re.search(r"s\]?\.(0{1,3})", "".join(code or " " for code in codes))
    places = len(ticking[1]) if ticking else 0
    elapsed = any(code.startswith("[") for code in codes)
    try:
        ticks = round((abs(days) if elapsed else days) * 86_400 * 10**places)
        seconds, ticks = divmod(ticks, 10**places)
        moment = epoch + datetime.timedelta(seconds=seconds)
    except OverflowError:
        return OUT_OF_RANGE
    # Excel counts a 29 February 1900, so that its first days are one later than the epoch says.
    date = moment + datetime.timedelta(days=epoch == EPOCH_1900 and 1 <= days < 60)
    hour = moment.hour % 12 or 12 if {"am/pm", "a/p"} & set(codes) else moment.hour
    numbers = {"d": date.day, "m": date.month, "h": hour, "'": moment.minute, "s": moment.second}
    decimals = list(f"{ticks:0{places}d}") if places else []
    texts = ["-" * (elapsed and days < 0)]
    for at, (code, part) in enumerate(zip(codes, parts, strict=True)):
        letter, text = code[:1], part.text
        if letter == "[" and len(code) > 2:
            text = f"{seconds // _SECONDS[code[1]]:0{len(code) - 2}d}"
        elif letter == "y":
            text = f"{date.year:04d}"[-2 if len(code) < 3 else 0 :]
        elif letter in ("d", "m") and len(code) > 2:
            text = _name(code, date.month if letter == "m" else moment.weekday(), locale)
        elif letter in numbers:
            text = f"{numbers[letter]:0{min(len(code), 2)}d}"
        elif code in ("am/pm", "a/p"):
            text = (text.upper() if code == "am/pm" else text).split("/")[moment.hour >= 12]
        elif code == "." and decimals and codes[at + 1 : at + 2] == ["0"]:
            text = decimal_separator()
        elif code == "0" and decimals:
            text = decimals.pop(0)
        texts.append(text)
    return "".join(texts)


def _with_minutes(codes: list[str]) -> list[str]:
    """After hours or before seconds, `mm` is not the month. It becomes `''`."""
    codes = ["" if code == "'" else code for code in codes]
    fields = [
        (at, code.strip("[")[0]) for at, code in enumerate(codes) if re.match(r"\[?[ymdhs]", code)
    ]
    letters = "".join(letter for _at, letter in fields)
    for found in re.finditer("(?<=h)m|m(?=s)", letters):
        at = fields[found.start()][0]
        if codes[at] in ("m", "mm"):
            codes[at] = "'" * len(codes[at])
    return codes


def _name(code: str, number: int, locale: str) -> str:
    """Of a month or a day: in the format's own language if it has one, or else the reader's."""
    from babel import Locale, UnknownLocaleError  # slow to load, and seldom needed

    language = Locale.parse(get_language(), sep="-")
    with suppress(ValueError, UnknownLocaleError):
        if re.fullmatch("[0-9a-f]{3,8}", locale):
            locale = windows_locale.get(int(locale, 16) & 0xFFFF, "")
        language = Locale.parse(re.split("[-_]", locale)[0])
    if code[0] == "m":
        return str(language.months["format"][_WIDTHS.get(len(code), "wide")][number])
    return str(language.days["format"]["abbreviated" if len(code) == 3 else "wide"][number])
