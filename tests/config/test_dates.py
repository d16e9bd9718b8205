from datetime import date

from django.utils import translation

from config.formats.dates import long_date


def test_dates_are_french_or_british():
    days = [date(2027, 5, 1), date(2027, 8, 21)]
    assert [*map(long_date, days)] == ["1 May 2027", "21 August 2027"]
    with translation.override("fr"):
        assert [*map(long_date, days)] == ["1er mai 2027", "21 août 2027"]
