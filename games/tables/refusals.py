"""Why an action changed nothing. Each message is meant for the person who asked."""


class Refusal(Exception):
    status = 409  # over HTTP


class Forbidden(Refusal):
    """This person may not do that."""

    status = 403


class Unwelcome(Forbidden):
    """This table is not for this person, though it might be for their account."""


class NoCards(Refusal):
    """Too many of a table's families have been deleted, or withdrawn, since it was set."""


class TooSoon(Refusal):
    """Over a rate limit."""

    status = 429


class Illegal(Refusal):
    """Against the rules."""


class Stale(Refusal):
    """Made for a version of the game that has passed."""


class Repeated(Stale):
    """This very move is already in the log: a double tap, or a page that sent it again."""
