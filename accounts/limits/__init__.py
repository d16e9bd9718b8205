"""How much one person may ask of the site. docs/safety.md lists these figures.

A school shares one address, so whatever counts by address leaves room for a whole school.
"""

import math
from dataclasses import dataclass

from django.conf import settings
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

MAX_HEAD_BYTES = 64 * 1024  # a request's address and headers
MAX_FORM_BYTES = 256 * 1024  # its body, unless it comes from someone who makes decks
MAX_CLASS_FILE_BYTES = 2 * 1024 * 1024  # Django would write a much bigger upload to disk
MAX_SEASON_TOURNAMENTS = 200  # all are counted again when one result changes


@dataclass(frozen=True, slots=True)
class Limit:
    name: str
    each: int  # for a person, or a visitor's browser
    address: int  # for everyone behind one address, or 0 for no such limit
    seconds: int  # over which it counts, or after which to try again
    message: str

    def reached(self, most: int, wait: float = 0) -> "LimitReached":
        """`wait` is given when waiting is all that it takes."""
        blanks = {"most": number_format(most, force_grouping=True), "seconds": self.seconds}
        message = _(self.message) % (blanks | {"minutes": self.seconds // 60})
        seconds = math.ceil(wait or self.seconds)
        return LimitReached(f"{message} {_come_back(seconds)}" if wait else message, seconds)


@dataclass(frozen=True, slots=True)
class Storage:
    each: int  # for a person
    site: int  # for all of them together


class LimitReached(Exception):
    """Any view may raise it. Its message is for the person who asked."""

    status = 429

    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


def scaled(figure: int) -> int:
    """As the site's owner has raised it, with TABLEE_LIMIT_FACTOR."""
    return math.ceil(figure * float(settings.LIMIT_FACTOR))


def class_file_too_heavy() -> str:
    message = _("A class list weighs %(most)d MB at most. Copy its names, and paste them.")
    return message % {"most": MAX_CLASS_FILE_BYTES // 1024**2}


def _come_back(seconds: int) -> str:
    if seconds < 60:
        text = ngettext("Try again in %(n)d second.", "Try again in %(n)d seconds.", seconds)
        return text % {"n": seconds}
    minutes = math.ceil(seconds / 60)
    text = ngettext("Try again in %(n)d minute.", "Try again in %(n)d minutes.", minutes)
    return text % {"n": minutes}


# fmt: off
_REQUESTS = gettext_noop("Too many requests: the limit is %(most)s in %(seconds)d seconds.")
PAGES = Limit("pages", 1_000, 10_000, 10, _REQUESTS)
# Apart, so that pictures never crowd out a move, and a refusal's page has its styles.
FILES = Limit("files", 3_000, 50_000, 10, _REQUESTS)
API_CALLS = Limit("api", 3_000, 10_000, 10, _REQUESTS)

NEWCOMERS = Limit("newcomers", 100, 1_500, 600, gettext_noop(
    "Too many new guests and accounts from here: the limit is %(most)s in %(minutes)d minutes."))
WRONG_CODES = Limit("codes", 30, 1_000, 600, gettext_noop(
    "Too many wrong codes: the limit is %(most)s in %(minutes)d minutes."))
WRONG_PASSWORDS = Limit("passwords", 100, 1_000, 600, gettext_noop(
    "Too many wrong passwords: the limit is %(most)s in %(minutes)d minutes."))
RESET_MAILS = Limit("mails", 20, 1_000, 600, gettext_noop(
    "Too many mails asked for: the limit is %(most)s in %(minutes)d minutes."))
PRINTS = Limit("prints", 20, 1_000, 600, gettext_noop(
    "Too many PDFs asked for: the limit is %(most)s in %(minutes)d minutes."))
EXPORTS = Limit("exports", 30, 1_000, 600, gettext_noop(
    "Too many downloads: the limit is %(most)s in %(minutes)d minutes."))
PUPILS = Limit("pupils", 2_000, 10_000, 3_600, gettext_noop(
    "Too many new pupils: the limit is %(most)s in %(minutes)d minutes."))
CLASS_FILES = Limit("class files", 60, 1_000, 600, gettext_noop(
    "Too many class lists sent as files: the limit is %(most)s in %(minutes)d minutes."))
INVITATIONS = Limit("invitations", 200, 0, 600, gettext_noop(
    "Too many invitations and shared devices: the limit is %(most)s in %(minutes)d minutes."))
TABLE_ANSWERS = Limit("table answers", 300, 0, 60, gettext_noop(
    "Too many answers: the limit is %(most)s in %(seconds)d seconds."))
REVISING = Limit("revising", 600, 0, 600, gettext_noop(
    "Too many answers in revisions: the limit is %(most)s in %(minutes)d minutes."))

# These count what is open at once.
VISITORS_SOCKETS = Limit("sockets", 0, 3_000, 10, gettext_noop(
    "Too many visitors’ pages are open from here: the limit is %(most)s."))
OPEN_TABLES = Limit("tables", 600, 0, 60, gettext_noop(
    "You are at %(most)s open tables, which is the limit. Finish or leave one of your games."))
LIVE_TOURNAMENTS = Limit("tournaments", 50, 0, 60, gettext_noop(
    "You are organising %(most)s tournaments, which is the limit. End or cancel one first."))
LIVE_SEASONS = Limit("seasons", 20, 0, 60, gettext_noop(
    "You are organising %(most)s seasons, which is the limit. End or delete one first."))
# fmt: on

# What leaders of groups may store, when they are not editors: see games/decks/quotas.py.
LEADERS_CARDS = Storage(5_000, 100_000)
LEADERS_PHOTO_MB = Storage(100, 2_000)

# Once an address has used up its wrong guesses, each person logged in there still has these.
SPARE_GUESSES = 3
