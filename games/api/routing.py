"""The API's sockets. They take a token and no cookie, so their origin does not matter."""

from typing import Any

from django.urls import path

from games.api.stream import StreamConsumer

routes: list[Any] = [
    path("api/v1/tables/<str:table_id>/stream", StreamConsumer.as_asgi()),
]
