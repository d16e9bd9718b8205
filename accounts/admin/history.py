"""The panel's history, in sentences. Django's own put a field's label where a noun should be."""

import json
from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib.admin.models import LogEntry
from django.utils import translation
from django.utils.text import capfirst, get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext


def ticks_of(form: forms.BaseForm) -> dict[str, bool]:
    """The boxes that it changed, by their English labels, and whether each is ticked now."""
    boxes = (f for f in form if f.widget_type == "checkbox" and f.name in form.changed_data)
    with translation.override(None):
        return {str(box.field.label): form.cleaned_data[box.name] for box in boxes}


def wording(entry: LogEntry) -> str:
    """An entry holds either an English sentence or Django's list of changes."""
    if not entry.change_message.startswith("["):
        return _(entry.change_message) if entry.change_message else _("Deletion")
    changes = (change for each in json.loads(entry.change_message) for change in each.items())
    sentences = [capfirst(sentence) for change in changes for sentence in _sentences(*change)]
    return " ".join(sentences) or _("Saved with no change.")


def _sentences(kind: str, change: dict[str, Any]) -> Iterator[str]:
    row = ""
    if "name" in change:  # one of its inline rows, such as a card
        row = _("%(kind)s « %(name)s »") % {"kind": _(change["name"]), "name": change["object"]}
    if kind == "changed":
        done = list(_edits(change["fields"], change.get("ticks", {})))
    elif kind == "deleted":
        done = [pgettext("history", "deleted.")]
    else:
        done = [pgettext("history", "added.") if row else pgettext("history", "created.")]
    for what in done:
        yield _("%(row)s: %(what)s") % {"row": row, "what": what} if row else what


def _edits(labels: list[str], ticks: dict[str, bool]) -> Iterator[str]:
    if fields := [_quoted(label) for label in labels if label not in ticks]:
        message = ngettext(
            "changed the field %(names)s.", "changed the fields %(names)s.", len(fields)
        )
        yield message % {"names": get_text_list(fields, _("and"))}
    for label, ticked in ticks.items():
        message = _("ticked the box %(name)s.") if ticked else _("unticked the box %(name)s.")
        yield message % {"name": _quoted(label)}


def _quoted(label: str) -> str:
    """A catalogue has a model's field in lower case, and a form's with a capital."""
    spellings = (label[:1].lower() + label[1:], capfirst(label))
    name = next((_(each) for each in spellings if _(each) != each), label)
    return _("« %(name)s »") % {"name": capfirst(name)}
