"""Looks through all that a browser received for cards that its seat may not know."""

import html
import json
import re

from playwright.sync_api import Error

from games.registry import GAMES
from games.rules.history import read_line
from games.socartes.rules.cards import CARDS_OF, FAMILIES, FAMILY_CARDS
from games.soft_poker.rules.cards import PACK
from tests.live.people import version_in


class Wiretap:
    def __init__(self, page):
        self.texts, self.pictures, self.unread, self._version = [], [], [], 0
        page.on("response", self._read)
        page.on("websocket", lambda socket: socket.on("framereceived", self._keep))

    def _read(self, response):
        if response.request.resource_type == "image":
            self.pictures.append((self._version, response.url))
        elif "/static/" not in response.url:
            body = ""
            try:
                body = response.text() if response.status == 200 else ""
            except Error:
                self.unread.append((self._version, response.url))  # the page had moved on
            self._keep(json.dumps(response.headers) + body)

    def _keep(self, text):
        self._version = version_in(text) or self._version
        self.texts.append((self._version, html.unescape(text).lower()))


_replayed = {}  # by table, since tests ask again at every move


def positions(site, table_id):
    """The true game at each version, straight from the database."""
    [(game, players, options)] = site.sql(
        "SELECT game, players, options FROM tables_table WHERE id = ?", table_id
    )
    games, log = [GAMES[game].rules.start(players, json.loads(options))], site.log(table_id)
    known_log, known_games = _replayed.get(table_id, (None, None))
    if known_log and log[: len(known_log)] == known_log:
        games = list(known_games)
    for line in log[len(games) - 1 :]:
        games.append(games[-1].play(*read_line(games[-1], line))[0])
    _replayed[table_id] = log, games
    return games


def faces(site, table_id):
    [(families,)] = site.sql(
        "SELECT CAST(families AS text) FROM decks_deckcopy"
        " JOIN tables_table ON deck_id = digest WHERE id = ?",
        table_id,
    )
    found = {}
    for letter, family in zip(FAMILIES, json.loads(families), strict=False):
        found |= {f"{letter}{n}": card for n, card in enumerate(family["cards"], 1)}
        found |= {f"{letter}+{n}": card for n, card in enumerate(family["companions"], 1)}
    return found


def picture_name(picture):
    code = "-".join(f"{ord(letter):x}" for letter in picture.replace("\ufe0f", ""))
    return picture if picture.endswith(".svg") else f"/{code}.svg"


def traces_of(card, face, outlined):
    """What would give a card away. A joker has no face of its own, and a companion no clue."""
    traces = [] if outlined else [f'"{card}"', f'card-{card}"']
    if face:
        traces += [face["text"], face["key"]]
    if face and not outlined:
        traces.append(picture_name(face["picture"]))
        traces += [f">{words}<" for words in (face["name"], face["clue"]) if words]
    return traces


def leaks(site, table_id, wiretap, seat):
    """Each (version, card, trace) that gives away a card that `seat` has never been shown.

    A missing card of a family that the seat has held is drawn as an outline wherever it is, so
    its name and picture tell nothing. Only its face, which carries its text, would.
    """
    games, log, deck = positions(site, table_id), site.log(table_id), faces(site, table_id)
    shown, outlined, history = set(), set(), []
    for game, line in zip(games, [{}, *log], strict=True):
        hand = game.hands[seat] if game.hands else frozenset()
        shown |= hand | {card for _, family in game.laid for card in CARDS_OF[family]}
        if line.get("type") in ("joker", "companion"):
            shown.add(line["card"])
        outlined |= {other for card in hand & FAMILY_CARDS for other in CARDS_OF[card[0]]}
        if line.get("type") == "ask":
            outlined.add(line["card"])
        history.append((set(shown), set(outlined)))

    # The menus of the table's page, drawn before the deal, may share a picture with a card.
    page = next(text for version, text in wiretap.texts if not version and 'id="reactions"' in text)
    menus = set(re.findall(r"/[0-9a-f-]+\.svg", page))

    found = [(version, url, "unread") for version, url in wiretap.unread if version]
    for version, text in [*wiretap.texts, *wiretap.pictures]:
        if not version:
            continue  # before the deal there is no secret, and the home page has sample cards
        shown, outlined = history[version]
        held = set(re.findall(r'id="card-([^"]+)" class="[^"]* held', text))
        found += [
            (version, card, "held")
            for card in held
            if card.upper() not in games[version].hands[seat]
        ]
        for card in set(games[0].options.pack) - shown:
            traces = set(traces_of(card, deck.get(card), card in outlined)) - menus
            found += [(version, card, trace) for trace in traces if trace.lower() in text]
    return found


RANK_NAMES = {
    "A": ("ace", "as"),
    "T": ("10", "10"),
    "J": ("jack", "valet"),
    "Q": ("queen", "dame"),
    "K": ("king", "roi"),
}
SUIT_NAMES = {
    "S": ("spades", "pique"),
    "H": ("hearts", "cœur"),
    "D": ("diamonds", "carreau"),
    "C": ("clubs", "trèfle"),
}


def poker_cards_in(text):
    """Each card of Soft poker that a lower-case text names, by id or in either language."""
    for card in PACK:
        rank, suit = RANK_NAMES.get(card[0], (card[0], card[0])), SUIT_NAMES[card[1]]
        traces = [f'"{card}"', f"{rank[0]} of {suit[0]}", f"{rank[1]} de {suit[1]}"]
        if any(trace.lower() in text for trace in traces):
            yield card


def poker_leaks(site, table_id, wiretap, seat):
    """Each (version, card) named while it lay hidden from `seat`, or from a spectator for None.

    The pack is shuffled again for each round, so only the last showdown stays known.
    """
    last_showdown, known = set(), [set()]
    for game in positions(site, table_id)[1:]:
        now = game.round
        if game.to_move is None:
            last_showdown = {*now.hands, *now.table[: now.turned], now.final}
        own = [card for holder, card in zip(now.seats, now.hands, strict=True) if holder == seat]
        known.append({*last_showdown, *own, *now.table[: now.turned], *[now.final] * game.final_up})
    found = [(version, url) for version, url in wiretap.unread if version]
    for version, text in [*wiretap.texts, *wiretap.pictures]:
        if version:
            found += [
                (version, card) for card in poker_cards_in(text) if card not in known[version]
            ]
    return found
