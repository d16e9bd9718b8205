"""Files as people save them, and files that must be refused."""

import datetime
import io
import unicodedata
from zipfile import ZipFile

import pytest
from django.utils import translation

from games.decks.files.formats.encodings import LEGACY, detect_encoding
from games.decks.files.formats.opening import open_file
from games.decks.limits import MB, DeckFileError
from tests.decks.helpers import (
    FAMILIES,
    FILES,
    long_rows,
    names,
    ods_of,
    opened,
    photo,
    read,
    text_of,
    xlsx_of,
    zip_of,
)

LONG = long_rows()
ROWS = [[family, *cards] for family, cards in FAMILIES.items()]
COLUMNS = [list(line) for line in zip(*ROWS, strict=True)]
SHAPES = {
    "long": LONG,
    "rows": ROWS,
    "columns": COLUMNS,
    "headed rows": [["Famille", *(f"Carte {n}" for n in range(1, 7))], *ROWS],
    "numbered": [
        ["N°", "Famille", "Mot"],
        *([str(n + 1), f if n % 6 == 0 else "", c] for n, (f, c) in enumerate(LONG[1:])),
    ],
    "numbered columns": [[str(n or ""), *row] for n, row in enumerate(COLUMNS)],
    "announced": [[f"Famille : {family}", *cards] for family, *cards in ROWS],
    "any corner": [["Sujet", *(f"Mot {n}" for n in range(1, 7))], *ROWS],
    "headed twice": [*LONG[:7], ["FAMILLE", "Carte"], *LONG[7:]],
    "continued": [LONG[0], *([f if n % 6 == 0 else "", c] for n, (f, c) in enumerate(LONG[1:]))],
    "other headers": [[" NAMES ", "note", "Families"], *([c, "x", f] for f, c in LONG[1:])],
}
SAVINGS = {
    "plain": text_of,
    "windows": lambda rows: text_of(rows, ";", "\r\n").encode("cp1252"),
    "old mac": lambda rows: text_of(rows, ";", "\r").encode("mac_roman"),
    "unicode text": lambda rows: text_of(rows, "\t", "\r\n").encode("utf-16"),
    "utf-16 with no mark": lambda rows: text_of(rows, "\t").encode("utf-16-le"),
    "sep line": lambda rows: ("sep=|\n" + text_of(rows, "|")).encode("utf-8-sig"),
    "decomposed": lambda rows: unicodedata.normalize("NFD", text_of(rows)),
    "spaces": lambda rows: text_of([[f" {cell}\xa0 " for cell in row] for row in rows], ";"),
    "quoted": lambda rows: text_of([[f'"{cell}"' for cell in row] for row in rows]),
    "titled": lambda rows: text_of([["Mon jeu"], ["CM1, 2026"], [], *rows], ";"),
    "gaps": lambda rows: text_of([line for r in rows for line in (["", r[0], "", *r[1:]], [""])]),
    "markdown": lambda rows: text_of(
        [["```"], ["", *rows[0], ""], ["", " :--- ", ""], *(["", *r, ""] for r in rows[1:])], "|"
    ),
    "xlsx": xlsx_of,
    "far cell": lambda rows: xlsx_of(rows, lambda book: book.active.cell(1_048_576, 78, " ")),
    "notes first": lambda rows: xlsx_of(rows, lambda b: b.create_sheet("Notes", 0).append(["Hi"])),
    "ods": ods_of,
    "zipped": lambda rows: zip_of({"a/deck.xlsx": xlsx_of(rows), "__MACOSX/a/._deck.xlsx": "x"}),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("shape", SHAPES)
def test_any_shape_saved_in_any_way_gives_the_same_deck(shape, saving):
    # chardet takes this one for Central European, so a person has to say.
    encoding = "cp1252" if (shape, saving) == ("any corner", "windows") else ""
    deck = read(SAVINGS[saving](SHAPES[shape]), encoding=encoding)
    assert list(names(deck).items()) == list(FAMILIES.items())
    named = ["The column « note » is left out."] if shape == "other headers" else []
    assert [problem.message for problem in deck.problems] == named


@pytest.mark.parametrize("path", sorted(FILES.iterdir()), ids=lambda path: path.name)
def test_the_sample_files_are_one_deck(path):
    deck, clean = read(path.read_bytes()), read((FILES / "long.csv").read_bytes())
    assert (list(names(deck).items()), deck.problems) == (list(names(clean).items()), [])
    assert names(deck)["Grandes dates"] == ["1492", "1515", "1789", "1848", "1918", "1969"]
    assert deck.cards[4].clue == ("" if "per" in path.name else "la plus grosse")


def test_a_family_may_be_scattered_and_spelt_in_any_case():
    rows = [LONG[0], *sorted(LONG[1:], key=lambda row: row[1])]
    rows[-1] = [rows[-1][0].upper(), rows[-1][1]]
    assert names(read(text_of(rows))) == {f: sorted(cards) for f, cards in FAMILIES.items()}


def test_every_column_is_read():
    header = "Thèmes,Emblem,COULEUR,images,Type,Description,Indices,Nom,Famille"
    rows = ["mer;eau,⚓,Bleu,🐟,,Il nage.,muet,Thon,Mer", ",,,,Compagne,,,Phare,"]
    [family] = read("\n".join([header, *rows])).families
    assert (family.colour, family.emblem, family.themes) == ("blue", "⚓", "mer, eau")
    assert [(c.name, c.clue, c.text, c.picture, c.companion) for c in family.cards] == [
        ("Thon", "muet", "Il nage.", "🐟", False),
        ("Phare", "", "", None, True),
    ]


def test_numbers_and_dates_read_as_the_spreadsheet_shows_them():
    def formats(book):
        book.active["B4"].number_format, book.active["B5"].number_format = "0%", "d mmmm yyyy"

    cards = [1789, 3.5, 0.25, datetime.date(1969, 7, 21)]
    with translation.override("fr"):
        deck = read(xlsx_of([LONG[0], *(["A", card] for card in cards)], formats))
    assert names(deck) == {"A": ["1789", "3,5", "25%", "21 juillet 1969"]}


def test_each_problem_comes_with_its_row():
    rows = [
        *("Titre", "", "famille,carte,indice,image", ",Seule", "Fruits,Pomme", "Fruits,Pomme"),
        *(
            "Fruits,,rouge",
            f"Fruits,{'x' * 99}",
            "Fruits,Kiwi,,kiwi.jpg",
            "Fruits,Coing,,http://a/b",
        ),
    ]
    problems = read("\n".join(rows)).problems
    assert [row for row, message in problems] == [4, 6, 7, 8, 9, 10]
    causes = ["no family", "at row 5", "no name", "cut to 80", "missing", "fetched"]
    assert all(cause in message for cause, (row, message) in zip(causes, problems, strict=True))


def test_a_stray_quote_swallows_nothing():
    rows = [LONG[0], ["A", '"Le chat'], ["A", 'dit "non"'], ["A", "fin"]]
    assert names(read(text_of(rows))) == {"A": ['"Le chat', 'dit "non"', "fin"]}


def test_one_column_is_one_family():
    deck = read("Féculent\nPâtes\nRiz, nature\nPâtes\nPain\npain".encode("cp1252"))
    assert names(deck) == {"Féculent": ["Pâtes", "Riz, nature", "Pain", "pain"]}
    assert [row for row, message in deck.problems] == [1, 4, 6]


@pytest.mark.parametrize(
    "name", ["1914–1918", "“Big Ben”", "Wait…", "5 €", "Noël – Verdun – 1916", "Škoda", "it’s"]
)
def test_windows_punctuation_is_not_taken_for_another_encoding(name):
    content = text_of([*LONG, ["A", name]], ";").encode("cp1252")
    assert names(read(content)) == FAMILIES | {"A": [name]}
    # Alone in a file, it is too little to go by, and a person may have to say.
    alone = f"family;card\nA;{name}".encode("cp1252")
    assert detect_encoding(alone) in LEGACY  # so the preview shows it as a guess
    assert names(read(alone, encoding="cp1252")) == {"A": [name]}


@pytest.mark.parametrize(
    ("value", "pattern", "shown"),
    [
        *[(5, '0" kg"', "5 kg"), (1 / 3, "0%", "33%"), (1.5, "# ?/?", "1 1/2"), (7, "000", "007")],
        *[(3, '"$"#,##0.00', "$3.00"), (1200, "#,##0\\ [$€-40C]", "1,200 €"), (2.5, "0.0#", "2.5")],
        *[(-2.5, "0", "-3"), (1e20, "General", "100000000000000000000"), (4, "@", "4")],
        (datetime.date(2020, 11, 11), 'd" de "mmmm', "11 de November"),
    ],
)
def test_a_cells_format_is_followed(value, pattern, shown):
    content = xlsx_of(
        [LONG[0], ["A", value]], lambda b: setattr(b.active["B2"], "number_format", pattern)
    )
    assert names(read(content)) == {"A": [shown]}


def test_of_two_columns_for_the_card_codes_are_not_the_names():
    rows = [["Famille", "Carte", "Nom"], *([f, f"{n}A", c] for n, (f, c) in enumerate(LONG[1:]))]
    deck = read(text_of(rows))
    assert (names(deck), "Only « Nom » was read" in deck.problems[0].message) == (FAMILIES, True)


def test_sheets_that_were_not_read_are_named():
    deck = read(zip_of({"a.csv": text_of(LONG), "b.csv": text_of(ROWS)}))
    assert "not « b.csv »" in deck.problems[0].message


def test_notes_beside_a_deck_are_no_families():
    notes = dict.fromkeys(["a.csv", "b.csv"], "\n".join("uvwxyz"))
    assert names(read(zip_of({**notes, "deck.csv": text_of(ROWS)}))) == FAMILIES


WORDS = {"Les fruits": ["pomme", "poire", "kiwi", "figue", "noix", "coing"], "Zoo": FAMILIES["Zoo"]}
LISTS = {
    "sentences": "\n".join(f"{f} : {', '.join(cards)}." for f, cards in WORDS.items()),
    "in a cell": xlsx_of([["Thème", "Mots"], *([f, ", ".join(c)] for f, c in WORDS.items())]),
    "dashes": "\n\n".join("\n- ".join([f"{f} :", *cards]) for f, cards in WORDS.items()),
    "numbers": "\n".join(
        f + "".join(f"\n{n}. {card}" for n, card in enumerate(cards, 1))
        for f, cards in WORDS.items()
    ),
    "named sheets": zip_of({f"{f}.csv": "\n".join(cards) for f, cards in WORDS.items()}),
    "titled sheets": zip_of({f"{len(f)}.csv": "\n".join([f, *c]) for f, c in WORDS.items()}),
    "headed sheets": zip_of(
        {
            f"{f}.csv": text_of([["Indice", "Carte"], *(["i", c] for c in cs)])
            for f, cs in WORDS.items()
        }
    ),
}


@pytest.mark.parametrize("way", LISTS)
def test_plain_lists_are_read_too(way):
    deck = read(LISTS[way])
    assert (names(deck), deck.problems) == (WORDS, [])


def test_a_colon_in_a_familys_name_makes_no_list():
    titled = {f"Thème {n} : {family}": cards for n, (family, cards) in enumerate(WORDS.items())}
    assert names(read(text_of([[family, *cards] for family, cards in titled.items()]))) == titled


def test_a_slip_in_a_familys_name_is_pointed_out():
    deck = read(text_of([*LONG[:-1], ["Zooo", "Éléphant"]]))
    assert (19, "« Zooo » may be a slip for « Zoo ».") in deck.problems


def test_two_cards_may_differ_by_their_clues_alone():
    deck = read("famille,carte,indice\nChanter,chante,je\nChanter,chante,il")
    assert [card.clue for card in deck.cards] == ["je", "il"]


def test_a_zips_unused_and_damaged_pictures_are_named():
    deck = read(zip_of({"a.csv": text_of(LONG), "girafe.jpg": "no", "chat.jpg": photo()}))
    assert [(row, ".jpg »" in message) for row, message in deck.problems] == [(1, True), (14, True)]


def test_commas_in_titles_and_clues_do_not_pass_for_the_separator():
    rows = [["Jeu, CE1"], ["Mme X, 2024"], [*LONG[0], "indice"], *([*r, "a, b"] for r in LONG[1:])]
    assert names(read(text_of(rows, ";"))) == FAMILIES


def test_a_title_may_have_two_ends():
    assert names(read(text_of([["Mon jeu", "", "", "CE1"], *ROWS]))) == FAMILIES


def test_a_picture_is_not_taken_from_another_folder():
    deck = read(
        zip_of({"a.csv": "famille,carte,image\nA,chat,chats/1.jpg", "chiens/1.jpg": photo()})
    )
    assert (deck.cards[0].picture, "is not in the zip" in deck.problems[1].message) == (None, True)


def test_too_many_cards_are_refused_before_any_photo_is_worked_on(tmp_path):
    with pytest.raises(DeckFileError, match="5,000 cards"):
        open_file(zip_of({"a.csv": many(5001), "a.jpg": photo()}), tmp_path)
    assert not list(tmp_path.iterdir())


SQUARE = [[f"{row}{column}mot" for column in "abcdefg"] for row in "ABCDEFG"]


def test_a_square_reads_either_way_until_someone_says():
    assert "either way" in opened(text_of(SQUARE))[2].doubt
    assert list(names(read(text_of(SQUARE), "columns"))) == SQUARE[0]
    assert list(names(read(text_of(SQUARE), "rows"))) == [row[0] for row in SQUARE]


def test_a_header_settles_a_square():
    assert len(names(read(text_of([SHAPES["headed rows"][0], *SQUARE[:6]])))) == 6
    assert len(names(read(text_of([["Famille", *SQUARE[6][1:]], *SQUARE[:6]])))) == 6


def test_a_family_may_be_called_family():
    square = [["Family", *SQUARE[0][1:]], *SQUARE[1:]]
    assert len(names(read(text_of(square), "columns"))) == 7


@pytest.mark.parametrize(
    ("rows", "doubt"),
    [
        ([["id", "title", "year"], ["1", "Zuse", "1941"]], "found are « id », « title », « year »"),
        (
            [["Chat", *"abcdef"], *([f"Chat {n}", *map(str, range(n, n + 6))] for n in range(9))],
            "No column says which family",
        ),
        (
            [
                ["Famille", "carte", "libellé", "Family"],
                *(["A", "1", f"m{n}", "B"] for n in range(6)),
            ],
            "numbers that repeat, not the cards’ names. Several columns may hold the family",
        ),
    ],
)
def test_other_tables_are_never_silently_taken_for_decks(rows, doubt):
    assert doubt in opened(text_of(rows))[2].doubt


def test_a_zip_gives_its_pictures_by_file_name_or_by_the_cards_own():
    cells = "famille,carte,image\nA,Un,Photos\\Été.JPG\nA,le lion,\nA,Trois,bad.png\nA,Quatre,x.svg"
    decomposed = unicodedata.normalize("NFD", "jeu/photos/été.jpg")
    pictures = {decomposed: photo(), "Lion.png": photo("blue", kind="PNG"), "bad.png": "no"}
    deck = read(zip_of({"jeu/deck.csv": cells, "x.svg": "<svg><script/></svg>", **pictures}))
    assert [card.picture and card.picture[-4:] for card in deck.cards] == [
        ".jpg",
        ".png",
        None,
        None,
    ]
    assert [row for row, message in deck.problems if "is damaged" in message] == [4, 5]


def test_a_workbook_that_declares_xml_entities_is_refused():
    """defusedxml does it, but openpyxl prefers lxml as soon as any package installs that."""
    with ZipFile(io.BytesIO(xlsx_of(LONG))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    assert names(read(zip_of(parts))) == FAMILIES
    parts["xl/workbook.xml"] = b'<!DOCTYPE workbook [<!ENTITY a "b">]>' + parts["xl/workbook.xml"]
    with pytest.raises(DeckFileError, match="damaged"):
        read(zip_of(parts))


def many(cards):
    return text_of([LONG[0], *([f"F{n // 6}", f"c{n}"] for n in range(cards))])


def test_five_thousand_cards_are_within_the_limit():
    assert len(read(many(5000)).cards) == 5000


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: many(5001), "more than 5,000 cards"),
        (lambda: many(200_000), "more than 5,000 cards"),
        (lambda: many(20_000) + "\n" + "a" * 2 * MB, "more than 5,000 cards"),  # never reached
        (lambda: many(6) + "\n" + "a" * 2 * MB, "far more cells"),
        (lambda: b"a" * (50 * MB + 1), "more than 50 MB"),
        (lambda: zip_of({f"{n}.png": bytes(41 * MB) for n in range(5)}), "more than 200 MB"),
        (
            lambda: zip_of({"a.csv": many(6), "a.png": photo(size=(8000, 6600), kind="PNG")}),
            "more than 52 megapixels",
        ),
        (lambda: zip_of({"a.csv": many(6), "../a.jpg": photo()}), "points outside"),
        (lambda: zip_of({"a.csv": many(6), "/tmp/a.jpg": photo()}), "points outside"),
        (lambda: zip_of({"a.csv": many(6), "..\\a.jpg": photo()}), "points outside"),
        (lambda: zip_of({"a.jpg": photo()}), "holds no spreadsheet"),
        (lambda: xlsx_of(LONG)[:-200], "damaged"),
        (lambda: b"", "empty"),
        (lambda: "famille;carte\n", "no card"),
        (lambda: b"%PDF-1.7", "not a spreadsheet"),
        (photo, "not a spreadsheet"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(DeckFileError, match=cause):
        read(make())


def test_a_zip_chooses_no_file_name(tmp_path):
    contents = open_file(zip_of({"a.csv": many(6), "sub/a.jpg": photo()}), tmp_path)
    assert [path.name for path in tmp_path.rglob("*")] == [contents.pictures["sub/a.jpg"]]
