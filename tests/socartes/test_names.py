"""How a table words a deck's cards and families, at every size."""

import re

import pytest
from django.contrib.auth.models import AnonymousUser
from django.template.loader import render_to_string
from django.utils import translation

from games.decks.faces import CardFace, FamilyFace
from games.rules.entries import Shuffle
from games.socartes.app import SoCartesApp
from games.socartes.coach.coach import SoCartesCoach
from games.socartes.rules import Ask, Companion, SoCartes
from games.socartes.table import names
from games.socartes.table.faces import Faces
from games.socartes.table.scene import SoCartesScene
from games.tables.game_app import Setup, TableInfo, Turn
from games.tables.players import Player
from tests.coach.helpers import plain
from tests.rules.dealing import pack_with

TENSES = ("base form", "past simple", "past participle")


def family(name, *cards, language="en"):
    faces = tuple(CardFace(*card) if isinstance(card, tuple) else CardFace(card) for card in cards)
    return FamilyFace(name, "red", "⭐", faces, language=language)


def times(number, *factors):
    return family(f"Table of {number}", *[(str(number * n), f"{number} × {n}") for n in factors])


DECK = (
    times(7, 3, 4, 5),
    times(4, 6, 7, 8),
    family("to put", *[("put", tense) for tense in TENSES]),
    family("to go", *zip(("go", "went", "gone"), TENSES, strict=True)),
)


class Game:
    """Léa's page, and her coach."""

    def __init__(self, hands, *moves, deck=DECK, stock="", by_clue=False, **options):
        options = {"families": 4, "family_size": len(deck[0].cards), **options}
        info = TableInfo(Setup(options, {"by_clue": by_clue}, deck), ("Léa", "Sam"), ("🐼", "🦊"))
        self.scene, self.coach = SoCartesScene(info, 0), SoCartesCoach(info, 0)
        self.game = SoCartes.start(2, options)
        for entry in (Shuffle(pack_with(hands, stock, **options)), *moves):
            self.game, events = self.game.play(self.game.to_move, entry)
            self.events = [event.seen_by(0) for event in events]
            self.scene.see(self.events)
            for event in self.events:
                self.coach.see(event)

    def part(self, name):
        players = (Player(0, "Léa", "🐼"), Player(1, "Sam", "🦊"))
        legal = self.game.legal() if self.game.to_move == 0 else ()
        parts = self.scene.parts(Turn(players, self.game.to_move, legal, None))
        return next(part for part in parts if part.id == name).render()

    def found(self, pattern, name):
        return [said(each) for each in re.findall(pattern, self.part(name), re.DOTALL)]

    def questions(self, letter):
        return self.found("<template>(.*?)</template>", f"family-{letter}")

    @property
    def gist(self):
        return self.found('<p class="gist".*?</p>', "talk")[-1]

    @property
    def story(self):
        return said(self.scene.narration(self.events)[-1].words)


def said(markup):
    return " ".join(plain(markup).split())


@pytest.mark.parametrize(("size", "word"), [(3, "three"), (4, "four"), (5, "five"), (6, "six")])
def test_the_hand_the_deal_and_the_rules_follow_the_size(size, word, rf):
    deck = [times(number, *range(1, size + 1)) for number in (2, 3, 5, 7)]
    cards = [f"{letter}{rank}" for rank in range(1, size + 1) for letter in "ABCD"]
    game = Game([" ".join(cards[:size]), " ".join(cards[size : 2 * size])], deck=deck)
    assert game.part("family-C").count("<button") == size
    assert f"<small>1 of {size}</small>" in game.part("family-C")
    assert f"Collect the {word} cards of a family!" in game.part("talk")
    assert game.scene.cues(game.events).count('data-cue="fly"') == 2 * size
    assert len(game.coach.notebook().context["pages"][-1][2]) < size

    request = rf.get("/")
    request.user = AnonymousUser()
    table = {"id": "T", "options": {"family_size": size}}
    rules = render_to_string("socartes/rules.html", {"came_from": table}, request)
    assert f"families of {word} cards" in rules
    assert f"Each gets {word} cards" in rules
    assert rules.count('class="card red') == 2 * size + 1


def test_namesakes_are_told_apart_by_their_clues():
    game = Game(["C1 A1 B1", "C2 D1 D2"], Ask(1, "C2"))
    assert game.story == (
        "Léa: “Sam, from the family ‘to put’, I would like put (past simple).” Sam: “Here you are!”"
    )
    assert game.gist == "You get put (past simple) from Sam"
    assert game.questions("C") == ["Whom do you ask for put (past participle)?"]
    assert game.found('<span class="card-clue.*?</span>', "family-C") == list(TENSES)
    assert "put (past participle)" in said(game.coach.notebook().render())
    assert said(game.scene.hand_in_words()[-1]) == (
        "to put family: you hold put (base form), put (past simple). "
        "You are missing put (past participle)."
    )


def test_a_records_legend_tells_namesakes_apart():
    assert SoCartesApp().legend(Setup({}, {}, DECK))[2:] == [
        "C = to put (C1 = put (base form), C2 = put (past simple), C3 = put (past participle))",
        "D = to go (D1 = go, D2 = went, D3 = gone)",
    ]


