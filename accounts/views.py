from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.contrib.auth import login
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from accounts import actions
from accounts.forms import GuestForm, RegistrationForm
from accounts.models import User
from accounts.sockets import close_sockets


def sign_in(request: HttpRequest, person: User) -> None:
    """Nothing of whoever used this browser before carries over: no session, and no socket."""
    before, session_key = request.user.pk, request.session.session_key
    request.session.flush()
    login(request, person, "django.contrib.auth.backends.ModelBackend")
    if before and session_key:
        close_sockets(before, session_key)


def guest_form(request: HttpRequest) -> GuestForm | None:
    """The nickname field that a page adds to its own form, for a visitor."""
    if request.user.is_authenticated:
        return None
    return GuestForm(request.POST if request.method == "POST" else None)


def identify(request: HttpRequest, form: GuestForm | None) -> User | None:
    """Who is asking. A visitor becomes a guest, if the nickname will do."""
    if request.user.is_authenticated:
        return request.user
    if not (form and form.is_valid()):
        return None
    guest = actions.admit_guest(form.cleaned_data["nickname"], form.animal)
    sign_in(request, guest)
    return guest


def _registration_form(request: HttpRequest) -> RegistrationForm:
    # A copy, since a form that fails still writes on its instance.
    guest = User.objects.filter(pk=request.user.pk or 0, is_guest=True).first()
    return RegistrationForm(request.POST if request.method == "POST" else None, guest)


def register(request: HttpRequest) -> HttpResponse:
    wanted = request.GET.get("next", "")
    onward = wanted if wanted[:1] == "/" and url_has_allowed_host_and_scheme(wanted, None) else "/"
    if request.user.is_authenticated and not request.user.is_guest:
        return redirect(onward)
    form = _registration_form(request)
    if _open_account(request, form, actions.register):
        return redirect(onward)
    return render(request, "accounts/register.html", {"form": form})


def first_administrator(request: HttpRequest, token: str) -> HttpResponse:
    if not actions.opens_administration(token):
        return render(request, "accounts/link_used.html", status=404)
    form = _registration_form(request)
    if _open_account(request, form, partial(actions.create_administrator, token)):
        messages.success(request, _("You are now this site’s administrator."))
        return redirect("home")
    return render(request, "accounts/first_administrator.html", {"form": form})


def _open_account(
    request: HttpRequest, form: RegistrationForm, create: Callable[[User, str], User]
) -> bool:
    if not form.is_valid():
        return False
    try:
        person = create(form.instance, form.cleaned_data["password"])
    except ValidationError as error:
        form.add_error(None, error)
        return False
    sign_in(request, person)
    return True
