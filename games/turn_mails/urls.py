from django.urls import path

from games.turn_mails import views

urlpatterns = [
    path("", views.turn_mails, name="turn_mails"),
    path("confirm/<str:token>/", views.confirm_address, name="confirm_address"),
    path("stop/<slug:key>/", views.stop, name="stop_turn_mails"),
]
