"""One address shows a revision's start, its questions, their verdicts and its end.

Without more, it resumes the revision under way. `?revision=ID` keeps to one, even at its end, and
`&verdict` shows its last answer. No address names a question, so none can show an old one.
"""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from accounts.groups.teams import teammates_of
from accounts.limits import REVISING
from accounts.limits.rate_limits import spend
from accounts.views import guest_form, identify
from games.decks.models import Collection
from games.learning.asking import Asking
from games.learning.judging import DONT_KNOW, UnreadableError, judge
from games.learning.models import Revision, State
from games.learning.revision import actions
from games.learning.revision.actions import Learner
from games.learning.revision.planning import is_due
from games.learning.revision.scopes import KINDS, Scope, address_of, group_scope
from games.learning.revision.steps import Asked, last_answered, next_question
from games.learning.revision.summary import summary_of

KEPT_IN_FIELD = 500  # letters of an answer that is refused


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def revise(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection.objects.visible_to(request.user), pk=pk)
    if "question" in request.POST:
        return _answer(request, collection)
    if request.method != "POST" and (revision := _own(request, collection, request.GET)):
        answered = last_answered(revision) if "verdict" in request.GET else None
        return _verdict(request, answered) if answered else _next(request, revision)
    scope = group_scope(request.user, request.GET) or Scope(collection)
    if scope.collection != collection or _by_htmx(request):
        return _leave(request, scope.address)
    return _begin(request, scope)


def _learner(request: HttpRequest) -> Learner | None:
    if not request.user.is_authenticated:
        return None
    return Learner(request.user, as_team=bool(teammates_of(request)))


def _own(request: HttpRequest, collection: Collection, fields: QueryDict) -> Revision | None:
    """Never the one that the last child left on this device's screen."""
    named = fields.get("revision", "")
    if not (named.isascii() and named.isalnum() and (learner := _learner(request))):
        return None
    return learner.revisions(collection).filter(pk=named).first()


def _begin(request: HttpRequest, scope: Scope) -> HttpResponse:
    learner, posted = _learner(request), request.method == "POST"
    if learner and not posted and (revision := actions.under_way(learner, scope)):
        return _next(request, revision)
    if not (cards := scope.cards()):
        context = {"collection": scope.collection, "for_group": bool(scope.query)}
        return render(request, "learning/revision/no_cards.html", context)
    guest = None if learner and posted else guest_form(request)
    if guest and posted and (person := identify(request, guest)):
        learner = Learner(person, as_team=False)
    if learner and (posted or scope.query):
        spend(request, REVISING)
        typed = request.POST.get("asking") == Asking.TYPE
        revision = actions.start(learner, scope, cards, typed=typed)
        return redirect(_address(revision)) if posted else _next(request, revision)
    progress, now = learner.progress_on(cards).values() if learner else (), timezone.now()
    context = {
        "collection": scope.collection,
        "guest": guest,
        "withdrawn": learner and any(kind in request.GET for kind in KINDS),
        "cards": len(cards),
        "seen": len(progress),
        "known": sum(each.state == State.KNOWN for each in progress),
        "due": sum(is_due(each, now) for each in progress),
    }
    return render(request, "learning/revision/start.html", context)


def _answer(request: HttpRequest, collection: Collection) -> HttpResponse:
    if not (revision := _own(request, collection, request.POST)):
        messages.warning(request, _("That question was from another revision, so it is left out."))
        scope = group_scope(request.user, request.GET) or Scope(collection)
        return _leave(request, scope.address)
    spend(request, REVISING)
    number = request.POST["question"]
    if number != str(revision.done):
        return _already_answered(request, revision, number)
    asked = next_question(revision)
    if not asked or asked.seal != request.POST.get("seal"):
        notice = _("That card has just been changed, so your answer is left out.")
        return _next(request, revision, notice=notice)
    given = request.POST.get("answer", "")
    try:
        verdict = DONT_KNOW if "dont_know" in request.POST else judge(asked.question, given)
    except UnreadableError as error:
        return _question(request, asked, error=str(error), given=given[:KEPT_IN_FIELD])
    if not actions.answer(asked, verdict):
        return _answer(request, collection)  # which now finds it late
    if _by_htmx(request):
        return _verdict(request, asked)
    return redirect(_address(revision, "verdict"))


def _already_answered(request: HttpRequest, revision: Revision, number: str) -> HttpResponse:
    if number == str(revision.done - 1) and (answered := last_answered(revision)):
        return _verdict(request, answered, notice=_("Your first answer is the one that counts."))
    notice = _("You had already answered that question. Here is where you are.")
    return _next(request, revision, notice=notice)


def _next(request: HttpRequest, revision: Revision, **context: Any) -> HttpResponse:
    if asked := next_question(revision):
        return _question(request, asked, **context)
    return _screen(request, revision, "end", summary=summary_of(revision), **context)


def _question(request: HttpRequest, asked: Asked, **context: Any) -> HttpResponse:
    return _screen(
        request, asked.revision, "question", asked=asked, question=asked.offered(), **context
    )


def _verdict(request: HttpRequest, asked: Asked, **context: Any) -> HttpResponse:
    context |= {"asked": asked, "question": asked.question, "verdict": asked.verdict}
    return _screen(request, asked.revision, "verdict", **context)


def _screen(request: HttpRequest, revision: Revision, name: str, **context: Any) -> HttpResponse:
    context |= {
        "screen": name,
        "revision": revision,
        "collection": revision.collection,
        "action": address_of(revision.collection_id, revision.scope),
        "onward": _address(revision),
        "here": _address(revision, "verdict" if name == "verdict" else ""),
    }
    template = "_screen.html" if _by_htmx(request) else "revision.html"
    return render(request, f"learning/revision/{template}", context)


def _address(revision: Revision, *more: str) -> str:
    return address_of(revision.collection_id, revision.scope, f"revision={revision.id}", *more)


def _by_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def _leave(request: HttpRequest, address: str) -> HttpResponse:
    return HttpResponseClientRedirect(address) if _by_htmx(request) else redirect(address)
