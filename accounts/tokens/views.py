"""The page on which someone makes and revokes their tokens."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import own_account
from accounts.models import User
from accounts.tokens import actions
from accounts.tokens.forms import TokenForm


@own_account
def tokens(request: HttpRequest, person: User) -> HttpResponse:
    # A pupil's card is easily borrowed, and a token would outlive the new card that ends that.
    if person.is_guest or (person.is_pupil and request.method == "POST"):
        raise PermissionDenied
    form = None if person.is_pupil else TokenForm(request, person)
    if form and form.is_valid():
        # With no redirect, since the secret would have to wait in the session or in a cookie.
        name = form.cleaned_data["name"]
        context = {"name": name, "secret": actions.make_token(person, name)}
        return render(request, "accounts/tokens/made.html", context)
    return render(
        request, "accounts/tokens/tokens.html", {"form": form, "tokens": person.tokens.all()}
    )


@require_POST
@own_account
def revoke(request: HttpRequest, person: User) -> HttpResponse:
    if person.is_guest:
        raise PermissionDenied
    actions.revoke(get_object_or_404(person.tokens, pk=request.POST.get("token", "")))
    messages.success(request, _("The token is revoked."))
    return redirect("tokens")
