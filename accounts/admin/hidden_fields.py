"""Django's admin trusts the hidden fields of its own pages. These do not."""

from typing import Any

from django.contrib.admin import ModelAdmin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.widgets import AutocompleteSelect
from django.core.exceptions import BadRequest, ValidationError
from django.db import IntegrityError
from django.http import HttpRequest


def could_be_key(model: Any, text: object) -> bool:
    key = model._meta.pk
    try:
        key.run_validators(key.to_python(text))
    except ValidationError:
        return False
    return True


class _Picker(AutocompleteSelect):
    template_name = "admin/_finder.html"

    def optgroups(self, name: str, value: Any, attrs: Any = None) -> Any:
        model = self.field.related_model
        return super().optgroups(name, [key for key in value if could_be_key(model, key)], attrs)


class CheckedPickers:
    """For a page or an inline whose fields point to other rows."""

    def formfield_for_dbfield(self: Any, db_field: Any, request: Any, **kwargs: Any) -> Any:
        """The site's own plain fields, without the buttons that add or delete the other row."""
        if not db_field.many_to_one:
            return db_field.formfield(**kwargs)
        if db_field.name in self.get_autocomplete_fields(request):
            kwargs["widget"] = _Picker(db_field, self.admin_site)
        return self.formfield_for_foreignkey(db_field, request, **kwargs)


class CheckedAdmin(CheckedPickers, ModelAdmin):  # type: ignore[type-arg]
    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        return super().get_object(request, object_id, from_field or None)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        ticked = request.POST.getlist(ACTION_CHECKBOX_NAME)
        if not all(could_be_key(self.model, key) for key in ticked):
            raise BadRequest
        return super().changelist_view(request, extra_context)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if "_saveasnew" in request.POST:  # which no page offers
            raise BadRequest
        try:
            return super().changeform_view(request, *args, **kwargs)
        except IntegrityError as error:  # the rows are not those that the page showed
            raise BadRequest from error
