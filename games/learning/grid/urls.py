from django.urls import include, path

from games.learning.grid import views

in_group = [
    path("learning/", views.learning, name="group_learning"),
    path("learning.xlsx", views.spreadsheet, name="group_learning_spreadsheet"),
    path("learning/revision/", views.revision, name="group_revision"),
    path("learning/unfinished/", views.end_games, name="end_deserted_games"),
    path("learning/table/", views.table, name="missed_cards_table"),
]

urlpatterns = [path("groups/<slug:group_id>/", include(in_group))]
