from django.apps import AppConfig


class StatsConfig(AppConfig):
    name = "games.stats"

    def ready(self) -> None:
        from games.stats.tasks import hear_of_result
        from games.tables.signals import game_finished

        game_finished.connect(hear_of_result)
