from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _
from django.views.i18n import set_language

admin.autodiscover()  # here rather than at every start: commands have no use for it
admin.site.index_title = _("Administration")

urlpatterns = [
    path("", include("games.site.urls")),
    path("", include("games.tables.urls")),
    path("", include("games.decks.urls")),
    path("", include("games.stats.urls")),
    path("account/", include("accounts.urls")),
    path("language/", set_language, name="set_language"),
    path("admin/", admin.site.urls),
]
