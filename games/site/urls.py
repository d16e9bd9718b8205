from django.urls import path

from games.site import own_pages, views

urlpatterns = [
    path("", views.home, name="home"),
    path("rules/<slug:game>/", views.rules, name="rules"),
    path("account/avatar/", own_pages.choose_avatar, name="choose_avatar"),
    path("account/data/", own_pages.download_my_data, name="download_my_data"),
    path("healthz", views.health, name="health"),
]
