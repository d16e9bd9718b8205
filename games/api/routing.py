"""The API's sockets. They take a token and no cookie, so their origin does not matter."""

from typing import Any

routes: list[Any] = []
