"""Sorting names in the database as a dictionary does."""

from typing import Any

from django.db.models import Func, TextField, Value

from accounts.names import folded

_ACCENTED = [letter for letter in map(chr, range(0xC0, 0x180)) if letter.isalpha()]


class Folded(Func):
    """A text without its case and accents. `lower` alone would leave « Été » after « zoo »."""

    # config/databases/sqlite/ gives each connection this function.
    function, arity, output_field = "FOLDED", 1, TextField()

    def as_postgresql(self, compiler: Any, connection: Any, **context: Any) -> Any:
        bare = "".join(folded(letter)[0] for letter in _ACCENTED)
        letters = Value("".join(_ACCENTED)), Value(bare)
        text = Func(*self.source_expressions, *letters, function="TRANSLATE")
        return compiler.compile(Func(text, function="LOWER"))
