"""All that the site keeps about one person, as a ZIP. It names nobody else."""

import json
from collections import defaultdict
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.http import FileResponse, HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from accounts.access import own_account
from accounts.downloads import Download
from accounts.limits import EXPORTS
from accounts.limits.rate_limits import spend
from accounts.models import User
from games.decks.faces import faces_of
from games.decks.models import Collection
from games.learning.models import State
from games.records import FORMAT
from games.rules.entries import Json
from games.stats.summaries import data_of
from games.tables.models import Move, Seat, Status, Table
from games.tournaments.pages import listings
from games.tournaments.seasons import listings as seasons
from games.turn_mails.models import Subscription

GAMES_AT_ONCE = 100


def write_archive(person: User, file: IO[bytes]) -> None:
    from games.decks.files.formats.writing import to_zip  # heavy, and most servers never need it

    # Each is a JSON file.
    documents = {"account": _account(person), "groups": _groups(person), "stats": data_of(person)}
    documents["tournaments"] = listings.data_of(person)
    documents["seasons"] = seasons.data_of(person)
    documents["tokens"] = list(person.tokens.values("name", "created_at", "used_on"))
    collections = list(Collection.objects.filter(owner=person).prefetch_related("groups"))
    documents["collections"] = [_collection(collection) for collection in collections]

    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("README.txt", render_to_string("site/my_data.txt"))
        for name, document in documents.items():
            archive.writestr(f"{name}.json", _encoded(document, indent=2))
        with archive.open("games.jsonl", "w", force_zip64=True) as lines:
            lines.writelines(map(_encoded, _games(person)))
        with archive.open("answers.jsonl", "w", force_zip64=True) as lines:
            lines.writelines(map(_encoded, _answers(person)))
        for collection in collections:
            deck = to_zip(
                faces_of(collection.families.all()), collection.language, collection.credit
            )
            archive.writestr(_file_name(collection), deck)


def _encoded(document: Any, indent: int | None = None) -> bytes:
    text = json.dumps(document, cls=DjangoJSONEncoder, ensure_ascii=False, indent=indent)
    return f"{text}\n".encode()


def _account(person: User) -> Any:
    mails = Subscription.objects.filter(person=person)
    return {
        "username": None if person.is_guest else person.username,
        "name": person.display_name,
        "avatar": person.avatar,
        "email": person.email,
        "turn_mails": mails.values("wanted", "address", "confirmed_at", "language").first(),
        "language": person.language,
        "utc_offset": person.utc_offset,
        "role": person.role,
        "created_by_a_leader": person.is_pupil,
        "joined_at": person.date_joined,
        "last_login": person.last_login,
        "seen_on": person.seen_on,
    }


def _groups(person: User) -> list[Json]:
    joined: list[Json] = [
        {"name": m.group.name, "closed": m.group.closed, "leads": m.leads, "joined_at": m.joined_at}
        for m in person.memberships.select_related("group").order_by("joined_at")
    ]
    return joined + [
        {"name": r.group.name, "asked_at": r.asked_at, "declined": r.declined}
        for r in person.join_requests.select_related("group").order_by("asked_at")
    ]


def _collection(collection: Collection) -> Json:
    fields = ("name", "language", "credit", "public", "archived")
    return {name: getattr(collection, name) for name in fields} | {
        "groups": [group.name for group in collection.groups.all()],
        "file": _file_name(collection),
    }


def _file_name(collection: Collection) -> str:
    return f"collections/{collection.pk}-{slugify(collection.name)}.zip"


def _answers(person: User) -> Iterator[Json]:
    """With what each card has come to since. Those of a game under way are not in the log yet."""
    states = dict(person.progress.values_list("card_key", "state"))
    fields = ("answered_at", "utc_offset", "source", "card_key", "name", "clue")
    log = person.answers.order_by("answered_at", "pk")
    for answer in log.values(*fields, "given", "right", "first_try").iterator():
        yield {**answer, "state_today": states.get(answer["card_key"], State.NOT_SEEN)}


def _games(person: User) -> Iterator[Json]:
    """Finished ones only: the log of any other still holds secret cards."""
    own = Seat.objects.filter(table__status=Status.FINISHED).order_by()
    seats = defaultdict[str, list[int]](list)
    for role in ("user", "teammates"):
        for table_id, number in own.filter(**{role: person}).values_list("table", "number"):
            seats[table_id].append(number)
    finished = Table.objects.seating(person).filter(result__isnull=False)
    in_order = finished.order_by("result__finished_at", "pk").values_list("pk", flat=True)
    ids = [table_id for table_id in in_order if table_id in seats]
    for start in range(0, len(ids), GAMES_AT_ONCE):
        batch = ids[start : start + GAMES_AT_ONCE]
        tables = Table.objects.select_related("result").prefetch_related("seats").in_bulk(batch)
        logs = defaultdict[str, list[Json]](list)  # `record_of` would make a query for each game
        for table_id, entry in Move.objects.filter(table__in=batch).values_list("table", "entry"):
            logs[table_id].append(entry)
        for table_id in batch:
            yield _game(tables[table_id], sorted(seats[table_id]), logs[table_id])


def _game(table: Table, seats: list[int], log: list[Json]) -> Json:
    """A record, with what the rules do not know under `table`."""
    facts = {
        "finished_at": table.result.finished_at,
        "rated": table.rated,
        "my_seats": seats,
        "bots": [seat.number for seat in table.seating if seat.level],
        "places": table.result.official_places,
        "scores": table.result.scores,
    }
    terms = {"game": table.game, "players": table.players, "options": table.options}
    return {"format": FORMAT, **terms, "table": facts, "log": log}


@require_safe
@own_account
def download_my_data(request: HttpRequest, person: User) -> FileResponse:
    spend(request, EXPORTS)
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_archive(person, file)
    file.seek(0)
    return Download(file, as_attachment=True, filename=f"tablee-{timezone.localdate()}.zip")
