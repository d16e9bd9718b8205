from django.urls import path

from games.site import views

urlpatterns = [
    path("", views.home, name="home"),
    path("rules/<slug:game>/", views.rules, name="rules"),
    path("healthz", views.health, name="health"),
]
