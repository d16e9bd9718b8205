from collections import Counter

from games.decks.faces import CardFace, FamilyFace, faces_in
from games.decks.models import Collection
from games.learning.judging import judge
from games.learning.questions import can_be_asked, question_on, with_choices


def family(*cards):
    return FamilyFace("F", "red", "⭐", tuple(CardFace(*card) for card in cards), language="fr")


def times(table):
    return family(*((str(table * n), f"{table} × {n}") for n in range(2, 8)))


def choices(families, held=(), seed="seed"):
    """For the first card of the first family."""
    question = question_on(families[0].cards[0], families[0])
    return with_choices(question, families, seed, held).choices


def test_a_card_is_asked_by_its_clue_or_else_its_picture():
    animals = family(("lion", "roi", "", "🦁"), ("chat", "", "", "🐈"), ("dahu",))
    shown = [(q.clue, q.picture) for q in (question_on(c, animals) for c in animals.cards[:2])]
    assert shown == [("roi", ""), ("", "🐈")]
    assert list(map(can_be_asked, animals.cards)) == [True, True, False]


def test_a_clue_that_several_share_gives_way_to_the_picture():
    animals = family(("lion", "félin", "", "🦁"), ("chat", "félin", "", "🐈"))
    question = question_on(animals.cards[0], animals)
    assert (question.clue, question.picture, question.right_names) == ("", "🦁", ("lion",))


def test_wrong_choices_come_from_the_family_first_and_are_not_held():
    seven, nine = times(7), times(9)
    assert set(choices([seven, nine])) < {card.name for card in seven.cards}
    offered = set(choices([seven, nine], held=[*seven.cards[1:4], *nine.cards[1:]]))
    assert offered == {"14", "42", "49", "18"}


def test_a_name_that_is_held_in_another_family_is_not_offered():
    six, seven = times(6), times(7)
    assert "42" not in choices([seven, six], held=[*seven.cards[1:4], six.cards[-1]])


def test_no_wrong_choice_is_also_right():
    own = family(("le lion", "roi"), ("le tigre", "rayé"), ("le lion", "signe"))
    other = family(("Lion", "signe"), ("Louis", "Roi"), ("le loup", "meute"))
    assert set(choices([own, other])) == {"le lion", "le tigre", "le loup"}


def test_homophones_of_one_family_are_offered_together():
    words = family(("a", "il … faim"), ("à", "… Paris"), ("as", "tu … faim"))
    assert set(choices([words])) == {"a", "à", "as"}


def test_with_nothing_wrong_to_offer_the_answer_is_typed():
    assert choices([family(("put", "base"), ("put", "past"), ("put", "participle"))]) == ()


def test_choices_survive_a_reload_and_the_right_one_is_anywhere():
    assert choices([times(7)]) == choices([times(7)])
    places = Counter(choices([times(7)], seed=str(seed)).index("14") for seed in range(400))
    assert len(places) == 4
    assert min(places.values()) > 60


def test_every_bundled_question_has_four_choices_and_one_is_right(shelf):
    asked = 0
    for collection in Collection.objects.all():
        families = faces_in(collection)
        for own in families:
            for card in filter(can_be_asked, own.cards):
                question = with_choices(question_on(card, own), families, card.key)
                right = [name for name in question.choices if judge(question, name).right]
                assert (len(set(question.choices)), right) == (4, [card.name])
                asked += 1
    assert asked > 500
