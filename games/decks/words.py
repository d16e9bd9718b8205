"""Names as people type them, brought to forms that can be compared."""

import re
import unicodedata
from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.names import folded

# Spanish and Italian share « la » and « un » with French, so their other articles must count too.
_ARTICLE = re.compile(
    r"(?:(?:de )?l['’ʼ] ?|(?:de la|les?|la|une?|des|du|the|an?|el|los?|las|un[oa]s?|gli) )(?=\S)",
    re.I,
)
# Controls, invisible marks and lone surrogates. The joiner inside an emoji is not one of them.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)


def tidy(text: str) -> str:
    """One line, with composed accents and single spaces. French keeps its no-break spaces."""
    text = unicodedata.normalize("NFC", _UNSEEN.sub("", text)).replace("\u202f", "\xa0")
    return re.sub(r"\s{2,}|[^\S\xa0]", " ", text).strip()


def plain(text: str) -> str:
    """Lower-case words without accents or punctuation: « L’Œuf » is `l oeuf`."""
    text = text.replace("ʼ", "'")  # an apostrophe that Unicode calls a letter
    return " ".join(re.findall(r"[^\W_]+", folded(text)))


def without_article(name: str) -> str:
    article = _ARTICLE.match(name)
    return name[article.end() :] if article else name


def capitalised(text: str) -> str:
    """A phrase gains a capital: « Le lion ». But pH, « m² de sol » and « où » stay as typed."""
    first, *others = text.split(" ")
    symbol = len(first) < 2 or any(letter.isdigit() or letter == "/" for letter in first)
    phrase = len(others) > 1 and first.islower() and not symbol
    return text[0].upper() + text[1:] if phrase or without_article(text) != text else text


def name_key(name: str) -> str:
    """The same for two spellings of a name. Accents count: « pêche » is not « péché »."""
    return card_key(name).casefold()


def card_key(name: str) -> str:
    """Case counts: an alphabet has both A and a, and a class both Pierre and « pierre »."""
    return name.replace("’", "'").replace("\xa0", " ")


def themes_of(cell: str) -> list[str]:
    named = {name_key(theme): theme for theme in map(tidy, re.split("[;,|]", cell)) if theme}
    return list(named.values())


def tidy_themes(cell: str) -> str:
    return ", ".join(themes_of(cell))


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def quoted_list(names: Sequence[str], most: int = 8) -> str:
    quoted = [_("« %(name)s »") % {"name": shortened(name, 40)} for name in names[:most]]
    return ", ".join(quoted) + ("…" if len(names) > most else "")
