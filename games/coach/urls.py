from django.urls import path

from games.coach import views

urlpatterns = [
    path("hint/", views.hint, name="hint"),
    path("notebook/", views.notebook, name="notebook"),
]
