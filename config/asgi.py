"""The ASGI application: pages over HTTP, and their live updates over sockets."""

from typing import Any

import django

django.setup()  # which the imports below need

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.security.websocket import WebsocketDenier  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402
from django.urls import path, re_path  # noqa: E402

from config.server.guard import Guard  # noqa: E402
from config.server.handler import QueuedHandler  # noqa: E402
from config.server.lifespan import lifespan  # noqa: E402
from config.server.logs import RefusalsLogged  # noqa: E402
from config.server.proxies import BehindProxies  # noqa: E402
from config.server.security import SameOriginSockets  # noqa: E402
from config.server.statics.serving import StaticFiles  # noqa: E402
from games.api.routing import routes as api_routes  # noqa: E402
from games.site.lobby import LobbyConsumer  # noqa: E402
from games.tables.live.consumers import TableConsumer  # noqa: E402
from games.tournaments.consumers import TournamentConsumer  # noqa: E402

routes: list[Any] = [
    path("ws/lobby/", LobbyConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/tables/<slug:table_id>/", TableConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/tables/<slug:table_id>/wide/", TableConsumer.as_asgi(), {"wide": True}),  # type: ignore[arg-type]
    path("ws/tournaments/<slug:tournament_id>/", TournamentConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/tournaments/<slug:tournament_id>/wide/", TournamentConsumer.as_asgi(), {"wide": True}),  # type: ignore[arg-type]
    re_path("", WebsocketDenier.as_asgi()),  # type: ignore[arg-type]
]

page_sockets: Any = SameOriginSockets(CookieMiddleware(URLRouter(routes)))

router = ProtocolTypeRouter(
    {
        "http": StaticFiles(QueuedHandler()),
        "websocket": URLRouter([*api_routes, re_path("", page_sockets)]),
    }
)
guarded = BehindProxies(RefusalsLogged(Guard(router)))
application = ProtocolTypeRouter({"http": guarded, "websocket": guarded, "lifespan": lifespan})
