from django.urls import path

from games.coach import views

urlpatterns = [
    path("tables/<slug:table_id>/hint/", views.hint, name="hint"),
    path("tables/<slug:table_id>/notebook/", views.notebook, name="notebook"),
    path("tables/<slug:table_id>/luck/", views.luck, name="luck"),
    path("learn/<slug:game>/", views.lesson, name="lesson"),
    path("learn/<slug:game>/<int:step>/", views.lesson, name="lesson"),
]
