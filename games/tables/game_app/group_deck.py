"""The cards that a group is working on, from which its members' games start."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from accounts.models import Group
from games.decks.models import Collection
from games.rules.entries import Json

if TYPE_CHECKING:
    from games.tables.game_app import Setup


class GroupDeck(ABC):
    """Its methods stand in for those of `GameApp`, which serve when these give `None`."""

    group: Group
    collection: Collection

    @abstractmethod
    def first_choices(self, query: Mapping[str, Any]) -> Json | None:
        """`None` if the link that led to the form asks for other cards."""

    @abstractmethod
    def quick_setup(self, players: int) -> "Setup":
        """May raise `ValidationError`."""

    @abstractmethod
    def little_setup(self) -> "Setup | None":
        """`None` if a child who cannot read could not play with these cards."""
