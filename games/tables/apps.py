from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TablesConfig(AppConfig):
    name = "games.tables"
    verbose_name = _("Tables")

    def ready(self) -> None:
        from games.tables import listeners  # noqa: F401
