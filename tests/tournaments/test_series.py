"""The calendar of a tournament that repeats, and its rule in words."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import translation

from games.tournaments.series import Series, moment_in_words

PARIS = "Europe/Paris"


def series_from(first, repeats, zone=PARIS):
    return Series.starting(
        datetime.fromisoformat(first).replace(tzinfo=ZoneInfo(zone)), repeats, zone
    )


def next_dates(series, count):
    moment = series.first
    return [(moment := series.after(moment)).astimezone(series.first.tzinfo) for _ in range(count)]


@pytest.mark.parametrize(
    ("first", "repeats", "later", "english", "french"),
    [
        ("03-18", "weekly", "03-25 04-01 04-08", "Every Thursday", "Chaque jeudi"),
        ("12-20", "fortnightly", "01-03 01-17 01-31", "Every other Monday", "Un lundi sur deux"),
        ("10-07", "monthly", "11-04 12-02 01-06", "The first Thursday", "Le premier jeudi"),
        ("02-11", "monthly", "03-11 04-08 05-13", "The second Thursday", "Le deuxième jeudi"),
        ("02-21", "monthly", "03-21 04-18 05-16", "The third Sunday", "Le troisième dimanche"),
        ("02-25", "monthly", "03-25 04-22 05-27", "The fourth Thursday", "Le quatrième jeudi"),
        ("02-25", "last", "03-25 04-29 05-27", "The last Thursday", "Le dernier jeudi"),
        ("04-29", "monthly", "05-27 06-24 07-29", "The last Thursday", "Le dernier jeudi"),
    ],
)
def test_the_first_date_sets_the_later_ones(first, repeats, later, english, french):
    series = series_from(f"2027-{first}T18:30", repeats)
    dates = [f"{date:%m-%d %H:%M}" for date in next_dates(series, 3)]
    assert dates == [f"{day} 18:30" for day in later.split()]
    assert series.in_words().removesuffix(" of each month") == english
    with translation.override("fr"):
        assert series.in_words().removesuffix(" de chaque mois") == french


def test_the_day_is_that_of_the_series_own_zone():
    series = series_from("2027-02-01T07:00", "monthly", "Pacific/Auckland")  # still January in UTC
    assert series.in_words() == "The first Monday of each month"
    assert [date.day for date in next_dates(series, 3)] == [1, 5, 3]


def test_an_hour_that_the_clocks_skip_or_repeat_comes_once_and_shifts_nothing():
    spring = next_dates(series_from("2027-03-21T02:30", "weekly"), 2)
    autumn = next_dates(series_from("2027-10-24T02:30", "weekly"), 2)
    hours = [f"{date:%d %H:%M}" for date in spring + autumn]
    assert hours == ["28 03:30", "04 02:30", "31 02:30", "07 02:30"]


def test_a_fortnight_keeps_its_weeks_however_long_the_gap():
    series = series_from("2027-01-07T18:00", "fortnightly")
    assert (
        series.after(series.first + timedelta(weeks=52, days=1)).date().isoformat() == "2028-01-20"
    )


def test_a_moment_is_written_on_the_tournaments_clock():
    moment = datetime.fromisoformat("2027-04-01T07:05Z")
    assert moment_in_words(moment, PARIS) == "Thursday 1 April 2027 at 9:05"
    with translation.override("fr"):
        assert moment_in_words(moment, PARIS) == "jeudi 1er avril 2027 à 9\xa0h\xa005"
