from django.apps import AppConfig


class TokensConfig(AppConfig):
    name = "accounts.tokens"

    def ready(self) -> None:
        from accounts.tokens import listeners  # noqa: F401
