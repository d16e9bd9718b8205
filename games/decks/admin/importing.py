"""The pages of an import: send a file, wait, look at the preview, confirm."""

from collections.abc import Iterator

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from accounts.admin.base import panel_page, person_of
from games.decks.actions.jobs import cancel_import, confirm_import, keep_answers, start_import
from games.decks.admin.import_forms import NamingForm, ReadingForm, SendForm, answers_in
from games.decks.admin.sharing import asked_groups
from games.decks.files.changes import collection_changes, family_changes
from games.decks.files.outline import SHOWN_PROBLEMS
from games.decks.files.previews import preview
from games.decks.limits import DeckFileError, LimitError
from games.decks.models import Collection, Job, groups_to_give
from games.decks.naming import name_from_file, namesakes
from games.decks.views.waiting import progress_of
from games.rules.families import FAMILY_COUNTS

SHOWN_FAMILIES = 100
SHOWN_WAITING = 3  # previews that were left


def send(request: HttpRequest) -> HttpResponse:
    form = SendForm(
        request.POST or None, request.FILES or None, person_of(request), request.GET.get("into")
    )
    if not form.is_valid():
        return _send_page(request, form)
    file, cells = form.cleaned_data["file"], form.cleaned_data["cells"]
    chunks = file.chunks() if file else _chunks_of(cells)
    name = name_from_file(file.name if file else "")
    into, groups = form.cleaned_data["into"], asked_groups(request)
    try:
        job = start_import(person_of(request), chunks, name, into, groups)
    except DeckFileError as error:
        return _send_page(request, form, str(error))
    return redirect("admin:decks_import_job", job.id)


def _chunks_of(text: str, length: int = 65_536) -> Iterator[bytes]:
    for start in range(0, len(text), length):
        yield text[start : start + length].encode(errors="replace")


def _send_page(request: HttpRequest, form: SendForm, trouble: str = "") -> HttpResponse:
    previewed = Job.objects.filter(owner=person_of(request), step=Job.Step.READ)
    waiting = previewed.filter(state=Job.State.DONE).order_by("-touched_at")[:SHOWN_WAITING]
    context: dict[str, object] = {
        "title": _("Import a spreadsheet"),
        "trouble": trouble,
        "waiting": waiting,
    }
    context["group"] = (
        groups_to_give(person_of(request)).filter(pk__in=asked_groups(request)).first()
    )
    return panel_page(request, "admin/decks/import/send.html", form=form, **context)


def follow(request: HttpRequest, job_id: str) -> HttpResponse:
    job = get_object_or_404(Job, pk=job_id, owner=request.user)
    if "progress" in request.GET:
        return progress_of(request, job)
    if "cancel" in request.POST:
        cancel_import(job)
        return redirect("admin:decks_import")
    if request.POST:
        refused = not _keep(request, job)
        if "quietly" in request.POST:
            return HttpResponse(status=204)
        if refused or "confirm" not in request.POST:  # so that a reload sends no old answers
            return redirect(request.path)
    if job.under_way:
        return panel_page(
            request, "admin/decks/import/wait.html", title=_("Import a spreadsheet"), job=job
        )
    try:
        if job.state == Job.State.FAILED:
            raise DeckFileError(job.message)
        if job.step == Job.Step.READ:
            return _preview(request, job)
    except DeckFileError as error:
        form = SendForm(None, None, person_of(request), job.answers["into"])
        return _send_page(request, form, str(error))
    if not job.collection_id:
        return redirect("admin:decks_collection_changelist")
    messages.success(request, _("The cards are saved."))
    return redirect("admin:decks_collection_change", job.collection_id)


def _keep(request: HttpRequest, job: Job) -> bool:
    """False if the answers were refused, which the next page explains."""
    answers = answers_in(request.POST)
    if "update" in request.POST and (namesake := _namesake(request, job)):
        answers["into"] = namesake.pk
    try:
        keep_answers(job, answers)
    except LimitError as error:
        messages.error(request, str(error))
        return False
    return True


def _preview(request: HttpRequest, job: Job) -> HttpResponse:
    seen, confirmed = preview(job, job.answers), "confirm" in request.POST
    collection = seen.collection
    initial = {name: getattr(collection, name) for name in ("name", "language", "public")}
    initial["groups"] = job.answers.get("groups", [])
    naming = NamingForm(request.POST if confirmed else None, person_of(request), initial)
    named = collection.pk or naming.is_valid()
    if confirmed and seen.deck and named and not seen.encoding_error:
        confirm_import(job, request.POST.get("shown", seen.deck.state))
        return redirect(request.path)
    context = {
        "title": _("Preview"),
        "seen": seen,
        "job": job,
        "naming": naming,
        "reading": ReadingForm(seen, job.answers.get("encoding", "")),
        "namesake": None if collection.pk else _namesake(request, job),
    }
    if deck := seen.deck:
        names = job.answers.get("names", {})
        context |= {
            "families": [(f, names.get(f.place, "")) for f in deck.families[:SHOWN_FAMILIES]],
            "more_families": max(0, len(deck.families) - SHOWN_FAMILIES),
            "shown_problems": f":{SHOWN_PROBLEMS}",
            "more_left_out": max(0, len(deck.left_out) - SHOWN_PROBLEMS),
            "more_problems": max(0, len(deck.problems) - SHOWN_PROBLEMS),
            "suggestions": sum(card.suggested for card in deck.cards),
        }
        if collection.pk:
            changed = ((n, f, list(family_changes(f))) for n, f in enumerate(deck.families))
            context["changes"] = list(collection_changes(deck, collection))
            context["changed"] = [(n, f, changes) for n, f, changes in changed if changes]
        else:
            ready = sum(not family.draft_reason for family in deck.families)
            context["lacking"] = max(0, FAMILY_COUNTS[0] - ready)
    return panel_page(request, "admin/decks/import/preview.html", **context)


def _namesake(request: HttpRequest, job: Job) -> Collection | None:
    """Someone who sends a file again most likely means to update what it made."""
    mine = namesakes(job.answers["name"], Collection.objects.filter(owner=person_of(request)))
    return mine[-1] if mine else None
