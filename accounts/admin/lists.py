"""A list of the admin panel, as the plain values that its template lays out."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.contrib.admin.templatetags.admin_list import result_headers
from django.contrib.admin.utils import lookup_field
from django.contrib.admin.views.main import PAGE_VAR, SEARCH_VAR, ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import yesno
from django.template.loader import render_to_string
from django.utils.functional import cached_property

from accounts.sorting import Folded

TICK_COLUMN = "action_checkbox"  # which the template renders itself


def _regardless_of_case(key: Any) -> Any:
    if not (isinstance(key, str) and key.endswith("name")):
        return key
    return Folded(key[1:]).desc() if key.startswith("-") else Folded(key).asc()


def moment(at: datetime) -> str:
    return render_to_string("admin/_moment.html", {"at": at})


class Listing(ChangeList):
    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        """Names sort regardless of case, whichever column was chosen."""
        return [_regardless_of_case(key) for key in super().get_ordering(request, queryset)]

    @cached_property
    def columns(self) -> list[dict[str, Any]]:
        headers = zip(self.list_display, result_headers(self), strict=True)
        return [{**header, "name": name} for name, header in headers if name != TICK_COLUMN]

    def rows(self) -> Iterator[tuple[Any, str, list[tuple[str, Any]]]]:
        """Each thing, its address, and its cells with their headers, which a phone repeats."""
        for thing in self.result_list:
            cells = [(each["text"], self._cell(thing, each["name"])) for each in self.columns]
            yield thing, self.url_for_result(thing), cells

    def _cell(self, thing: Any, name: str) -> Any:
        field, _attribute, value = lookup_field(name, thing, self.model_admin)
        if isinstance(value, bool):
            return str(yesno(value)).capitalize()
        if isinstance(value, datetime):
            return moment(value)
        if field and field.choices:
            value = dict(field.flatchoices).get(value)
        return "–" if value in (None, "") else value

    def filters(self) -> list[tuple[Any, list[Any]]]:
        return [(spec.title, list(spec.choices(self))) for spec in self.filter_specs]

    def kept_by_a_search(self) -> list[tuple[str, str]]:
        """The filters and the order."""
        kept = self.filter_params.items()
        return [(name, value) for name, values in kept if name != SEARCH_VAR for value in values]

    def pages(self) -> Iterator[tuple[int | str, str]]:
        """Numbers with their addresses. An ellipsis has none."""
        page = self.paginator.get_page(self.page_num).number  # which `?all` leaves unchecked
        for number in self.paginator.get_elided_page_range(page, on_each_side=1, on_ends=1):
            yield (
                number,
                self.get_query_string({PAGE_VAR: number}) if isinstance(number, int) else "",
            )
