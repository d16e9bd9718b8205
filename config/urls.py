from django.contrib import admin
from django.urls import include, path

from accounts.my_account import change_password, set_language
from accounts.views import LogIn

admin.autodiscover()  # here rather than at every start: commands have no use for it

handler400 = "config.server.errors.bad_request"
handler403 = "config.server.errors.forbidden"
handler404 = "config.server.errors.not_found"
handler500 = "config.server.errors.server_error"

urlpatterns = [
    path("", include("games.site.urls")),
    path("", include("games.tables.urls")),
    path("", include("games.coach.urls")),
    path("", include("games.decks.urls")),
    path("", include("games.learning.urls")),
    path("", include("games.stats.urls")),
    path("tournaments/", include("games.tournaments.urls")),
    path("seasons/", include("games.tournaments.seasons.urls")),
    path("account/", include("accounts.urls")),
    path("account/", include("accounts.groups.urls")),
    path("groups/", include("games.site.groups.urls")),
    path("api/v1/", include("games.api.urls")),
    path("language/", set_language, name="set_language"),
    # In place of the panel's own, so that a password is asked for in one way only.
    path("admin/login/", LogIn.as_view()),
    path("admin/password_change/", change_password),
    path("admin/", admin.site.urls),
]
