from django.urls import path

from games.coach.lessons import views

urlpatterns = [
    path("learn/<slug:game>/", views.lesson, name="lesson"),
    path("learn/<slug:game>/<int:step>/", views.lesson, name="lesson"),
]
