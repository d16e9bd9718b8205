"""A column's values as JSON has them, and as each database takes them back."""

import json
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import connections
from django.db.models import (
    BooleanField,
    CharField,
    Field,
    FloatField,
    IntegerField,
    JSONField,
    TextField,
)
from django.utils.duration import duration_string

# A JSON column travels as its text, which keeps its keys' order and tells null from NULL.
PLAIN = (BooleanField, CharField, FloatField, IntegerField, JSONField, TextField)
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
MAYBE_UNSTORABLE_JSON = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")

Reader = Callable[[Any], Any]


def as_text(value: object) -> str:
    """What JSON has no type for, in the form that its field reads. Times keep microseconds."""
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return duration_string(value) if isinstance(value, timedelta) else str(value)


def reader_of(field: "Field[Any, Any]", altered: Counter[str]) -> Reader | None:
    """What a value needs before it is inserted, if anything. `altered` counts those it alters."""
    label, database = f"{field.model._meta.db_table}.{field.column}", connections["default"]
    while field.is_relation:
        field = field.target_field  # type: ignore[attr-defined]

    def parse(value: Any) -> Any:
        try:
            return field.get_db_prep_save(field.to_python(value), database)
        except ValidationError:
            raise ValueError(label) from None

    def fit_text(text: str) -> str:
        fitted = text.replace("\0", "\ufffd")[:longest]
        if fitted != text:
            altered[label] += 1
        return fitted

    def fit_json(text: str) -> str:
        if MAYBE_UNSTORABLE_JSON.search(text):
            data = json.loads(text)
            if (fitted := _storable(data)) != data:
                altered[label] += 1
                return json.dumps(fitted)
        return text

    if not isinstance(field, PLAIN):
        return parse
    if database.vendor == "postgresql":  # which refuses some text that SQLite lets in
        longest = field.max_length if isinstance(field, CharField) else None
        if isinstance(field, CharField | TextField):
            return fit_text
        if isinstance(field, JSONField):
            return fit_json
    return None


def _storable(data: Any) -> Any:
    if isinstance(data, str):
        return UNSTORABLE.sub("\ufffd", data)
    if isinstance(data, list):
        return [_storable(item) for item in data]
    if isinstance(data, dict):
        return {_storable(key): _storable(value) for key, value in data.items()}
    return data
