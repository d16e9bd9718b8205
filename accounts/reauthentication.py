"""A session lasts a year. Whatever gives a way into pupils' accounts needs a recent password."""

import time
from datetime import timedelta
from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.forms import ReauthenticationForm

ASKED_AGAIN_AFTER = timedelta(hours=12)
AUTHENTICATED_AT = "proved_at"  # in a session


@receiver(user_logged_in)
def note_authentication(request: HttpRequest, **kwargs: Any) -> None:
    request.session[AUTHENTICATED_AT] = time.time()


def ask_for_password(request: HttpRequest) -> HttpResponse | None:
    """What to answer in the view's place, if anything.

    The question is put at the view's own address and carries what was posted, which so goes
    through once it is answered.
    """
    assert request.user.is_authenticated
    reading = request.method != "POST" or "reading" in request.POST
    age = time.time() - request.session.get(AUTHENTICATED_AT, 0)
    if abs(age) > ASKED_AGAIN_AFTER.total_seconds():
        form = ReauthenticationForm(request, request.user)
        form.fields["current_password"].label = _("Password")
        form.is_bound = "current_password" in request.POST
        if not form.is_valid():
            own = ("csrfmiddlewaretoken", "current_password")
            sent = [(name, values) for name, values in request.POST.lists() if name not in own]
            context = {"form": form, "carried": [("reading", ["1"])] if reading else sent}
            return render(request, "accounts/ask_password.html", context)
        note_authentication(request)
    return redirect(request.get_full_path()) if "reading" in request.POST else None
