from django.urls import path

from games.learning.week import views

urlpatterns = [
    path("groups/<slug:group_id>/week/", views.deck_of_the_week, name="deck_of_the_week")
]
