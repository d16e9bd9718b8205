from django.urls import path

from accounts.recovery import views

urlpatterns = [
    path("", views.forgotten_password, name="forgotten_password"),
    path("<slug:uidb64>/<slug:token>/", views.ResetPassword.as_view(), name="reset_password"),
]
