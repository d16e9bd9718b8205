"""One child's name: finding it in a cell, and keeping no more of it than a class needs."""

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from accounts.names import folded, tidy_name
from games.decks.files.formats.error_cells import is_error
from games.decks.words import plain

_BULLET = re.compile(
    r"^(?:\d+\s*[.)°:–-]*|[a-z]\)|[•·*–—-]"
    r"|(?i:filles|gar[çc]ons|girls|boys|[ée]l[èe]ves|pupils|pr[ée]noms|c[pem]\d?)\s?:(?=\s*[^\W\d]))\s*"
)
_MARKUP = re.compile(r"</?[a-z]{1,6}>|\*")  # bold, copied from a page or a chat
_BRACKET = re.compile(r"[(\[]([^)\]]*)[)\]]?")
_INITIAL = re.compile(r"(?:[^\W\d_]{1,3}\.-?)+|[^\W\d_]")
_NUMBERED = re.compile(r"[^\W\d_]{3,} ?\d{1,2}")  # « Léa 2 », « Élève 12 »
_PREFIX = re.compile(r"^(?:[dDlL]['’]|Ma?c(?=[A-Z])|(?i:[ae]l|de|le|ben)-)")  # d’ARGENT, McLEOD
_CIVILITY = re.compile(r"(?:M\.|(?i:mr|mme|mlle|mrs|ms|miss|monsieur|madame)\.?) ")
_PARTICLES = re.compile(
    "de|du|des|d|la|le|les|van|von|der|den|ter|ten|da|do|dos|das|di|del|della|el|al|ben|bin|ait|"
    "ould|mac|mc|saint|st"
)
# After a name in a line of text, or alone in a column beside it.
_DETAILS = re.compile(
    "feminin|masculin|fille|garcon|female|male|girl|boy|nee|cp|gs|ps|tps|ulis|"
    "externe|interne|dp|(?:demi )?pension(?:naire)?|redoublante?"
)
_MONTH = re.compile(
    "janv(?:ier)?|fevr?(?:ier)?|mars|avr(?:il)?|mai|juin|juil(?:let)?|aout|sept?(?:embre|ember)?|"
    "oct(?:obre|ober)?|nov(?:embre|ember)?|dec(?:embre|ember)?|"
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
)
# In a list's titles, headers and totals.
_TITLES = re.compile(
    "classe|classes|liste|total|effectif|effectifs|eleve|eleves|ecole|college|lycee|annee|"
    "groupe|enseignant|enseignante|professeur|maitresse|nom|noms|prenom|prenoms|naissance|sexe|"
    "filles|garcons|niveau|division|class|list|pupil|pupils|student|students|classmates|school|"
    "year|teacher|teachers|name|names|surname|birth|gender|girls|boys"
)


class Name(NamedTuple):
    first: str
    surname: str = ""
    mark: str = ""  # an initial or a number that was typed after it
    bracket: str = ""
    surname_first: bool | None = None  # if its capitals or a comma showed the order
    unsure: bool = False

    @property
    def undecided(self) -> bool:
        """« Marie Lou » and « Léa Roux » look alike."""
        return " " in self.first and not self.surname


def is_title(cell: str) -> bool:
    """« Classe de CM1 », « Total : 25 », « Page 1/2 »."""
    cell = _BRACKET.sub("", _BULLET.sub("", cell)).strip()
    if _NUMBERED.fullmatch(cell):
        return bool(re.match("(?i)page|class|total|effectif|year|grade", cell))
    return ":" in cell or bool(
        re.match(r"(?i)page \d", cell) or any(map(_TITLES.fullmatch, plain(cell).split()))
    )


def without_civility(cell: str) -> str:
    return cell[found.end() :] if (found := _CIVILITY.match(cell)) else cell


def read_name(cell: str, *, first_names_only: bool = False) -> Name | None:
    """A surname is known by its capitals, or by a comma. Dates and other details are dropped."""
    if is_error(cell):
        return None
    cell = _BULLET.sub("", tidy_name(_MARKUP.sub("", cell)).strip('"“”«» '))
    bracket = found[1].strip() if (found := _BRACKET.search(cell)) else ""
    bracket = "" if _is_private(bracket) else bracket
    cell = _unglued(_BRACKET.sub(" ", cell).strip())
    if _NUMBERED.fullmatch(cell):
        first, _space, number = cell.partition(" ")
        return Name(first, mark=number, bracket=bracket)
    before, _comma, after = cell.partition(",")
    words, more = _words(before if first_names_only else cell)
    if not words:
        return None
    if name := _by_capitals(words):
        return name._replace(bracket=bracket, unsure=name.unsure or more)
    if not first_names_only and (surname := _words(before)[0]) and (given := _words(after)[0]):
        return with_surname(Name(" ".join(given), "", "", bracket, True), " ".join(surname))
    mark = words.pop() if len(words) > 1 and _INITIAL.fullmatch(words[-1]) else ""
    return Name(" ".join(words).rstrip("."), mark=mark, bracket=bracket, unsure=more)


def _is_private(bracket: str) -> bool:
    """A birthday or an address, with which no child should be told apart."""
    words = plain(bracket).split()
    dated = any(map(_MONTH.fullmatch, words)) and any(map(str.isdigit, bracket))
    return dated or bool({"ne", "nee", "born"} & set(words) or re.search(r"@|\d[/.]\d", bracket))


def _unglued(cell: str) -> str:
    """« ROUX/Léa » and « PETIT-Hugo »."""
    found = re.fullmatch(r"([^\W\d_]{3,})[-/]([^\W\d_]{3,})", cell)
    return " ".join(found.groups()) if found and found[1].isupper() != found[2].isupper() else cell


