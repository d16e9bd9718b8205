"""Whole games without a browser, by the moves that the server's own pages offer."""

from games.socartes.rules import Ask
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
            move = (hits_in(game) or game.legal())[0].to_json()  # to be quick
            assert move in moves_in(people[game.to_move].page())
            socket = (first, second)[game.to_move]
            send_move(socket, version, move)
            assert f'"{version}"></div>' in frame_with(socket, 'id="receipt"')  # with no refusal
    assert eventually(lambda: "ranking" in people[0].page())
    return table


def hits_in(game):
    """The legal requests that would find their card."""
    return [m for m in game.legal() if isinstance(m, Ask) and m.card in game.hands[m.target]]
