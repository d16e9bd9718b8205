import pytest

from benchmarks import ratings
from games.stats.skill import PROVISIONAL_GAMES, Skill, rate
from games.tables.game_app import game_apps

NEW, WEAK, STRONG = Skill(), Skill(18, 5, 30), Skill(35, 5, 30)


def alone(skills, places, beta=3):
    return [skill for (skill,) in rate([[skill] for skill in skills], places, beta)]


def test_newcomers_start_at_a_thousand_and_end_in_the_order_of_their_places():
    third, first, second = alone([NEW] * 3, [3, 1, 2])
    assert first.points > second.points > NEW.points == 1000 > third.points
    assert all(skill.sigma < NEW.sigma and skill.games == 1 for skill in (first, second, third))


@pytest.mark.parametrize("places", [[1, 1, 3, 4], [2, 2, 1, 4], [3, 3, 1, 2], [2, 2, 2, 1]])
def test_equals_who_share_a_place_get_the_same(places):
    after = alone([NEW] * 4, places)
    assert after[0] == pytest.approx(after[1])
    assert sum(skill.mu for skill in after) == pytest.approx(4 * NEW.mu)


def test_a_shared_win_is_worth_less_than_a_win_and_more_than_a_loss():
    won, shared, lost = (alone([NEW] * 3, p)[0].mu for p in ([1, 2, 3], [1, 1, 3], [3, 1, 2]))
    assert won > shared > NEW.mu > lost


def test_a_draw_brings_the_weak_and_the_strong_closer():
    weak, strong = alone([WEAK, STRONG], [1, 1])
    assert WEAK.mu < weak.mu < strong.mu < STRONG.mu


def test_the_order_of_seats_makes_no_difference_to_a_shared_place():
    one_way = alone([WEAK, STRONG, NEW], [1, 1, 3])
    other_way = alone([NEW, STRONG, WEAK], [3, 1, 1])
    assert [s.mu for s in one_way] == pytest.approx([s.mu for s in reversed(other_way)])


def test_sharing_last_place_with_someone_stronger_is_no_gain():
    assert alone([WEAK, WEAK, STRONG], [1, 2, 2])[1].mu == WEAK.mu


def test_teammates_are_each_rated_as_if_alone_and_met_as_their_mean():
    (weak, strong), (opponent,) = rate([[WEAK, STRONG], [NEW]], [1, 2], 3)
    assert weak == alone([WEAK, NEW], [1, 2])[0]
    assert strong == alone([STRONG, NEW], [1, 2])[0]
    assert opponent == alone([Skill(26.5, 5), NEW], [1, 2])[1]


def test_a_rating_is_provisional_until_its_tenth_game():
    assert Skill(games=PROVISIONAL_GAMES - 1).provisional
    assert not Skill(games=PROVISIONAL_GAMES).provisional


@pytest.mark.parametrize(
    ("game", "other", "games", "least_correlation"),
    [("socartes", "soft-poker", 100, 0.8), ("soft-poker", "socartes", 400, 0.6)],
)
def test_each_games_beta_finds_the_strong_and_foretells_better_than_the_others(
    game, other, games, least_correlation
):
    played = ratings.league(game, players=20, games=games, seed=1)
    own, borrowed = (ratings.fit(played, 20, game_apps()[name].beta) for name in (game, other))
    assert own.log_loss < borrowed.log_loss
    assert own.rank_correlation > least_correlation
