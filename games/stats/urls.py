from django.urls import path

from games.stats import views

urlpatterns = [
    path("players/<slug:handle>/", views.profile, name="profile"),
    path("players/<slug:handle>/album/", views.album, name="album"),
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("groups/<slug:group_id>/leaderboard/", views.leaderboard, name="group_leaderboard"),
]
