"""A coach that has watched a game dealt by hand."""

from html import unescape

from django.utils.html import strip_tags

from games.decks.faces import CardFace, FamilyFace
from games.tables.game_app import Setup, TableInfo, game_apps

LESSONS = {name: app.lesson for name, app in game_apps().items() if app.lesson}
NAMES = ("Léa", "Sam", "Zoé", "Tom", "Max", "Lou")


def info_of(game, by_clue=False):
    """Each card is named by its id."""
    options, families = {}, []
    if game.name == "socartes":
        rules = game.options
        options = {"families": rules.families, "jokers": rules.jokers}
        options["companions"] = list(rules.companions)
        families = [family_named(letter) for letter in rules.in_play]
    setup = Setup(options, {"by_clue": by_clue}, families)
    return TableInfo(setup, NAMES[: game.players], ("🐼",) * game.players)


def family_named(letter):
    cards = tuple(CardFace(f"{letter}{rank}", f"clue {rank}") for rank in range(1, 7))
    companions = tuple(CardFace(f"{letter}+{number}") for number in (1, 2))
    return FamilyFace(
        key=letter,
        name=letter,
        colour="red",
        emblem="⭐",
        language="en",
        cards=cards,
        companions=companions,
    )


def coach_of(history, seat=None, **info):
    game = history.game
    coach = game_apps()[game.name].coach(
        info_of(game, **info), game.to_move if seat is None else seat
    )
    for event in history.seen_by(coach.seat):
        coach.see(event)
    return coach


def plain(words):
    return unescape(strip_tags(words))


def hint_at(history, **info):
    hint = coach_of(history, **info).hint(history.game.legal())
    return hint.move, plain(hint.advice), plain(hint.why)


def slip_of(history, move):
    slip = coach_of(history).judge(move, history.game.legal())
    return slip and (slip.title, plain(slip.words))
