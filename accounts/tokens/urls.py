from django.urls import path

from accounts.tokens import views

urlpatterns = [
    path("", views.tokens, name="tokens"),
    path("revoke/", views.revoke, name="revoke_token"),
]
