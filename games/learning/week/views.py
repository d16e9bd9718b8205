from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.groups.access import for_leaders
from accounts.models import Group, User


@for_leaders
def deck_of_the_week(request: HttpRequest, group: Group, leader: User) -> HttpResponse:
    return redirect(group)
