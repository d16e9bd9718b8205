"""The pages of someone's own account that need other rooms."""

from tempfile import TemporaryFile

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from accounts import actions
from accounts.access import own_account
from accounts.downloads import Download
from accounts.limits import EXPORTS
from accounts.limits.rate_limits import spend
from accounts.models import User
from games.site.avatars import avatars, find_avatars
from games.site.my_data import write_archive


@own_account
def choose_avatar(request: HttpRequest, person: User) -> HttpResponse:
    welcome, refused = "welcome" in request.GET, False
    if request.method == "POST":
        if (avatar := request.POST.get("avatar", "")) in avatars():
            actions.choose_avatar(person, avatar)
            return redirect("home" if welcome else "my_account")
        refused = True
    query = request.GET.get("q", "")[:100]
    found = find_avatars(query, get_language())
    context = {"query": query, "found": found, "welcome": welcome, "refused": refused}
    return render(request, "site/avatar.html", context, status=400 if refused else 200)


@require_safe
@own_account
def download_my_data(request: HttpRequest, person: User) -> FileResponse:
    spend(request, EXPORTS)
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_archive(person, file)
    file.seek(0)
    return Download(file, as_attachment=True, filename=f"tablee-{timezone.localdate()}.zip")