def test_a_name_that_two_families_have_comes_with_its_family():
    game = Game(["A1 B2 C1", "A3 D1 D2"], Ask(1, "A2"), stock="A2")
    assert game.story == (
        "Léa: “Sam, from the family ‘Table of 7’, I would like 28.” Sam: “Go fish!” "
        "Lucky draw! You draw 28 (Table of 7), and play again."
    )
    assert game.gist == "You ask Sam for 28 (Table of 7)"
    assert Game(["A1 B2 C1", "A3 D1 D2"]).questions("A") == [
        "Whom do you ask for 28 (Table of 7)?",
        "Whom do you ask for 35?",
    ]


def test_the_coach_names_the_family_too():
    game = Game(["A1 B1 B2", "A2 B3 C1"], Ask(1, "A3"), Ask(0, "A1"), Ask(0, "C2"), stock="D1 D2")
    assert said(game.coach.reasons.wish("A2")) == "28 (Table of 7)"
    assert said(game.coach.reasons.wish("A1")) == "21"


def test_by_clue_nothing_gives_the_answer_and_a_recurring_clue_comes_with_its_family():
    game = Game(["A1 D1 C1", "A3 B1 B3"], Ask(1, "D2"), stock="C3", by_clue=True)
    assert game.gist == "You ask Sam for past simple (to go)"
    assert game.questions("A") == ["Whom do you ask for “7 × 4”?", "Whom do you ask for “7 × 5”?"]
    assert game.questions("D")[0] == "Whom do you ask for “past simple” (to go)?"
    shown = [game.part(name) for name in ("family-A", "family-D", "talk")]
    shown += [game.coach.notebook().render(), *game.scene.hand_in_words(), game.story]
    assert not re.search(r"\b(28|35|went|gone)\b", said(" ".join(shown)))


@pytest.mark.parametrize("by_clue", [False, True])
def test_what_tells_cards_apart_does_not_depend_on_who_holds_them(by_clue):
    pages = []
    for other_hand in ("B2 C2 C3", "A3 D2 D3"):
        game = Game(["A1 C1 D1", other_hand], Ask(1, "A2"), stock="B3", by_clue=by_clue)
        parts = [game.part(name) for name in ("talk", "offers", *map("family-{}".format, "ABCD"))]
        pages.append([*parts, game.scene.cues(game.events), game.coach.notebook().render()])
    assert pages[0] == pages[1]


def test_by_clue_cards_that_share_a_clue_are_asked_for_by_name():
    halves = family("Half", ("2/4", "a half"), ("3/6", "a half"), ("50%", "per cent"))
    game = Game(["A3 B1 C1", "A1 D1 D2"], Ask(1, "A1"), deck=(halves, *DECK[1:]), by_clue=True)
    assert game.story.endswith("I would like 2/4.” Sam: “Here you are!”")
    assert 'class="fraction"' in game.part("talk")


def test_a_laid_family_shows_each_card_with_its_clue():
    game = Game(["A1 A2 B1", "A3 D1 D2"], Ask(1, "A3"))
    assert game.found("<li>.*?</li>", "sheet-A") == ["7 × 3, 21", "7 × 4, 28", "7 × 5, 35"]


@pytest.mark.parametrize(
    ("name", "language", "prompt"),
    [
        ("The shops", "en", "Sam wants any card from the family “The shops”."),
        ("Fruit", "en", "Sam wants any card from the Fruit family."),
        ("<i>", "en", "Sam wants any card from the family “<i>”."),
        ("L’école", "fr", "Sam veut une carte de la famille « L’école »."),
        ("Fruits", "fr", "Sam veut une carte de la famille Fruits."),
    ],
)
def test_a_familys_name_fits_its_sentence(name, language, prompt):
    deck = (family(name, "a", "b", "c"), *DECK[1:])
    with translation.override(language):
        moves = Ask(1, "B2"), Companion("A+1", 0)
        game = Game(["A1 B1 C1", "A+1 D1 D2"], *moves, deck=deck, stock="C2", companions=["A+1"])
        assert said(game.part("prompt")).endswith(prompt)


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        (("The baker", "x"), "I want the baker."),
        (("L’épicier", "x"), "I want l’épicier."),
        (("Le Havre", "x"), "I want Le Havre."),
        (("A cat", "A dog"), "I want a cat."),
        (("A minor", "C major"), "I want A minor."),
        (("52 av. J.-C.", "x"), "I want 52 av. J.-C."),
    ],
)
def test_a_cards_name_fits_its_sentence(cards, expected):
    face = Faces([family("F", *cards)]).of("A1")
    assert said(names.filled("I want %(card)s.", card=names.card_name(face))) == expected


def test_a_decks_words_carry_its_language():
    tiere = family("Tiere", ("Hund", "er bellt"), ("Katze", "sie miaut"), "Maus", language="de")
    game = Game(["A1 B1 C1", "A2 D1 D2"], Ask(1, "A2"), deck=(tiere, *DECK[1:]), by_clue=True)
    told = game.scene.narration(game.events)[-1].words
    assert re.findall('lang="de">(.*?)<', told) == ["Tiere", "sie miaut", "Katze"]
    assert len(re.findall('<button[^>]* lang="de"', game.part("family-A"))) == 3
    assert '<template>Whom do you ask for <b lang="de">Maus</b>?' in game.part("family-A")


@pytest.mark.parametrize(("top", "lucky"), [("A2", True), ("A3", False)])
def test_a_lucky_draw_is_not_marked_as_a_miss(top, lucky):
    talk = Game(["A1 B1 C1", "D1 D2 C2"], Ask(1, "A2"), stock=top).part("talk")
    assert ('class="lucky-draw"' in talk, 'class="miss"' in talk) == (lucky, not lucky)
