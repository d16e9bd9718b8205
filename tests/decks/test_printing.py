import io
import subprocess
import sys
from dataclasses import replace

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageStat
from pypdf import PdfReader

from games.decks.faces import CardFace, FamilyFace
from games.decks.pictures import store_picture
from games.decks.printing.content import Printout
from games.decks.printing.pdf import deck_pdf, missing_letters
from games.decks.printing.typesetting import read_palette

MM = 72 / 25.4
LEFT, TOP = 10.5, 16.5  # of nine cards centred on A4
NAMES = ("Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn")
CLUES = ("the nearest", "the hottest", "our home", "the red one", "the largest", "")
PLANETS = FamilyFace(
    "Planets",
    "violet",
    "🪐",
    tuple(
        CardFace(name, clue, "It goes round.", "🌍")
        for name, clue in zip(NAMES, CLUES, strict=True)
    ),
    (CardFace("the Sun", text="It is a star.", picture="☀️"),),
)
SPACE = Printout("Space", "Drawn by class 4.", "en", [PLANETS])


def printed(**changes):
    return pypdfium2.PdfDocument(deck_pdf(replace(SPACE, **changes)))


def family_of(*cards, name="Planets"):
    return replace(PLANETS, name=name, cards=(cards * 6)[:6], companions=cards[:1])