def _words(text: str) -> tuple[list[str], bool]:
    """Those before any date, address or sex, and whether another name may come after it."""
    tokens = re.findall(r"[^\s,;/]*@\S*|[^\s,;_]+", text)
    words = list(takewhile(_is_word, tokens))
    if tokens[1:] and tokens[0].isalpha() and not words:  # « GARÇON Léa »
        words = [tokens[0], *takewhile(_is_word, tokens[1:])]
    rest = tokens[len(words) :]
    # A login such as lea.roux is two words.
    words = [part for word in words for part in re.split(r"(?<=\w\w)\.(?=\w\w)", word)]
    words = [word for word in words if any(map(str.isalpha, word))]
    if rest and len(words) > 1 and words[-1] in ("F", "G", "M"):
        words.pop()
    given = [word for word in words if not (_in_capitals(word) or _is_particle(word))]
    if rest and rest[0].isdecimal() and len(given) > 1 and _MONTH.fullmatch(plain(words[-1])):
        words.pop()  # « Léa mars 2016 », but Avril is a first name too
    if len(words) == 1 and len(words[0]) == 1 and words[0].isascii():
        return [], False
    return words, bool(_by_capitals([word for word in rest if _is_word(word)]))


def _is_word(token: str) -> bool:
    return not re.search(r"[\d@]", token) and not _DETAILS.fullmatch(plain(token)) and token != "né"


def _in_capitals(word: str) -> bool:
    word = _PREFIX.sub("", word)
    return word.isupper() and sum(map(str.isalpha, word)) > 1 and not _INITIAL.fullmatch(word)


def _by_capitals(words: list[str]) -> Name | None:
    start = next((at for at, word in enumerate(words) if _in_capitals(word)), None)
    if start is None:
        return None
    end = start + 1
    for at in range(end, len(words)):  # « ROUX de LA TOUR »
        if _in_capitals(words[at]):
            end = at + 1
        elif not _is_particle(words[at]):
            break
    after = list(takewhile(lambda word: not _in_capitals(word), words[end:]))
    after = [word for word in after if not _INITIAL.fullmatch(word)]
    before = list(dropwhile(_is_particle, reversed(words[:start])))[::-1]
    if not (before or after):
        before = [word for word in words[:start][:1] if not word.islower()]  # « Ben MARTIN »
    if not (given := before or after):
        return None
    spare = words[end:] if before else words[end + len(after) :]
    # After the surname, a second word may be another column's: « PETIT Hugo Paris ».
    unsure = any(len(word) > 2 for word in spare) or (not before and len(after) > 1)
    name = Name(" ".join(given), surname_first=not before, unsure=unsure)
    return with_surname(name, " ".join(words[len(before) : end]))


def _is_particle(word: str) -> bool:
    return bool(_PARTICLES.fullmatch(plain(word)))


def with_surname(name: Name, surname: str) -> Name:
    """From an official list, which may give every first name, in capitals."""
    given, again = name.first.title() if name.first.isupper() else name.first, re.escape(surname)
    words = re.sub(rf"(?i)^{again} | {again}$", "", given, count=1).split()
    first = " ".join(words[:1] if len(words) > 2 else words)
    return name._replace(first=first, surname=surname, unsure=name.unsure or len(words) > 2)


def in_this_order(name: Name, *, surname_first: bool) -> Name:
    """Of three words only one is kept, since the middle one may be the surname's."""
    words = name.first.split()
    first = words.pop(-1 if surname_first else 0)
    return with_surname(name._replace(first=first, unsure=len(words) > 1), " ".join(words))


def told_apart(name: Name, names: Sequence[Name], members: Sequence[str]) -> str:
    """Only a namesake, in `names` or among the group's `members`, gets a bracket or an initial."""
    if name.mark:
        return f"{name.first} {name.mark}"
    key = folded(name.first)
    namesakes = [other for other in names if other is not name and folded(other.first) == key]
    marks = [mark for first, mark in map(_first_and_mark, members) if first == key]
    if not (namesakes or marks):
        return name.first
    if (bracket := _bracket(name)) and bracket not in map(_bracket, namesakes):
        return f"{name.first} ({bracket})"
    if not (own := _letters(name)):
        return name.first
    others = [_letters(other) for other in namesakes]
    # Never the whole of a short surname.
    starts = (own[:length] for length in range(1, min(4, len(own))))
    free = (start for start in starts if not any(other.startswith(start) for other in others))
    return f"{name.first} {next(free, own[0]).capitalize()}."


def may_be(name: Name, member: str) -> bool:
    """Whether this child could be the one whom the group knows under that name."""
    first, mark = _first_and_mark(member)
    if first != folded(name.first):
        return False
    if not mark or name.mark:
        return mark == plain(name.mark)
    return mark == plain(name.bracket) or folded(_letters(name)).startswith(mark)


def _first_and_mark(member: str) -> tuple[str, str]:
    found = re.fullmatch(rf"(.+?) (\(.*\)|\d+|{_INITIAL.pattern})", member)
    return (folded(found[1]), plain(found[2])) if found else (folded(member), "")


def _bracket(name: Name) -> str:
    """A class or a nickname, but neither a date nor what may be a surname."""
    capitalised = any(
        len(w) > 2 and w.isalpha() and not w.islower() for w in re.split(r"\W", name.bracket)
    )
    return "" if capitalised or sum(map(str.isdigit, name.bracket)) > 2 else name.bracket


def _letters(name: Name) -> str:
    """Of the surname, from the word by which a class would know it: T for « de LA TOUR »."""
    words = (name.surname or name.bracket).split()
    words = list(dropwhile(_is_particle, words)) or words
    return "".join(filter(str.isalpha, re.sub("(?i)^[dl]['’]", "", "".join(words)))).casefold()
