"""Create accounts: a list is sent, shown as it was understood, and only then made into pupils."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables

from accounts.forms import PlainForm, posted
from accounts.groups import actions, pupils
from accounts.groups.access import for_leaders
from accounts.limits import CLASS_FILES, MAX_CLASS_FILE_BYTES, PUPILS, class_file_too_heavy
from accounts.limits.rate_limits import spend
from accounts.models import Group, User
from games.decks.limits import DeckFileError
from games.decks.subprocesses.parent import run_in_child
from games.decks.timing import READING_SECONDS
from games.site.groups.class_lists.opening import ClassFile, open_class_file, open_pasted
from games.site.groups.class_lists.review import Review
from games.site.groups.members import to_login_cards

MAX_LETTERS = 50_000


class ClassListForm(PlainForm):
    names = forms.CharField(
        label=gettext_lazy("First names"),
        required=False,
        max_length=MAX_LETTERS,
        strip=False,  # a row may begin with an empty cell
        help_text=gettext_lazy("One on each line, or a list copied from a spreadsheet or a PDF."),
        widget=forms.Textarea({"rows": 8, "placeholder": "Léa\nSam\nZoé", "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=gettext_lazy("Or your class list, as a file"),
        required=False,
        help_text=gettext_lazy("XLSX, XLS, ODS, CSV or text. Only the first names are kept."),
    )

    def __init__(self, data: Any, files: Any) -> None:
        super().__init__(data, files=files)
        limit = {"data-limit": MAX_CLASS_FILE_BYTES, "data-too-heavy": class_file_too_heavy()}
        self.fields["file"].widget.attrs |= limit
        del self.fields["names"].widget.attrs["maxlength"]  # or a browser would cut it in silence

    def clean_file(self) -> Any:
        if (file := self.cleaned_data["file"]) and file.size > MAX_CLASS_FILE_BYTES:
            raise ValidationError(class_file_too_heavy())
        if file and self.cleaned_data.get("names", "").strip():
            raise ValidationError(_("Send a file or write names, but not both at once."))
        return file


@sensitive_post_parameters()
@sensitive_variables()
@for_leaders
def add_pupils(request: HttpRequest, group: Group, leader: User) -> HttpResponse:
    form = ClassListForm(posted(request), request.FILES or None)
    errors: list[str] = []
    try:
        pupils.require_allowed()
        if form.is_valid() and "edit" not in request.POST:
            return _review(request, group, leader, form)
    except ValidationError as error:
        errors = error.messages
    except DeckFileError as error:
        errors = [str(error)]
    context = {"group": group, "form": form, "errors": errors}
    return render(request, "groups/add_pupils.html", context)


def _review(request: HttpRequest, group: Group, leader: User, form: ClassListForm) -> HttpResponse:
    cells = request.POST.get("cells", "")
    if upload := form.cleaned_data["file"]:
        spend(request, CLASS_FILES)
        file = run_in_child(open_class_file, upload.read(), seconds=READING_SECONDS)
        cells = file.signed()
    else:
        file = ClassFile.from_signed(cells) if cells else open_pasted(form.cleaned_data["names"])
    size = group.memberships.count()  # before the names, so that it never hides a newcomer
    members = group.members_seen_by(leader).exclude(pk=leader.pk)
    review = Review(file, request.POST.dict(), [member.display_name for member in members])
    errors, overtaken = review.errors(), False
    seen = request.POST.get("size", "")[:6]
    try:
        if seen.isdecimal() and int(seen) != size:
            overtaken = True
            review.untick_members()
        actions.require_capacity(group, len(review.names))
        if seen.isdecimal() and review.was_seen and review.lines and not (errors or overtaken):
            if not review.names:
                raise ValidationError(_("No name is ticked."))
            spend(request, PUPILS, len(review.names))
            if made := pupils.create_pupils(group, leader, review.names, size):
                return to_login_cards(group, {"from": made[0].handle})
            return _review(request, group, leader, form)  # overtaken just now
    except ValidationError as error:
        errors += error.messages
    context = {"group": group, "form": form, "review": review, "cells": cells, "size": size}
    context |= {"errors": errors, "overtaken": overtaken}
    return render(request, "groups/class_list.html", context)