def box(slot, inset=0.0):
    """Left, top, right and bottom, in millimetres from the page's top left."""
    left, top = LEFT + 63 * (slot % 3), TOP + 88 * (slot // 3)
    return left + inset, top + inset, left + 63 - inset, top + 88 - inset


def squeezed(text):
    """Without what breaking lines adds or takes away."""
    return "".join(letter for letter in text if letter.isprintable() and letter not in " -")


def words(page, slot, inset=0.0):
    left, top, right, bottom = box(slot, inset)
    bounds = (left * MM, (297 - bottom) * MM, right * MM, (297 - top) * MM)
    return squeezed(page.get_textpage().get_text_bounded(*bounds))


def says(page, slot, text):
    return squeezed(text) in words(page, slot)


def pixels(page, area):
    """Four to a millimetre. A hair less is asked for, since the size is rounded up."""
    image = page.render(scale=3.9999 / MM).to_pil().convert("RGB")
    return image.crop([round(4 * edge) for edge in area])


def shapes(page):
    for shape in page.get_objects():
        left, bottom, right, top = (edge / MM for edge in shape.get_bounds())
        yield left, 297 - top, right, 297 - bottom


def photo(kind, suffix, length=None):
    file = io.BytesIO()
    Image.new("RGB", (720, 540), (0, 200, 0)).save(file, kind)
    return store_picture(file.getvalue()[:length], suffix)


@pytest.fixture(scope="module")
def space():
    return printed()


def test_pages_are_a4_with_a_crop_mark_at_each_end_of_each_cut(space):
    for page in space:
        assert page.get_size() == pytest.approx((210 * MM, 297 * MM), abs=0.01)
    lines = [s for s in shapes(space[0]) if min(s[2] - s[0], s[3] - s[1]) < 0.3]
    upright = [(s[0] + s[2]) / 2 for s in lines if s[3] < TOP - 0.5 or s[1] > 297 - TOP + 0.5]
    level = [(s[1] + s[3]) / 2 for s in lines if s[2] < LEFT - 0.5 or s[0] > 210 - LEFT + 0.5]
    assert sorted(upright) == pytest.approx([LEFT + 63 * (n // 2) for n in range(8)], abs=0.05)
    assert sorted(level) == pytest.approx([TOP + 88 * (n // 2) for n in range(8)], abs=0.05)


def test_each_card_has_its_name_and_lists_its_family(space):
    for slot, own in enumerate(NAMES):
        assert says(space[0], slot, f"Planets {own} It goes round.")
        assert all(says(space[0], slot, f"{n} {name}") for n, name in enumerate(NAMES, 1))


def test_by_clue_a_card_names_only_itself_and_those_with_no_clue():
    page = printed(by_clue=True)[0]
    assert all(says(page, 0, clue) for clue in CLUES)
    assert [name for name in NAMES if says(page, 0, name)] == ["Mercury", "Saturn"]


def test_companions_jokers_rules_and_credits_follow_the_families(space):
    assert says(space[0], 6, "The Sun It is a star. Companion card")
    assert all(says(space[0], slot, "Joker") for slot in (7, 8))
    assert all(
        says(space[2], 0, text)
        for text in ("How to play", "Jokers and companions", "not affiliated")
    )
    assert all(says(space[2], 1, text) for text in ("Drawn by class 4.", "Twemoji", "CC BY 4.0"))


def test_drafts_and_whatever_was_not_asked_for_are_left_out():
    draft = replace(PLANETS, cards=PLANETS.cards[:2])
    (page,) = printed(families=[draft, PLANETS], jokers=0, companions=False, backs=False)
    assert says(page, 6, "How to play")
    assert not says(page, 6, "Jokers and companions")
    assert words(page, 8) == ""


def test_backs_are_mirrored_for_a_flip_on_the_long_edge(space):
    backs = [words(space[3], slot) for slot in range(3)]
    assert backs == ["", squeezed("Space Credits"), squeezed("Space How to play")]


def test_no_back_gives_its_card_away(space):
    first, *others = (pixels(space[1], box(slot)) for slot in range(9))
    for other in others:
        assert max(ImageStat.Stat(ImageChops.difference(first, other)).mean) < 2


@pytest.mark.parametrize("filler", ["Déclaration des droits de l’homme ", "W"])
def test_the_longest_words_stay_whole_and_inside_their_card(filler):
    long = filler * 500
    card = CardFace(f"N{long}"[:80], f"C{long}"[:120], f"T{long}"[:500], "🦊")
    family = family_of(card, name=f"F{long}"[:60])
    pdf = printed(title=long[:100], credit=long[:300], families=[family], by_clue=True, jokers=0)
    page = pdf[0]
    assert words(page, 0).count(squeezed(card.clue)) == 6
    for slot in (0, 6):
        assert all(says(page, slot, text) for text in (family.name, card.name, card.text))
    assert says(page, 8, long[:300])
    for slot in range(9):
        assert words(page, slot, inset=4.5) == words(page, slot)
    for cut in (LEFT + 63, LEFT + 126):
        gutter = pixels(page, (cut - 2, TOP + 2, cut + 2, TOP + 86))
        assert gutter.getcolors() == [(gutter.width * gutter.height, (255, 255, 255))]


def test_markup_stays_text_and_unseen_marks_vanish():
    names = ['#panic("no")', "$x^2$ \\ \\u{41}", "*a* _b_ `c`", "<d> @e ]", "// f /* g", "= pH"]
    cards = [CardFace(name, text="nul\0 and \u202eright\u200f") for name in names]
    page = printed(title=names[0], credit=names[1], families=[family_of(*cards, name="#x")])[0]
    for slot, name in enumerate(names):
        assert says(page, slot, f"{name} nul and right")


def test_blank_and_odd_names_are_printed():
    names = ["", "\0", "\u0301", "\u200d", "👩‍🚀 *️⃣", "( ! ?"]
    odd = replace(family_of(*(CardFace(name, name, name) for name in names), name=""), emblem="")
    assert len(printed(title="", credit="", families=[odd])) == 4


def test_a_symbol_keeps_its_case():
    page = printed(families=[family_of(CardFace("mm"))])[0]
    assert "M" not in words(page, 0)


def test_photos_are_printed_and_a_lost_or_damaged_one_gives_way_to_the_name():
    sound = [photo("JPEG", ".jpg"), photo("PNG", ".png"), photo("WEBP", ".webp")]
    unusable = ["", "0" * 32 + ".jpg", photo("JPEG", ".jpg", length=1000)]
    cards = [CardFace("Quasar", picture=picture) for picture in sound + unusable]
    page = printed(families=[family_of(*cards)])[0]
    for slot in range(3):
        assert pixels(page, box(slot)).getpixel((126, 130)) == pytest.approx((0, 200, 0), abs=4)
    for slot in range(3, 6):
        assert says(page, slot, "Planets Quasar 1 Quasar")


def table_of_seven(size):
    cards = tuple(CardFace(str(7 * n), f"7 × {n}") for n in range(1, size + 1))
    return FamilyFace("Sevens", "red", "⭐", cards)


def text_of(pdf):
    return squeezed("".join(page.get_textpage().get_text_bounded() for page in pdf))


@pytest.mark.parametrize(
    ("sizes", "rules"),
    [
        ([3], ["Deal 3 cards each", "Lay down all 3 cards"]),
        ([12], ["Deal 6 cards each", "Lay down all 12 cards"]),
        ([7, 4], ["Deal 4 cards each", "every card on its list"]),
    ],
)
def test_a_family_of_any_size_is_whole_and_the_rules_follow(sizes, rules):
    pdf = printed(families=[table_of_seven(size) for size in sizes], backs=False)
    cards = [(number, size) for size in sizes for number in range(1, size + 1)]
    for place, (number, size) in enumerate(cards):
        listed = "".join(f"{n} {7 * n}" for n in range(1, size + 1))
        assert says(pdf[place // 9], place % 9, f"Sevens {7 * number} 7 × {number} {listed}")
    assert all(squeezed(rule) in text_of(pdf) for rule in rules)


def test_cards_of_one_name_are_listed_with_their_clues():
    cards = (CardFace("come", "base"), CardFace("came", "past"), CardFace("come", "participle"))
    page = printed(families=[replace(PLANETS, cards=cards)], backs=False)[0]
    assert says(page, 1, "1 come (base) 2 came 3 come (participle)")


def test_a_fraction_is_stacked_but_not_a_date_nor_dozens():
    cards = (CardFace("¾"), CardFace("14/07/1789", text="1/2 " * 99), CardFace("XIVᵉ m² CO₂"))
    family = replace(PLANETS, cards=cards, companions=())
    page = printed(families=[family], backs=False)[0]
    text = page.get_textpage()
    start = text.search("Planets").get_next()[0]
    three, four = (text.get_charbox(text.search(digit, start).get_next()[0]) for digit in "34")
    assert three[1] > four[3]
    assert three[0] == pytest.approx(four[0], abs=4)
    assert says(page, 1, "14/07/1789" + "1/2" * 99)
    assert says(page, 2, "XIVᵉ m² CO₂")


def test_a_long_word_is_hyphenated_as_its_language_does():
    family = replace(PLANETS, cards=(CardFace("Geschwindigkeitsbegrenzung"),) * 3)

    def first_line(language):
        text = printed(families=[family], language=language, backs=False)[0].get_textpage()
        start, _ = text.search("G", match_case=True).get_next()
        _, bottom, _, top = text.get_charbox(start)
        return squeezed(text.get_text_bounded(0, bottom + 2, (LEFT + 63) * MM, top - 2))

    assert first_line("de") in ("Geschwindig", "Geschwindigkeits")
    assert first_line("tlh") == "Geschwindigke"


@pytest.mark.parametrize("language", ["he", "zh-hans", "x"])
def test_any_language_is_printed_with_the_same_layout_and_the_readers_rules(language, space):
    pdf = printed(language=language, rules_language="fr", backs=False)
    assert pixels(pdf[0], box(0)) == pixels(space[0], box(0))
    assert says(pdf[1], 0, "Règles du jeu")


def test_saving_ink_keeps_every_word_with_less_than_half_the_ink():
    def ink(page):
        return 255 - ImageStat.Stat(page.render(scale=0.5).to_pil().convert("L")).mean[0]

    full, light = (printed(families=[table_of_seven(9)], save_ink=way) for way in (False, True))
    assert text_of(light) == text_of(full)
    assert ink(light[0]) < ink(full[0]) / 2
    assert ink(light[1]) < ink(full[1]) / 4


def test_a_deck_speaks_its_own_language_whichever_is_active():
    pdf = printed(language="fr", backs=False)
    text = " ".join(page.get_textpage().get_text_bounded() for page in pdf)
    assert all(part in text for part in ("Règles du jeu", "Carte compagne", "Feuille 2 sur 2"))
    assert not {"the", "and", "your", "card"} & set(text.split())


def test_batches_are_joined_in_order_and_report_progress(monkeypatch):
    monkeypatch.setattr("games.decks.printing.pdf.BYTES_PER_BATCH", 1)
    families = [replace(PLANETS, name=f"Family {letter}") for letter in "ABC"]
    steps = []
    content = deck_pdf(replace(SPACE, families=families), lambda *step: steps.append(step))
    assert steps == [(0, 3), (1, 3), (2, 3), (3, 3)]
    pdf = pypdfium2.PdfDocument(content)
    assert says(pdf[2], 0, "Family B Mars")
    assert says(pdf[4], 6, "Credits")
    strict = PdfReader(io.BytesIO(content), strict=True)
    assert (len(strict.pages), strict.metadata.title) == (6, "Space")


def test_letters_that_no_font_has_are_named():
    card = CardFace("Œuf, Ελλάδα, Москва", text="π ≤ 4 🦊 ❤️ 中")
    assert missing_letters(SPACE) == ""
    assert missing_letters(replace(SPACE, families=[family_of(card)])) == "中"


def test_importing_loads_no_printing_library():
    code = (
        "import sys, django; django.setup(); import games.decks.printing.preparing;"
        "print(*{'typst', 'pypdf'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == ""


def test_paper_takes_the_sites_colours_by_day(tmp_path):
    (tokens := tmp_path / "tokens.css").write_text(
        ":root, .daylight {\n  --ink: var(--day, #111) var(--night, #eee);\n}\n"
        ":root { --gold: #fc3; }\n"
        ".red { --tint: #e43; --deep: var(--day, #b21) var(--night, #faa); }\n"
    )
    assert read_palette(tokens) == {
        "root": {"ink": "#111", "gold": "#fc3"},
        "red": {"tint": "#e43", "deep": "#b21"},
    }
