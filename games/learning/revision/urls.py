from django.urls import path

from games.learning.revision import views

urlpatterns = [path("collections/<int:pk>/revise/", views.revise, name="revise")]
