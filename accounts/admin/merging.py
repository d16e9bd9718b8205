"""A page of the panel that was opened earlier overwrites nothing.

The page carries a digest of each value that it showed. When it comes back, a field that its person
did not touch takes today's value. If both have changed, nothing is saved: the page is shown again
with what was typed, and says what the other change was. Saving it then is a choice.
"""

import hashlib
import json
from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib.admin import ModelAdmin
from django.contrib.admin.utils import flatten_fieldsets, unquote
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, QueryDict
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

SHOWN = "shown"  # the hidden field that holds the digests
ORDER = "order"  # a form's field that lists its inline rows, by their prefixes

Digests = dict[str, str]  # by field
Page = dict[str, Digests]  # the form's under "", then each inline row's, in their order


def _texts(field: forms.Field, value: Any) -> list[str]:
    """What a browser sends for that value."""
    if isinstance(field.widget, forms.CheckboxInput):
        return ["on"] if value else []
    shown: Any = field.widget.format_value(field.prepare_value(value))
    return [str(each) for each in (shown if isinstance(shown, list) else [shown]) if each]


def _digest(texts: list[str]) -> str:
    words = sorted(text.split() for text in texts)  # browsers rewrite line breaks
    return hashlib.sha256(json.dumps(words).encode()).hexdigest()[:12]


def _digests(form: Any) -> Digests:
    fields = (each for each in form if not each.field.disabled)
    return {each.name: _digest(_texts(each.field, each.initial)) for each in fields}


def _rows(formset: Any) -> dict[str, Any]:
    return {f"{formset.prefix}:{row.instance.pk}": row for row in formset.initial_forms}


def _page(form: Any, formsets: Iterable[Any]) -> Page:
    rows = {key: _digests(row) for formset in formsets for key, row in _rows(formset).items()}
    return {"": _digests(form), **rows}


def _shown_by(data: QueryDict) -> Page:
    try:
        return {key: dict(digests) for key, digests in json.loads(data[SHOWN]).items()}  # type: ignore[arg-type]
    except (AttributeError, RecursionError, TypeError, ValueError) as error:
        raise BadRequest from error


class _Merge:
    """What was sent, as if it had been typed on today's page."""

    def __init__(self, sent: QueryDict, form: Any, formsets: Iterable[Any]) -> None:
        self.sent, self.data, self.shown = sent, sent.copy(), _shown_by(sent)
        self.conflicts: list[str] = []
        self.prefixes: dict[str, str] = {}  # each row's new one, by the one that it was sent with
        self.reordered = False
        if form.instance.pk is not None:
            self.merge_fields(form, "", self.shown.get("", {}))
        for formset in formsets:
            self.merge_rows(formset)
        if ORDER in self.touched(form, "", self.shown.get("", {})):
            words = (self.prefixes.get(word, word) for word in sent.get(ORDER, "").split())
            self.data[ORDER] = " ".join(words)
            if self.reordered:
                self.conflict(form[ORDER])

    def typed(self, field: forms.BoundField, prefix: str) -> list[str]:
        name = f"{prefix}-{field.name}" if prefix else field.name
        return _texts(field.field, field.field.widget.value_from_datadict(self.sent, {}, name))

    def touched(self, form: Any, prefix: str, shown: Digests) -> set[str]:
        known = (each for each in form if each.name in shown)
        return {f.name for f in known if _digest(self.typed(f, prefix)) != shown[f.name]}

    def merge_fields(self, form: Any, prefix: str, shown: Digests) -> None:
        touched, today = self.touched(form, prefix, shown), _digests(form)
        for field in form:
            texts = _texts(field.field, field.initial)
            if field.name in touched:
                texts = self.typed(field, prefix)
                if today.get(field.name) not in (shown[field.name], _digest(texts)):
                    self.conflict(field)
            self.data.setlist(field.html_name, texts)
        if "DELETE" in touched and today != shown:
            message = _("« %(name)s », which you are removing, has been changed.")
            self.conflicts.append(message % {"name": form.instance})

    def merge_rows(self, formset: Any) -> None:
        """Today's rows come first, then those that this page adds."""
        name, blank, rows = formset.prefix, formset.empty_form, _rows(formset)
        count = type(formset)(self.sent, prefix=name).total_form_count()
        sent, added = {}, []
        for prefix in map(formset.add_prefix, range(count)):
            self.prefixes[prefix] = ""
            pk = self.sent.get(f"{prefix}-{formset.model._meta.pk.name}")
            touched = self.touched(blank, prefix, self.shown.get(key := f"{name}:{pk}", {}))
            if key in rows:
                sent[key] = prefix
            elif not pk or formset.instance.pk is None:
                added.append(prefix)
            elif touched and "DELETE" not in touched:
                added.append(prefix)
                self.conflicts.append(_("Something that you changed has been removed: see below."))
        for key, row in rows.items():
            self.merge_fields(
                row, sent.get(key, ""), self.shown.get(key, {}) if key in sent else {}
            )
            self.prefixes[sent.get(key, "")] = row.prefix
        for place, prefix in enumerate(added, len(rows)):
            self.prefixes[prefix] = formset.add_prefix(place)
            for field in blank:
                link = field.name in (formset.model._meta.pk.name, formset.fk.name)
                texts = [] if link else self.typed(field, prefix)
                self.data.setlist(f"{self.prefixes[prefix]}-{field.name}", texts)
        self.data[f"{name}-INITIAL_FORMS"] = str(len(rows))
        self.data[f"{name}-TOTAL_FORMS"] = str(len(rows) + len(added))
        before = [key for key in self.shown if key in rows]
        self.reordered |= before != [key for key in rows if key in self.shown]

    def conflict(self, field: Any) -> None:
        label, value = capfirst(field.label), field.initial
        if field.form.prefix:
            label = f"{field.form.instance} · {label}"
        if isinstance(field.field, forms.ModelChoiceField):
            choices: Any = field.field.queryset
            value = ", ".join(map(str, choices.filter(pk__in=_texts(field.field, value))))
        elif isinstance(field.field, forms.ChoiceField):
            value = dict(field.field.choices).get(value)  # type: ignore[arg-type]
        if field.is_hidden or not value:
            message = _("%(field)s: changed in the meantime.")
        else:
            message = _("%(field)s: changed in the meantime to « %(value)s ».")
        self.conflicts.append(message % {"field": label, "value": value})


