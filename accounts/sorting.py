"""Sorting names in the database as a dictionary does."""

from typing import Any

from django.db.models import Func, TextField


class Folded(Func):
    """A text without regard to case. SQLite's own `lower` would leave « Été » after « zoo »."""

    function, arity, output_field = "LOWER", 1, TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        """config/databases/sqlite/ gives each connection this function."""
        return self.as_sql(compiler, connection, function="FOLDED", **context)
