"""Whole games without a browser, by the moves that the server's own pages offer."""

from games.rules.socartes import Ask
from tests.live.leaks import positions
from tests.live.people import frame_with, moves_in, send_move, table_of
from tests.live.site import eventually


def play_socartes(site):
    """Two people and a bot. Gives the table's id, once its ranking is on the page."""
    people = table_of(site, "Léa", "Sam", bots=1)
    table = people[0].table

    def a_persons_turn():
        games = positions(site, table)
        return games[-1].to_move != len(people) and games

    with people[0].socket() as first, people[1].socket() as second:
        while not (games := eventually(a_persons_turn))[-1].over:
            game, version = games[-1], len(games) - 1
            # One that finds its card, to be quick.
            move = max(game.legal(), key=lambda move: _finds(game, move)).to_json()
            assert move in moves_in(people[game.to_move].page())
            socket = (first, second)[game.to_move]
            send_move(socket, version, move)
            assert f'"{version}"></div>' in frame_with(socket, 'id="receipt"')  # with no refusal
    assert eventually(lambda: "ranking" in people[0].page())
    return table


def _finds(game, move):
    return isinstance(move, Ask) and move.card in game.hands[move.target]
