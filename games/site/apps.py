from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "games.site"

    def ready(self) -> None:
        from games.site import listeners  # noqa: F401
