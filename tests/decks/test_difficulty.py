import random

import pytest

from games.decks.difficulty import Gauge, Level, close_pairs, dressed, pick
from games.decks.faces import CardFace, FamilyFace


def family(name, themes="", *cards, colour="red", emblem="⭐"):
    return FamilyFace(name, colour, emblem, tuple(map(CardFace, cards)), themes=themes)


@pytest.mark.parametrize(
    ("one", "other", "close"),
    [
        (family("A", "Mythes, dieux"), family("B", "mythe;Dieux;nord"), True),
        (family("A", "animaux, mer"), family("B", "animaux, ciel"), False),
        (family("Dieux grecs"), family("Un dieu romain"), True),
        (family("Reines égyptiennes"), family("Temples égyptiens"), True),
        (family("La famille des chats"), family("La famille des rois"), False),
        (family("A", "", "la tomate"), family("B", "", "Tomates"), True),
        (family("A", "", "stalactite"), family("B", "", "stalagmite"), True),
        (family("A", "", "1789", "chat"), family("B", "", "1798", "chien"), False),
    ],
)
def test_families_are_close_by_theme_name_or_cards(one, other, close):
    assert bool(close_pairs([one, other])) == bool(close_pairs([other, one])) == close


# Three pairs, and six that stand alone.
POOL = [family(f"F{n}", f"t{n // 2 if n < 6 else n}") for n in range(12)]


@pytest.mark.parametrize(("level", "entangled"), [("easy", 0), ("mixed", 2), ("tricky", 6)])
def test_a_pick_has_its_level_and_varies(level, entangled):
    random.seed(0)
    picks = {tuple(pick(POOL, 7, level)) for _ in range(30)}
    assert {Gauge.of([POOL[place] for place in each]).entangled for each in picks} == {entangled}
    assert ({len(set(each)) for each in picks}, len(picks) > 4) == ({7}, True)


def test_families_played_last_are_left_out_unless_an_easy_game_needs_them():
    last_used = [0] * 6 + [1] * 6
    assert pick(POOL, 6, "mixed", last_used) == list(range(6))
    assert pick(POOL, 6, "tricky", last_used[::-1]) == list(range(6, 12))
    assert [place // 2 for place in pick(POOL, 3, "easy", last_used)] == [0, 1, 2]
    assert sum(place >= 6 for place in pick(POOL, 6, "easy", last_used)) == 3


@pytest.mark.parametrize("level", Level.values)
def test_a_pool_that_cannot_give_the_level_still_gives_a_game(level):
    assert pick(POOL[6:], 6, level) == pick(POOL[:6], 6, level) == list(range(6))


@pytest.mark.parametrize(("tricky", "colours"), [(False, 10), (True, 7)])
def test_families_are_told_apart_by_colour_unless_tricky_and_always_by_emblem(tricky, colours):
    looks = dressed(POOL[:10], tricky)
    assert (len({f.colour for f in looks}), len({f.emblem for f in looks})) == (colours, 10)
    assert (looks[0], looks[2].colour == looks[3].colour) == (POOL[0], tricky)
