from django.db import models
from django.utils.translation import gettext_lazy as _


class Asking(models.TextChoices):
    """How a card is asked for. By the last two, a player must first name it."""

    NAME = "name", _("By its name")
    CLUE = "clue", _("By its clue")
    PICK = "pick", _("By answer: pick among four")
    TYPE = "type", _("By answer: type it")


BY_ANSWER = (Asking.PICK, Asking.TYPE)
