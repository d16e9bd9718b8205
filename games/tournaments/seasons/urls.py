from django.urls import include, path

from games.tournaments.seasons import organising, views

in_season = [
    path("", views.season, name="season"),
    path("wide/", views.wide, name="wide_season"),
    path("diplomas/", views.diplomas, name="season_diplomas"),
    path("results.xlsx", views.spreadsheet, name="season_spreadsheet"),
    path("end/", views.end, name="end_season"),
    path("reopen/", views.reopen, name="reopen_season"),
    path("settings/", organising.change, name="change_season"),
    path("tournaments/", organising.choose_tournaments, name="season_tournaments"),
    path("take-out/<slug:tournament_id>/", organising.take_out, name="take_out_of_season"),
    path("delete/", organising.delete, name="delete_season"),
]

urlpatterns = [
    path("new/", organising.new_season, name="new_season"),
    path("<slug:season_id>/", include(in_season)),
]
