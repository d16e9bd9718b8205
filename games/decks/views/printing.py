"""Asking for a PDF, waiting for it, and fetching it."""

from typing import Any

from django import forms
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.downloads import Download
from accounts.forms import pick_one, posted, yes_or_no
from accounts.limits import PRINTS
from accounts.limits.rate_limits import spend
from games.decks.actions.jobs import PDF, start_print
from games.decks.faces import faces_of
from games.decks.limits import DeckFileError
from games.decks.models import Collection, Job
from games.decks.naming import file_name_for
from games.decks.views.waiting import progress_of
from games.rules.families import JOKER_COUNTS


class PrintForm(forms.Form):
    families = forms.TypedMultipleChoiceField(
        label=_("Families"), coerce=int, error_messages={"required": _("Tick at least one family.")}
    )
    by_clue = yes_or_no(_("Each card lists"), _("The names"), _("The clues"), initial=False)
    jokers = pick_one(_("Jokers"), [(n, n) for n in JOKER_COUNTS], coerce=int, initial=2)
    companions = yes_or_no(_("Companions"), _("Without"), _("With"), initial=True)
    backs = yes_or_no(
        _("The cards’ backs"),
        _("Without"),
        _("With"),
        initial=True,
        help_text=_("For a printer that prints on both sides."),
    )
    save_ink = yes_or_no(
        _("Ink"),
        _("Full colour"),
        _("Save ink"),
        initial=False,
        required=False,
        empty_value=False,
        help_text=_("Saving ink keeps the pictures, and leaves the backgrounds white."),
    )

    def __init__(self, data: Any, collection: Collection) -> None:
        self.offered = list(collection.families.ready())
        every = [family.pk for family in self.offered]
        super().__init__(data, initial={"families": every}, label_suffix="")
        self.fields["families"].choices = [(pk, pk) for pk in every]  # type: ignore[attr-defined]

    def has_companions(self) -> bool:
        return any(face.companions for face in faces_of(self.offered))

    def ticks(self) -> list[tuple[Any, bool]]:
        ticked = {str(pk) for pk in self["families"].value() or ()}
        return [(family, str(family.pk) in ticked) for family in self.offered]


def ask(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection.objects.printable_by(request.user), pk=pk)
    form = PrintForm(posted(request), collection)
    if form.is_valid():
        spend(request, PRINTS)
        try:
            return redirect("printout", pk, start_print(collection, form.cleaned_data).id)
        except DeckFileError as error:
            form.add_error(None, str(error))
    return render(request, "decks/print.html", {"collection": collection, "form": form})


def _job(request: HttpRequest, pk: int, job_id: str) -> tuple[Collection, Job | None]:
    collection = get_object_or_404(Collection.objects.printable_by(request.user), pk=pk)
    jobs = Job.objects.filter(step=Job.Step.PRINT, collection=collection)
    return collection, jobs.filter(pk=job_id).first()


@require_safe
@never_cache
def wait(request: HttpRequest, pk: int, job_id: str) -> HttpResponse:
    collection, job = _job(request, pk, job_id)
    if not job:
        return redirect("print", pk)  # it was cleared away, and is soon made again
    if "progress" in request.GET:
        return progress_of(request, job)
    return render(request, "decks/printout.html", {"collection": collection, "job": job})


@require_safe
def fetch(request: HttpRequest, pk: int, job_id: str) -> FileResponse | HttpResponse:
    collection, job = _job(request, pk, job_id)
    if not (job and job.state == Job.State.DONE):
        return redirect("printout", pk, job_id)
    try:
        file = (job.folder / PDF).open("rb")
    except FileNotFoundError:
        return redirect("print", pk)
    return Download(file, as_attachment=True, filename=file_name_for(collection.name, "pdf"))
