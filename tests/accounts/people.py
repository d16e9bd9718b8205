from django.contrib.auth import get_user
from django.test import Client

PASSWORD, NEW_PASSWORD = "sept familles !", "pioche encore"
TWICE = {"password": NEW_PASSWORD, "password_again": NEW_PASSWORD}


def log_in(username, password=PASSWORD, url="/account/login/", address="127.0.0.1"):
    """From a browser of its own."""
    return Client(REMOTE_ADDR=address).post(url, {"username": username, "password": password})


def gets_in(*args, **kwargs):
    return get_user(log_in(*args, **kwargs).client).is_authenticated


def fresh(person):
    person.refresh_from_db()
    return person
