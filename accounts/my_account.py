"""The pages on which someone looks after their own account."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views import i18n

from accounts import actions
from accounts.access import on_shared_device, own_account
from accounts.forms import (
    ChangeEmailForm,
    ChangePasswordForm,
    ProfileForm,
    ReauthenticationForm,
    posted,
)
from accounts.groups.forms import LeavingLeaderForm
from accounts.groups.pupils import erase_pupils, sole_pupils_of
from accounts.models import Group, Membership, User
from accounts.views import local_url


@own_account
def my_account(request: HttpRequest, person: User) -> HttpResponse:
    initial = {"display_name": person.display_name, "language": translation.get_language()}
    form = ProfileForm(posted(request), initial=initial)
    if person.is_pupil:  # the whole class reads it, so it would be a way to chat
        del form.fields["display_name"]
    if form.is_valid():
        if name := form.cleaned_data.get("display_name"):
            actions.rename(person, name)
        actions.choose_language(person, form.cleaned_data["language"])
        translation.activate(person.language)
        messages.success(request, _("Saved."))
        return redirect("my_account")
    return render(request, "accounts/my_account.html", {"form": form})


@own_account
def change_email(request: HttpRequest, person: User) -> HttpResponse:
    if person.is_guest or person.is_pupil:
        raise PermissionDenied
    form = ChangeEmailForm(request, person, initial={"email": person.email})
    if form.is_valid():
        actions.change_email(person, form.cleaned_data["email"])
        messages.success(request, _("Saved."))
        return redirect(local_url(request.GET.get("next", "")) or "my_account")
    return render(request, "accounts/change_email.html", {"form": form})


@own_account
def change_password(request: HttpRequest, person: User) -> HttpResponse:
    if person.is_guest:
        raise PermissionDenied
    form = ChangePasswordForm(request, person)
    if form.is_valid():
        actions.change_password(person, form.cleaned_data["password"])
        update_session_auth_hash(request, person)
        messages.success(request, _("Your password is changed."))
        return redirect("my_account")
    return render(request, "accounts/change_password.html", {"form": form})


@own_account
def delete_account(request: HttpRequest, person: User) -> HttpResponse:
    if actions.is_last_administrator(person):
        return render(request, "accounts/last_administrator.html", status=403)
    if person.is_pupil:  # or whoever found their card could
        return render(request, "accounts/ask_your_leader.html", status=403)
    alone = sole_pupils_of(person)
    form = (LeavingLeaderForm if alone else ReauthenticationForm)(request, person)
    if form.is_valid():
        if form.cleaned_data.get("erase_pupils"):
            erase_pupils(person, alone)
        actions.erase(person)
        logout(request)
        messages.success(request, _("Your account is deleted."))
        return redirect("home")
    other_leaders = Membership.objects.filter(leads=True).exclude(person=person)
    leaderless = Group.objects.led_by(person).exclude(pk__in=other_leaders.values("group"))
    shared = User.objects.pupils_of(person).count() - len(alone)
    context = {"form": form, "leaderless": leaderless, "alone": alone, "shared": shared}
    return render(request, "accounts/delete.html", context)


def set_language(request: HttpRequest) -> HttpResponse:
    """Django's view sets this browser's cookie, which a person's own language overrides."""
    language = request.POST.get("language", "")
    if language in dict(settings.LANGUAGES) and request.user.is_authenticated:
        if on_shared_device(request):
            request.session["language"] = language
        else:
            actions.choose_language(request.user, language)
    return i18n.set_language(request)
