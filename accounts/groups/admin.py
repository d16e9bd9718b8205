"""An administrator finds a group, names its leaders, or deletes it."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import PanelAdmin, is_administrator
from accounts.admin.hidden_fields import CheckedPickers
from accounts.groups.actions import (
    class_of,
    disband,
    hand_over,
    member_ids,
    reassign_pupils,
    settle_members,
)
from accounts.groups.devices import log_out_devices
from accounts.models import Group, Membership, User


class MemberInline(CheckedPickers, admin.TabularInline):  # type: ignore[type-arg]
    model, fields, extra = Membership, ["person", "leads"], 1
    template = "admin/accounts/group/_members.html"
    autocomplete_fields = ["person"]
    ordering = ["-leads", "person__username"]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_administrator(request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Membership]:
        return super().get_queryset(request).select_related("person")


@admin.register(Group)
class GroupAdmin(PanelAdmin):
    list_display = ["name", "leaders", "closed", "size"]
    search_fields = ["name", "memberships__person__username"]
    fields = ["name", "closed"]
    name_field = "name"
    inlines = [MemberInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return Group.objects.annotate(size=Count("memberships")).order_by("name", "pk")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # a leader founds one, on the site

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "closed":
            kwargs["help_text"] = _("Nobody outside it sees its members, their games or scores.")
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def after_saving(self, request: HttpRequest, obj: Group) -> str:
        return reverse("admin:accounts_group_change", args=[obj.pk])  # to add another member

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        group = form.instance
        before, leaders = set(member_ids(group)), set(group.leaders())
        theirs = set(class_of(group).values_list("pk", flat=True))
        super().save_related(request, form, formsets, change)
        after = set(member_ids(group))
        if before - after:
            log_out_devices(group.devices.all())
            User.objects.filter(pk__in=theirs & (before - after)).update(removed_from=group.pk)
        for former in leaders - set(group.leaders()):
            hand_over(group, former)
        settle_members(group, sorted(before | after))
        reassign_pupils(group, sorted(after if set(group.leaders()) - leaders else after - before))

    def delete_model(self, request: HttpRequest, obj: Group) -> None:
        disband(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Group]) -> None:
        for group in queryset:
            disband(group)

    @admin.display(description=_("leader"))
    def leaders(self, group: Group) -> str:
        return ", ".join(sorted(leader.username for leader in group.leaders())) or "–"

    @admin.display(description=_("members"), ordering="size")
    def size(self, group: Any) -> int:
        return int(group.size)
