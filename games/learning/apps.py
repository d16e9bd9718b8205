from django.apps import AppConfig


class LearningConfig(AppConfig):
    name = "games.learning"

    def ready(self) -> None:
        from games.learning import listeners  # noqa: F401
