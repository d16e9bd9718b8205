from django.urls import include, path

from games.tournaments.seasons import views

in_season = [
    path("", views.season, name="season"),
]

urlpatterns = [
    path("<slug:season_id>/", include(in_season)),
]
