from django.apps import AppConfig


class TurnMailsConfig(AppConfig):
    name = "games.turn_mails"

    def ready(self) -> None:
        from games.turn_mails import listeners  # noqa: F401
