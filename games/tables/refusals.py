"""Why an action changed nothing. Each message is meant for the person who asked."""


class Refusal(Exception):
    pass


class Forbidden(Refusal):
    """Not this person's to do."""


class Illegal(Refusal):
    """Against the rules."""


class Stale(Refusal):
    """Made for a version of the game that has passed."""


class Repeated(Stale):
    """This very move is already in the log: a double tap, or a page that sent it again."""
