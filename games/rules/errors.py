"""How the rules refuse."""


class RuleError(Exception):
    """A refusal, kept as a template and its blanks so that a caller can translate it.

    Blanks named `seat`, `card` and `family` hold ids, which a table shows as names.
    """

    def __init__(self, template: str, **blanks: object) -> None:
        super().__init__(template)
        self.template = template
        self.blanks = blanks

    def __str__(self) -> str:
        blanks = dict(self.blanks)
        if "seat" in blanks:
            blanks["seat"] = f"Seat {blanks['seat']}"
        return self.template % blanks


class RecordError(Exception):
    def __init__(self, cause: RuleError, entry: int | None = None) -> None:
        super().__init__(str(cause))
        self.cause = cause
        self.entry = entry  # None when the fault is outside the log


def gettext_noop(template: str) -> str:
    """Marks a template for the translators, without importing Django."""
    return template
