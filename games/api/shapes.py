"""What the API takes and gives, as the OpenAPI description publishes it."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from games.registry import GAMES
from games.tables.models import OPEN, Pace, Status

Object = dict[str, Any]

_SIZES = [size for game in GAMES.values() for size in game.rules.table_sizes]
_LEVELS: list[Any] = list(dict.fromkeys(level for game in GAMES.values() for level in game.bots))
_EXAMPLES: list[Any] = [
    {"game": name, "players": game.rules.table_sizes[0], "bots": ["expert"]}
    for name, game in GAMES.items()
]

Level = Annotated[str, Field(json_schema_extra={"enum": _LEVELS})]
FamilyId = Annotated[int, Field(ge=1, le=2**53)]


class NewTable(BaseModel):
    model_config = ConfigDict(
        strict=True, extra="forbid", json_schema_extra={"examples": _EXAMPLES}
    )

    game: str = Field(json_schema_extra={"enum": [*GAMES]})
    players: int = Field(
        description="Counting the caller and the bots.",
        json_schema_extra={"minimum": min(_SIZES), "maximum": max(_SIZES)},
    )
    options: Object | None = Field(None, description="The rules' options, as in a record.")
    bots: list[Level] | None = Field(None, max_length=max(_SIZES) - 1)
    families: list[FamilyId] | None = Field(
        None, max_length=100, description="Ids from /families, for A, B, C… in order."
    )
    pace: str = Field(Pace.INSTANT.value, json_schema_extra={"enum": [*Pace.values]})
    clock: int | None = Field(None, ge=5, le=3600, description="Seconds for each move.")
    public: bool = Field(True, description="Whether it shows in the lobby, and can be watched.")
    rated: bool = False
    unhurried: bool = Field(
        False, description="Waits 30 days for each move. Private, with no clock, and not rated."
    )


class NewMove(BaseModel):
    model_config = ConfigDict(strict=True)

    version: int = Field(description="That of the table in which the move was chosen.")
    move: Object = Field(description="One of the table's `legal`.")


class Result(BaseModel):
    places: list[int]
    scores: list[int]


class Table(BaseModel):
    """The table, as the caller sees it."""

    id: str
    status: str = Field(json_schema_extra={"enum": [*Status.values]})
    seat: int | None = Field(description="The caller's, or null for a spectator.")
    version: int = Field(description="The length of the log.")
    to_move: int | None
    legal: list[Object] = Field(description="Empty unless the caller is to move.")
    events: list[Object] = Field(description="A secret that is not the caller's is null.")
    result: Result | None
    game: str
    players: int
    options: Object
    replaced: bool = Field(description="Whether a bot plays the caller's seat, until they join.")


class OpenTable(BaseModel):
    id: str
    game: str
    status: str = Field(json_schema_extra={"enum": [status.value for status in OPEN]})


class Record(BaseModel):
    format: int
    game: str
    players: int
    options: Object
    log: list[Object]


class Family(BaseModel):
    id: int
    name: str
    collection: str
    language: str
    size: int = Field(description="Its cards, from which a table draws `family_size`.")


class Card(BaseModel):
    id: str = Field(description="As in moves and events, such as A1.")
    name: str
    clue: str
    family: str


class Cause(BaseModel):
    code: str
    message: str = Field(description="In the language of `Accept-Language`.")


class Error(BaseModel):
    error: Cause
