from django.urls import path

from accounts.groups import views

urlpatterns = [
    path("card/<slug:handle>/<slug:token>/", views.card_login, name="card_login"),
    path("device/<str:token>/", views.set_up_device, name="set_up_device"),
    path("team/", views.team, name="team"),
]
