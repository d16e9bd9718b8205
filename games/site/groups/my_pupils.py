"""All of a leader's pupils, wherever they are: to move some, or to delete them."""

from collections import defaultdict
from collections.abc import Sequence

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from accounts.groups import moving
from accounts.groups.class_lists import in_order
from accounts.groups.forms import MovingForm
from accounts.groups.pupils import erase_pupils
from accounts.limits import WRONG_CODES
from accounts.limits.rate_limits import guess
from accounts.models import Group, User
from accounts.reauthentication import ask_for_password


@login_required
@never_cache
def my_pupils(request: HttpRequest) -> HttpResponse:
    leader = request.user
    if not (leader.is_authenticated and leader.may_lead):
        raise PermissionDenied
    if "withdraw" in request.POST:
        moving.withdraw_offer(leader, request.POST["withdraw"])
        return redirect("my_pupils")
    people = in_order(User.objects.pupils_of(leader).prefetch_related("memberships"))
    handles, groups = set(request.POST.getlist("people")), Group.objects.led_by(leader)
    chosen = [person for person in people if person.handle in handles]
    form, errors = MovingForm(groups, request.POST if "move" in request.POST else None), []
    if request.method == "POST":
        if question := ask_for_password(request):
            return question
        try:
            if done := _act_on(request, leader, chosen, form):
                messages.success(request, done)
                return redirect("my_pupils")
        except ValidationError as error:
            errors = error.messages
    offers = leader.offers.values("group", "group__name").order_by("group__name", "group")
    context = {
        "classes": _by_class(people, list(groups)),
        "chosen": handles,
        "form": form,
        "errors": errors,
        "offers": offers.annotate(
            waiting=Count("pk", filter=Q(declined=False)),
            refused=Count("pk", filter=Q(declined=True)),
        ),
    }
    return render(request, "groups/my_pupils.html", context)


def _by_class(people: Sequence[User], led: Sequence[Group]) -> list[tuple[str, list[User]]]:
    """Each pupil once, and first those who are in none of the leader's groups."""
    classes = defaultdict[tuple[int, ...], list[User]](list)
    unplaced, elsewhere = list[User](), list[User]()
    for person in people:
        theirs = {membership.group_id for membership in person.memberships.all()}
        numbers = tuple(number for number, group in enumerate(led) if group.pk in theirs)
        (classes[numbers] if numbers else elsewhere if theirs else unplaced).append(person)
    lists = [(_("In no group"), unplaced), (_("In someone else’s group"), elsewhere)]
    lists += [(" + ".join(led[n].name for n in key), classes[key]) for key in sorted(classes)]
    return [(title, pupils) for title, pupils in lists if pupils]


def _act_on(request: HttpRequest, leader: User, chosen: list[User], form: MovingForm) -> str:
    """Says what was done, if anything."""
    if not (count := len(chosen)):
        raise ValidationError(_("Choose at least one account first."))
    if "erase" in request.POST:
        erase_pupils(leader, chosen)
        done = ngettext("%(count)d account is deleted.", "%(count)d accounts are deleted.", count)
        return done % {"count": count}
    if not form.is_valid():
        raise ValidationError([str(text) for texts in form.errors.values() for text in texts])
    if code := form.cleaned_data["code"]:
        group = Group.objects.filter(code=code).first()
        guess(request, WRONG_CODES, right=bool(group))
        if not group:
            raise ValidationError(_("No group has this code. Check its letters, and try again."))
    else:
        group = form.cleaned_data["group"]
    if code and not Group.objects.led_by(leader).contains(group):
        moving.offer_pupils(group, leader, chosen, code)
        return _("Your offer is sent. The pupils stay with you until your colleague accepts.")
    moving.move_pupils(group, leader, chosen)
    done = ngettext(
        "%(count)d pupil is now in “%(name)s”, with the same card.",
        "%(count)d pupils are now in “%(name)s”, with the same cards.",
        count,
    )
    return done % {"count": count, "name": group.name}
