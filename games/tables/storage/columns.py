"""Converting between models and the rows of the hand-written SQL in statements.py."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

Row = TypeVar("Row", bound=models.Model)


class Columns(Generic[Row]):
    """Some columns of a model, or all, with the conversions that the ORM would apply."""

    def __init__(self, model: type[Row], *names: str) -> None:
        database, meta = connections[DEFAULT_DB_ALIAS], model._meta
        quote = database.ops.quote_name
        self.model, self.table = model, quote(meta.db_table)
        self.fields = [f for f in meta.concrete_fields if f.name in names or not names]
        self.names = [quote(str(field.column)) for field in self.fields]
        self.listed = ", ".join(f"{self.table}.{name}" for name in self.names)
        self._attributes = [field.attname for field in self.fields]
        self._conversions: list[tuple[int, Callable[..., Any], Any]] = [
            (place, convert, field.cached_col)
            for place, field in enumerate(self.fields)
            for convert in _converters(field.cached_col, database)
        ]

    def read(self, values: Sequence[Any], database: Any) -> Row:
        """The instance that a row begins with. Its other fields are deferred."""
        own = list(values[: len(self.fields)])
        for place, convert, column in self._conversions:
            if own[place] is not None:
                own[place] = convert(own[place], column, database)
        return self.model.from_db(DEFAULT_DB_ALIAS, self._attributes, own)

    def values_of(self, row: Row, database: Any) -> list[Any]:
        return [f.get_db_prep_save(getattr(row, f.attname), database) for f in self.fields]


def _converters(column: Any, database: Any) -> list[Any]:
    if isinstance(column.output_field, models.BooleanField):
        return []  # both drivers give a column's booleans as such
    return [*database.ops.get_db_converters(column), *column.get_db_converters(database)]


def fetch(database: Any, sql: str, *values: Any) -> list[tuple[Any, ...]]:
    with database.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def run(database: Any, sql: str, values: Sequence[Any]) -> None:
    with database.cursor() as cursor:
        cursor.execute(sql, values)
