from django.contrib.auth.views import LogoutView
from django.urls import include, path

from accounts import own_pages, views

urlpatterns = [
    path("", own_pages.my_account, name="my_account"),
    path("email/", own_pages.change_email, name="change_email"),
    path("password/", own_pages.change_password, name="change_password"),
    path("delete/", own_pages.delete_account, name="delete_account"),
    path("forgotten/", include("accounts.recovery.urls")),
    path("tokens/", include("accounts.tokens.urls")),
    path("register/", views.register, name="register"),
    path("login/", views.LogIn.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("administrator/<slug:token>/", views.first_administrator, name="first_administrator"),
]
