from collections.abc import Callable
from importlib import import_module
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, BaseUserCreationForm, UserChangeForm
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from accounts import actions
from accounts.admin.base import PanelAdmin, person_of
from accounts.admin.lists import moment
from accounts.forms import Choices, NotTheUsername
from accounts.models import Role, SiteRules, User
from accounts.reauthentication import ask_for_password

import_module("accounts.groups.admin")  # which the panel would not find by itself
admin.site.unregister(Group)  # roles take their place

ROLE_HELP = _(
    "A deck editor makes and manages their own collections here. "
    "An administrator also manages everyone’s, the people and the tables."
)


def role_field() -> forms.ChoiceField:
    offered = [(role.value, role.label) for role in Role if role != Role.GUEST]
    return forms.ChoiceField(
        label=_("Role"), choices=offered, initial=Role.PLAYER, widget=Choices, help_text=ROLE_HELP
    )


class NewPersonForm(BaseUserCreationForm):  # type: ignore[type-arg]
    role = role_field()


class PersonForm(UserChangeForm):  # type: ignore[type-arg]
    role = role_field()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["role"] = self.instance.role
        if active := self.fields.get("is_active"):
            active.help_text = _("Untick it to ban this person.")

    def clean_username(self) -> str:
        username = str(self.cleaned_data["username"])
        if username != self.instance.username and self.instance.check_password(username):
            raise forms.ValidationError(NotTheUsername().get_help_text())
        return username


class SetPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    """Without Django's offer to turn the password off, which would leave a pupil's card working."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.pop("usable_password", None)


class RoleFilter(admin.SimpleListFilter):
    title, parameter_name = _("role"), "role"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return Role.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        conditions: dict[str | None, Q] = {
            Role.GUEST: Q(is_guest=True),
            Role.PLAYER: Q(is_guest=False, is_staff=False),
            Role.EDITOR: Q(is_staff=True, is_superuser=False),
            Role.ADMINISTRATOR: Q(is_superuser=True),
        }
        return queryset.filter(conditions.get(self.value(), Q()))


@admin.register(User)
class PersonAdmin(PanelAdmin, UserAdmin):  # type: ignore[type-arg]
    form, add_form, change_password_form = PersonForm, NewPersonForm, SetPasswordForm
    list_display = ["display_name", "account", "role_name", "is_active", "joined"]
    list_filter = [RoleFilter, "is_active"]
    search_fields = ["username", "display_name", "email"]
    name_field = "display_name"
    ordering = ["is_guest", "-date_joined"]
    readonly_fields = ["new_password", "role_name", "logged_in", "joined"]
    add_title = _("New account")
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2", "role"]})]
    actions = ["ban", "lift_ban"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return User.objects.filter(is_erased=False).order_by(*self.ordering)

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if not obj:
            return self.add_fieldsets
        email = [] if obj.is_pupil else ["email"]
        account = [] if obj.is_guest else ["username", "new_password", *email]
        # Nobody takes away their own role: a site must keep an administrator.
        fixed = obj.is_guest or obj == request.user
        rights = ["role_name" if fixed else "role", *(["is_active"] * (obj != request.user))]
        return [(None, {"fields": ["display_name", *account, *rights, "logged_in", "joined"]})]

    def get_form(self, request: HttpRequest, obj: User | None = None, **kwargs: Any) -> Any:  # type: ignore[override]
        form = super().get_form(request, obj, **kwargs)
        if obj and (obj.is_guest or obj == request.user):
            del form.base_fields["role"]
        return form

    def user_change_password(
        self, request: HttpRequest, id: str, form_url: str = ""
    ) -> HttpResponse:
        question = ask_for_password(request) if self.has_access(request) else None
        return question or super().user_change_password(request, id, form_url)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_access(request) and obj != request.user

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """No other row goes with a person. The third item is what forbids the deletion."""
        return [str(each) for each in objs], {}, {each for each in objs if each == request.user}, []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        actions.erase(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for person in queryset:
            actions.erase(person)

    @admin.action(description=_("Ban"), permissions=["change"])
    def ban(self, request: HttpRequest, chosen: QuerySet[User]) -> None:
        if person_of(request) in chosen:
            self.message_user(request, _("You cannot ban yourself."), messages.ERROR)
        others = [person for person in chosen if person != request.user]
        self._apply(request, actions.ban, others, gettext_noop("Banned"))

    @admin.action(description=_("Lift the ban"), permissions=["change"])
    def lift_ban(self, request: HttpRequest, chosen: QuerySet[User]) -> None:
        self._apply(request, actions.lift_ban, list(chosen), gettext_noop("Ban lifted"))

    def _apply(
        self, request: HttpRequest, action: Callable[[User], None], people: list[User], what: str
    ) -> None:
        for person in people:
            action(person)
            self.log_change(request, person, what)
        if people:
            blanks = {"what": _(what), "names": ", ".join(map(str, people))}
            self.message_user(request, _("%(what)s: %(names)s.") % blanks, messages.SUCCESS)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if role := form.cleaned_data.get("role"):
            obj.is_staff, obj.is_superuser = role != Role.PLAYER, role == Role.ADMINISTRATOR
        super().save_model(request, obj, form, change)

    @admin.display(description=_("username"), ordering="username")
    def account(self, person: User) -> str:
        return "–" if person.is_guest else person.username

    @admin.display(description=_("Password"))
    def new_password(self, person: User) -> str:
        link = reverse("admin:auth_user_password_change", args=[person.pk])
        return format_html('<a class="button" href="{}">{}</a>', link, _("Set a new one"))

    @admin.display(description=_("Role"))
    def role_name(self, person: User) -> str:
        return str(person.role.label)

    @admin.display(description=_("last login"))
    def logged_in(self, person: User) -> str:
        return moment(person.last_login) if person.last_login else "–"

    @admin.display(description=_("here since"), ordering="date_joined")
    def joined(self, person: User) -> str:
        return moment(person.date_joined)


class SiteRulesForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = SiteRules
        fields = ["registration_open", "guests_allowed", "pupils_allowed", "decks_allowed"]
        help_texts = {
            "registration_open": _("Otherwise, you create accounts yourself, under People."),
            "guests_allowed": _(
                "Otherwise, an account is needed to sit at a table. "
                "Guests can still finish the games that they have begun."
            ),
            "pupils_allowed": _("From a list of first names, with a login card for each."),
            "decks_allowed": _(
                "For their own groups only, and within a quota. "
                "Otherwise, the decks that they have made can still be played, but not changed."
            ),
        }


@admin.register(SiteRules)
class SiteRulesAdmin(PanelAdmin):
    """One page, for the one row."""

    form = SiteRulesForm

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_add_permission = has_delete_permission

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> SiteRules:
        return SiteRules.current()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_access(request):
            raise PermissionDenied
        return redirect("admin:accounts_siterules_change", SiteRules.current().pk)
