"""Every request that the site expects, with the fields that its page offers or its view reads."""

from contextlib import ExitStack, contextmanager
from copy import deepcopy
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser
from unittest.mock import patch
from urllib.parse import urlencode

from django.db import transaction
from django.http import QueryDict
from django.test import Client

from accounts.limits.counters import forget_counts
from tests.accounts.groups.people import PASSWORD

FORM = "application/x-www-form-urlencoded"
TOKEN = "csrfmiddlewaretoken"


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    cookies: object = field(repr=False)
    fields: dict = field(default_factory=dict, repr=False)

    def having(self, fields):
        return replace(self, fields=self.fields | fields)

    def send(self, client, **headers):
        """It changes nothing for the next."""
        text = urlencode(self.fields, errors="surrogatepass")
        client.cookies = deepcopy(self.cookies)
        forget_counts()
        with transaction.atomic():
            if self.method == "GET":
                response = client.get(f"{self.path}?{text}", headers=headers)
            else:
                response = client.post(self.path, text, FORM, headers=headers)
            transaction.set_rollback(True)
        return response


def patient_client(**options):
    return Client(raise_request_exception=False, **options)


@contextmanager
def names_read():
    """Those of the fields and parameters that anything looks for meanwhile."""
    names = set()

    def noting(method):
        return lambda fields, name, *rest: names.add(name) or method(fields, name, *rest)

    with ExitStack() as stack:
        for way in ("__getitem__", "__contains__", "getlist"):
            stack.enter_context(patch.object(QueryDict, way, noting(getattr(QueryDict, way))))
        yield names
    names.discard(TOKEN)


class Forms(HTMLParser):
    """A page's forms that post, as someone would fill them in."""

    def __init__(self, page):
        super().__init__()
        self.found, self.fields, self.menu = [], {}, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        name, kind = has.get("name"), has.get("type")
        if tag == "form":
            self.fields = {}
            if has.get("method", "").lower() == "post":
                self.found.append((has.get("action"), self.fields))
        elif tag == "select":
            self.menu = name
        elif tag == "option" and self.menu:
            if "selected" in has or self.menu not in self.fields or self.menu == "action":
                self.fields[self.menu] = has.get("value") or ""
        elif tag in ("input", "textarea") and name not in (None, TOKEN) and kind != "file":
            if kind in ("radio", "checkbox"):
                if "checked" in has or name == "_selected_action":
                    self.fields[name] = has.get("value", "on")
            elif "__prefix__" not in name:
                usual = {"password": PASSWORD, "email": "a@example.org", "text": "Nina"}.get(kind)
                typed = usual if "required" in has or name == "nickname" else ""
                self.fields[name] = has.get("value") or typed or ""
