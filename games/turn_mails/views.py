from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts.access import own_account
from accounts.limits import RESET_MAILS, LimitReached
from accounts.limits.rate_limits import spend
from accounts.models import User
from accounts.recovery.views import site_address
from games.turn_mails import actions
from games.turn_mails.models import Subscription


@own_account
def turn_mails(request: HttpRequest, person: User) -> HttpResponse:
    """Turns them on or off, and says what is left to do."""
    if not settings.SENDS_EMAIL:
        raise Http404
    if not actions.may_get_mails(person):
        raise PermissionDenied
    subscription, status = actions.subscription_of(person), 200
    if request.method == "POST":
        try:
            if "stop" not in request.POST and person.email:
                spend(request, RESET_MAILS)
                actions.subscribe(person, site_address(request))
            elif subscription:
                actions.set_wanted(subscription, False)
            return redirect("turn_mails")
        except LimitReached as refusal:
            messages.error(request, str(refusal))
            status = refusal.status
    return render(request, "turn_mails/settings.html", status=status)


@never_cache
def confirm_address(request: HttpRequest, token: str) -> HttpResponse:
    """It takes a tap, or the link scanner of a stranger's mailbox would agree for them."""
    if not (subscription := actions.to_confirm(token)):
        return render(request, "turn_mails/old_link.html", status=404)
    if request.method == "POST":
        actions.confirm(subscription)
        return redirect(request.path)
    return render(request, "turn_mails/confirm.html", {"subscription": subscription})


@csrf_exempt  # a mail program posts here (RFC 8058), and the key in the address is the proof
@never_cache
def stop(request: HttpRequest, key: str) -> HttpResponse:
    """A GET changes nothing. In a browser, its page posts by itself."""
    if not (subscription := Subscription.objects.filter(key=key).first()):
        return render(request, "turn_mails/nothing_to_stop.html", status=404)
    if posted := request.method == "POST":
        subscription.wanted = "resume" in request.POST
        actions.set_wanted(subscription, subscription.wanted)
    context = {"wanted": subscription.wanted, "posted": posted}
    return render(request, "turn_mails/stop.html", context)
