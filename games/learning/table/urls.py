from django.urls import path

from games.learning.table import views

urlpatterns = [
    path("tables/<slug:table_id>/question/", views.question, name="table_question"),
    path("tables/<slug:table_id>/answer/", views.answer, name="table_answer"),
    path("tables/<slug:table_id>/recap/<int:number>/", views.recap, name="recap"),
]
