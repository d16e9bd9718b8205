"""The ASGI application: pages over HTTP, and their live updates over sockets."""
# ruff: noqa: E402

from typing import Any

import django

django.setup()  # which the imports below need

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from config.server.guard import Guard
from config.server.handler import QueuedHandler
from config.server.lifespan import lifespan
from config.server.logs import LogRefusals
from config.server.proxies import BehindProxies
from config.server.security import SameOriginSockets
from config.server.statics.serving import StaticFiles
from games.api.routing import routes as api_routes
from games.learning.table.consumers import AnsweringConsumer
from games.site.lobby import LobbyConsumer
from games.tables.live.consumers import TableConsumer
from games.tournaments.consumers import TournamentConsumer

routes: list[Any] = [
    path("ws/lobby/", LobbyConsumer.as_asgi()),
    path("ws/tables/<slug:table_id>/", AnsweringConsumer.as_asgi()),
    path("ws/tables/<slug:table_id>/wide/", TableConsumer.as_asgi(), {"wide": True}),
    path("ws/tournaments/<slug:tournament_id>/", TournamentConsumer.as_asgi()),
    path("ws/tournaments/<slug:tournament_id>/wide/", TournamentConsumer.as_asgi(), {"wide": True}),
    re_path("", WebsocketDenier.as_asgi()),  # type: ignore[arg-type]
]

page_sockets: Any = SameOriginSockets(CookieMiddleware(URLRouter(routes)))

router = ProtocolTypeRouter(
    {
        "http": StaticFiles(QueuedHandler()),
        "websocket": URLRouter([*api_routes, re_path("", page_sockets)]),
    }
)
guarded = BehindProxies(LogRefusals(Guard(router)))
application = ProtocolTypeRouter({"http": guarded, "websocket": guarded, "lifespan": lifespan})
