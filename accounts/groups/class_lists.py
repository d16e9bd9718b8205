"""Lists of people: putting them in order, and telling namesakes apart."""

from collections import Counter
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import folded, username_key


def in_order(people: Iterable[User]) -> list[User]:
    """Émile among the Es, which a database's own order does not promise."""
    return sorted(people, key=lambda person: (folded(person.display_name), person.pk))


def namesakes_among(people: Sequence[User]) -> set[User]:
    names = Counter(username_key(person.display_name) for person in people)
    return {person for person in people if names[username_key(person.display_name)] > 1}


def mark_namesakes(people: Sequence[User], *, classmates: bool) -> None:
    """Gives a `mark` to those who share a name in this list: a number, oldest account first.

    Among classmates a pupil's is their username, which they know from their card.
    """
    seen = Counter[str]()
    for person in sorted(namesakes_among(people), key=lambda person: person.pk):
        seen[name := username_key(person.display_name)] += 1
        number = _("no. %(number)d") % {"number": seen[name]}
        person.mark = person.username if classmates and person.is_pupil else number
