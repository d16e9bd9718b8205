from django.urls import include, path

urlpatterns = [
    path("", include("games.learning.table.urls")),
    path("", include("games.learning.revision.urls")),
    path("", include("games.learning.week.urls")),
    path("", include("games.learning.grid.urls")),
]
