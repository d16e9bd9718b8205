"""A cell reads as its sheet shows it."""

from datetime import date, datetime, time, timedelta
from pathlib import Path

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.utils.datetime import MAC_EPOCH

from games.decks.files.formats.error_cells import is_error
from games.decks.files.formats.opening import open_spreadsheet
from games.decks.files.formats.values import shown
from tests.decks.helpers import xlsx_of

CELLS = Path(__file__).parent / "cells"
ERA = '0" ap. J.-C.";0" av. J.-C."'
# formats.xls and formats.ods are these rows, as LibreOffice saved them from `workbook(FORMATS)`.
FORMATS = [
    (-52, ERA, "52 av. J.-C."),
    (800, ERA, "800 ap. J.-C."),
    (0, '0;-0;"zéro"', "zéro"),
    (-3, "0;[Red]\\(0\\)", "(3)"),
    (-3, '0" °C"', "-3 °C"),
    (-3, '"$"0', "-$3"),
    (3, "+0;-0;0", "+3"),
    (5, '0"; ou plus"', "5; ou plus"),
    ("lion", '0;0;0;"le "@', "le lion"),
    ("lion", '@" (m)"', "lion (m)"),
    ("lion", ERA, "lion"),
    (1, '[=1]0"er";0"e"', "1er"),
    (14, '[=1]0"er";0"e"', "14e"),
    (-52, '[<0]0" BC";"AD "0', "52 BC"),
    (2_500_000, '[>=1000000]0.0,," M";[>=1000]0," k";0', "2.5 M"),
    (12_000, '[>=1000000]0.0,," M";[>=1000]0," k";0', "12 k"),
    (12, '[>=1000000]0.0,," M";[>=1000]0," k";0', "12"),
    (1234567.891, "#,##0.00", "1,234,567.89"),
    (0.5, "#.00", ".50"),
    (612345678, '0#" "##" "##" "##" "##', "06 12 34 56 78"),
    (1200, "#\\ ##0", "1 200"),
    (7, 'General" ans"', "7 ans"),
    (0.125, "0.0%", "12.5%"),
    (12, '0"%"', "12%"),
    (149_600_000, "0.00E+00", "1.50E+08"),
    (0.00009999, "0.0E+0", "1.0E-4"),
    (12_345, "##0.0E+0", "12.3E+3"),
    (0.75, "# ?/?", "3/4"),
    (-1.25, "# ?/?", "-1 1/4"),
    (2, "# ?/?", "2"),
    (1.5, "?/?", "3/2"),
    (0.5, "?/8", "4/8"),
    (0.3, "# ??/100", "30/100"),
    (3.14159, "# ?/?", "3 1/7"),
    (3.14159, "# ???/???", "3 16/113"),
    (0.25, '?/?" L"', "1/4 L"),
    (time(0, 1), "mm:ss", "01:00"),
    (time(0, 1, 9, 580_000), "m:ss.00", "1:09.58"),
    (time(0, 2, 5), 'm" min "ss" s"', "2 min 05 s"),
    (time(7, 5), 'h"h"mm', "7h05"),
    (time(7, 5), "hh:mm:ss", "07:05:00"),
    (time(0, 30), "h:mm AM/PM", "12:30 AM"),
    (time(16, 30), "h:mm AM/PM", "4:30 PM"),
    (timedelta(hours=36), "[h]:mm", "36:00"),
    (timedelta(minutes=90), "[mm]:ss", "90:00"),
    (timedelta(minutes=2), '[s]" s"', "120 s"),
    (date(1969, 7, 21), "[$-40C]dddd d mmmm yyyy", "lundi 21 juillet 1969"),
    (date(1789, 7, 14), "[$-409]mmmm d, yyyy;@", "July 14, 1789"),
    (date(1918, 11, 11), "yyyy-mm-dd", "1918-11-11"),
    (datetime.fromisoformat("1969-07-21 02:15"), "d/m/yy hh:mm", "21/7/69 02:15"),
]


def workbook(cases, epoch=None):
    def formats(book):
        book.epoch = epoch or book.epoch
        for row, case in enumerate(cases, 1):
            book.active.cell(row, 1).number_format = case[1]

    return xlsx_of([[case[0], "·"] for case in cases], formats)


def column(content, place=0):
    return [row.cells[place] for row in open_spreadsheet(content).sheets[0].rows]


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_cell_reads_by_the_right_section_of_its_format(kind):
    content = workbook(FORMATS) if kind == "xlsx" else (CELLS / f"formats.{kind}").read_bytes()
    assert column(content) == [text for _value, _pattern, text in FORMATS]


@pytest.mark.parametrize(
    ("name", "cards"),
    [
        ("minsec", ["00:15", "00:30", "01:00", "01:30", "02:00", "02:30"]),
        ("durations", ["0:15", "0:30", "1:30", "2:00", "24:00", "36:00"]),
        ("ampm", ["7:30 AM", "9:30 AM", "12:30 PM", "4:30 PM", "7:30 PM", "9:30 PM"]),
        ("strict", ["cat", "dog", "cow", "pig", "hen", "duck"]),
    ],
)
def test_teachers_workbooks(name, cards):
    assert column((CELLS / f"{name}.xlsx").read_bytes(), 1) == ["carte", *cards]


def test_what_depends_on_the_computer_follows_the_reader():
    day = date(1969, 7, 21)
    cases = [
        (day, "mm-dd-yy", "21/07/1969"),
        (day, "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy", "lundi 21 juillet 1969"),
        (day, "d-mmm", "21-juil."),
        (day, "[$-en-GB]dddd", "Monday"),
        (time(0, 0, 9, 600_000), "mmss.0", "00:09,6"),
        (-1234.5, "#,##0.00", "-1\xa0234,50"),
    ]
    with translation.override("fr"):
        assert column(workbook(cases)) == [text for _value, _pattern, text in cases]


def test_a_macs_workbook_counts_its_days_from_1904():
    cases = [(date(1969, 7, 21), "d/m/yyyy"), (timedelta(hours=36), "[h]:mm")]
    assert column(workbook(cases, MAC_EPOCH)) == ["21/7/1969", "36:00"]


def test_what_a_format_hides_or_rounds_away_is_not_read():
    assert [shown(5, ";;;"), shown("a", ";;;"), shown(0, "0;-0;"), shown(-0.2, "0")] == [
        *[""] * 3,
        "0",
    ]


def test_a_section_that_also_takes_positive_numbers_keeps_the_sign():
    assert shown(-5, '[>100]0" !";0') == "-5"


@given(
    st.floats() | st.integers(-(10**20), 10**20),
    st.lists(st.sampled_from([*'0#?.,/%;"\\[]@ 8dhmsy', "E+", "[h]", "[<5]", "[$-1]", "General"])),
)
def test_no_format_makes_a_file_unreadable(number, parts):
    assert isinstance(shown(number, "".join(parts)), str)


def test_errors_are_known_in_any_language_and_are_not_hashtags():
    errors = [
        "#N/A",
        "#REF!",
        "#VALEUR!",
        "#NOM?",
        "#DIV/0!",
        "#¡VALOR!",
        "#NV",
        "Err :502",
        "#####",
    ]
    assert all(map(is_error, errors))
    assert not any(map(is_error, ["#1", "#FF0000", "#METOO", "#bravo!", "#", "N/A", "do#"]))


@pytest.mark.parametrize("file", ["hidden.xlsx", "hidden.ods"])
def test_a_hidden_sheet_is_not_read(file):
    sheets = open_spreadsheet((CELLS / file).read_bytes()).sheets
    assert [sheet.name for sheet in sheets] == ["Now"]
