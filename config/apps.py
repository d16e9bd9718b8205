from django.apps import AppConfig
from django.contrib.admin.apps import SimpleAdminConfig

from config.server.media_types import declare_media_types


class AdminConfig(SimpleAdminConfig):
    default_site = "config.admin.AdminSite"


class WiringConfig(AppConfig):
    name = "config"
    default = True

    def ready(self) -> None:
        from config.celery import app

        # Rooms queue their tasks on Celery's default app, from any thread.
        app.set_default()
        declare_media_types()
