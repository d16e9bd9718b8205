"""The months that stats are added up by. A month is its first day, and is stored as a number."""

from datetime import date, datetime

from django.utils import timezone


def month_number(day: date) -> int:
    """Such as 202603."""
    return day.year * 100 + day.month


def month_of(moment: datetime) -> int:
    return month_number(timezone.localdate(moment))


def this_month() -> date:
    return timezone.localdate().replace(day=1)


def months_since(first: int) -> list[date]:
    """From last month back to the one of that number."""
    now, (year, month) = this_month(), divmod(first, 100)
    counted = range(12 * year + month - 1, 12 * now.year + now.month - 1)
    return [date(n // 12, n % 12 + 1, 1) for n in reversed(counted)]


def month_named(text: str) -> date | None:
    """The month of "2026-03", unless it is still to come."""
    try:
        month = datetime.strptime(text, "%Y-%m").date()  # noqa: DTZ007
    except ValueError:
        return None
    return month if month <= this_month() else None
