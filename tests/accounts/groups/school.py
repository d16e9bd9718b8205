"""A school in the middle of its year, with the longest names allowed, for a tour of its pages."""

import json
import random
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.db.models import F
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from accounts.actions import admit_guest
from accounts.groups.actions import create_group, join_group, remove_member
from accounts.groups.moving import offer_pupils
from accounts.groups.pupils import create_pupils
from accounts.models import Membership
from accounts.tokens.actions import make_token
from games.decks.models import Family
from games.stats.actions.upkeep import count_game
from games.tables.models import Table
from tests.accounts.groups.people import browser, enter, registered
from tests.stats.results import BOT, account, counted, played
from tests.tables.helpers import waiting

LONG_NAME = "Wilhelmine-Maxencine"
FIRST_NAMES = (
    f"{LONG_NAME} Léa Léa Sam Zoé Tom Inès Malo Noé Jade Émile Anna Hugo Yasmine Mohammed-Amine "
    "Chloé Louis Lina Gaspard Aïcha Éléonore Théo Nour Jules Maëlys Kylian Rose Ibrahim Ambre Eden"
).split()


def open_school(language):
    """Prints the session and the profile of each person, and the addresses that are secret."""
    teacher = registered("durand", display_name="Mme Durand-Lavallier", email="d@example.org")
    group = create_group(teacher, "CM1-CM2 de l’école Antoine-de-St-Exupéry", closed=True)
    *pupils, former = create_pupils(group, teacher, [*FIRST_NAMES, "Victor"])
    remove_member(group, teacher, former)
    parent = account("papa-de-zoe", display_name="Papa de Zoé")
    Membership.objects.create(group=group, person=parent)
    enter(group, admit_guest("Léa"))
    for name in (LONG_NAME, "Léa"):
        join_group(group, admit_guest(name), group.code)
    colleague = registered("martin", display_name="M. Martin")
    newcomers = create_pupils(create_group(colleague, "CE2", True), colleague, FIRST_NAMES[:3])
    offer_pupils(group, colleague, newcomers, group.code)
    make_token(teacher, "Le robot du club de programmation")
    _play(group, pupils, language)
    club = [account(name) for name in FIRST_NAMES[2:8]]
    for shift in range(4):
        counted(teacher, *club[shift:][:3], rated=True, places=[2, 1, 3, 4])

    people = {"teacher": teacher, "pupil": pupils[0], "parent": parent}
    people |= {"guest": admit_guest("Panda")}
    who = urlsafe_base64_encode(str(teacher.pk).encode())
    sessions = {role: _session(person) for role, person in people.items()}
    teacher.refresh_from_db()  # logging in voids a link
    facts = {
        "sessions": sessions,
        "handles": {role: person.handle for role, person in people.items()},
        "group": group.get_absolute_url(),
        "code": group.code,
        "reset": reverse("reset_password", args=[who, default_token_generator.make_token(teacher)]),
    }
    print(json.dumps(facts))


def _play(group, pupils, language):
    source, star = random.Random(1), pupils[0]
    families = list(Family.objects.filter(collection__language=language)[:5])
    for day in range(14):
        others = [pupils[1], *source.sample(pupils[2:20], 2)]
        seated = source.sample([star, *others], 4)
        terms = {"group": group, "rated": True, "ago": timedelta(days=14 - day)}
        if day < 3:
            table = played(*seated, source=source, families=families, **terms)
            count_game(table.id)
        else:
            counted(*seated, places=[1, 2, 2, 4], **terms)
    counted(star, BOT, group=group)
    # Those with no log were dealt as the others were.
    dealt = {"options": table.options, "deck": table.deck_id, "choices": {"by_clue": False}}
    group_games = Table.objects.filter(group=group)
    group_games.filter(deck=None).update(**dealt)
    group_games.update(started_at=F("created_at"))
    waiting(*pupils[1:4], people=4, group=group, public=True)


def _session(person):
    return browser(person).cookies[settings.SESSION_COOKIE_NAME].value
