"""A game's setup from its rules' options, which is how a program asks for a table."""

from collections.abc import Callable, Sequence

from accounts.models import User
from games.rules.entries import Json
from games.socartes.table.api_setup import setup_for as socartes
from games.soft_poker.table.api_setup import setup_for as soft_poker
from games.tables.game_app import Setup

# From the host, the options and any families' ids. It raises `RuleError` or `ValidationError`.
Order = Callable[[User, Json, Sequence[int]], Setup]

ORDERS: dict[str, Order] = {"socartes": socartes, "soft-poker": soft_poker}
