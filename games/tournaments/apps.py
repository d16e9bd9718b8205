from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "games.tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        from games.tournaments import listeners  # noqa: F401