class MergingAdmin(ModelAdmin):  # type: ignore[type-arg]
    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> Any:
        if not (object_id and SHOWN in request.POST and self.has_change_permission(request)):
            return super().changeform_view(request, object_id, form_url, extra_context)
        with transaction.atomic():
            if thing := self._locked(request, object_id):
                conflicts = self._merge(request, thing)
            elif self.has_add_permission(request) and not hasattr(self, "add_form"):
                self._merge(request, None)  # what was typed goes to the page that makes a new one
                conflicts = [_("All of it has been deleted. Saving makes it anew.")]
                object_id = None
                form_url = reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_add")
            else:
                conflicts = []
            request.conflicts = conflicts  # type: ignore[attr-defined]
            context = {"conflicts": conflicts, **(extra_context or {})}
            return super().changeform_view(request, object_id, form_url, context)

    def _locked(self, request: HttpRequest, object_id: str) -> Any:
        """Two pages saved in the same second take turns."""
        if thing := self.get_object(request, unquote(object_id)):
            self.model._base_manager.select_for_update(no_key=True).filter(pk=thing.pk).first()
        return thing and self.get_object(request, unquote(object_id))

    def _merge(self, request: HttpRequest, thing: Any) -> list[str]:
        fields = flatten_fieldsets(self.get_fieldsets(request, thing))
        form = self.get_form(request, thing, change=bool(thing), fields=fields)(instance=thing)
        formsets = [
            formset(instance=thing, queryset=inline.get_queryset(request))
            for formset, inline in self.get_formsets_with_inlines(request, thing)
        ]
        merge = _Merge(request.POST, form, formsets)
        request.POST = merge.data  # type: ignore[assignment]
        return merge.conflicts

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Nothing is saved if the request has `conflicts`, or another `refusal`."""
        refusal = getattr(request, "refusal", "")
        if getattr(request, "conflicts", None):
            refusal = _(
                "Something has changed since you opened this page, so nothing was saved. "
                "What you typed is still here. Save again to keep your version."
            )
        form: Any = super().get_form(request, *args, **kwargs)
        if not refusal:
            return form

        class Refused(form):  # type: ignore[misc]
            def clean(self) -> Any:
                super().clean()
                raise forms.ValidationError(refusal)

        return Refused

    def render_change_form(
        self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any
    ) -> Any:
        if kwargs.get("obj") and self.has_change_permission(request):
            formsets = (each.formset for each in context["inline_admin_formsets"])
            context[SHOWN] = json.dumps(_page(context["adminform"].form, formsets))
        return super().render_change_form(request, context, *args, **kwargs)
