from django.urls import re_path

from games.decks import views
from games.decks.pictures import FILE_NAME

urlpatterns = [
    re_path(r"^emoji/(?P<code>[0-9a-f-]{2,80})\.svg$", views.emoji, name="emoji"),
    re_path(rf"^pictures/(?P<name>{FILE_NAME})$", views.picture, name="picture"),
]
