"""The games that a tournament may be planned with, and how long each takes a class."""

from collections.abc import Callable, Sequence

from games.learning.asking import Asking
from games.rules.families import FAMILY_COUNTS, FAMILY_SIZES
from games.socartes.setup.choices import EXPRESS, GAME_SIZES, LITTLE, PICKED
from games.socartes.setup.forms import SoCartesForm
from games.socartes.setup.moves import slow_game_moves
from games.socartes.setup.summary import cards_in_words, game_name
from games.tables.game_app import Length

SECONDS_A_MOVE = 15
# Assumed, and not measured: most answers are given while others play, and one move in four waits.
SECONDS_AN_ANSWER: dict[str, int] = {Asking.PICK: 10, Asking.TYPE: 20}
ANSWERS_A_MOVE = 0.25
FEWEST_MOVES_EACH = 6  # with fewer, a game may be over before everyone has had a real turn
USUAL_GAMES = [game for game in GAME_SIZES if game != LITTLE]


def usual_lengths(players: int, asking: str = Asking.NAME) -> list[Length]:
    """With cards enough for any."""
    return _lengths(USUAL_GAMES, lambda game, size: GAME_SIZES[game][1], players, asking)


def lengths_with(form: SoCartesForm, players: int) -> list[Length]:
    """Those that the cards ticked allow. Families picked by hand are not swapped for others."""
    game, asking = form.answer("size"), form.answer("asking")
    games = [game] if game in (LITTLE, PICKED) else USUAL_GAMES
    picked = form.pool(PICKED)
    if game == PICKED and len(picked) > GAME_SIZES[EXPRESS][1] and picked == form.pool(EXPRESS):
        games = [EXPRESS, PICKED]  # they are a whole collection, as its link ticks them
    if allowed := _lengths(games, lambda game, size: _count(form, game, size), players, asking):
        return allowed
    if game == PICKED:  # they are still being ticked
        return _lengths(games, lambda game, size: max(FAMILY_COUNTS[0], players), players, asking)
    return usual_lengths(players, asking)


def length_of(form: SoCartesForm, players: int) -> Length | None:
    game = form.answer("size")
    size = form.fit(game, players).size
    count = _count(form, game, size)
    return _length(game, count, size, players, form.answer("asking")) if count else None


def _count(form: SoCartesForm, game: str, size: int) -> int:
    """How many families that game would have, or 0 if it cannot be dealt."""
    fit = form.fit(game, size=size)
    if fit.size != size or not fit.makes_a_game:
        return 0
    if game == PICKED:
        return len(fit.families) if len(fit.families) in FAMILY_COUNTS else 0
    return min(len(fit.families), GAME_SIZES[game][1])


def _lengths(
    games: Sequence[str], count: Callable[[str, int], int], players: int, asking: str
) -> list[Length]:
    """The smallest game at every size, then the others at their largest only."""
    lengths: list[Length] = []
    for game in games:
        counts = {size: count(game, size) for size in FAMILY_SIZES}
        # A family is as many cards as a hand.
        sizes = [size for size in counts if counts[size] >= players]
        lengths += [
            _length(game, counts[s], s, players, asking) for s in (sizes[-1:] if lengths else sizes)
        ]
    return sorted(lengths, key=lambda length: length.seconds)


def _length(game: str, families: int, size: int, players: int, asking: str) -> Length:
    moves = slow_game_moves(families, size, players)
    return Length(
        game_name(families, game == LITTLE),
        {"size": game, "family_size": size},
        moves * (SECONDS_A_MOVE + ANSWERS_A_MOVE * SECONDS_AN_ANSWER.get(asking, 0)),
        cards_in_words(families, size),
        too_brief=moves < FEWEST_MOVES_EACH * players,
    )
