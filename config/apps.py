from django.apps import AppConfig

from config.server.media_types import declare_media_types


class WiringConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from config.celery import app

        # Rooms queue their tasks on Celery's default app, from any thread.
        app.set_default()
        declare_media_types()
