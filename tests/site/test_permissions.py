"""Walks every address and socket as each kind of person, against the table in permissions.py."""

import json
import re
from collections import defaultdict
from contextlib import contextmanager
from copy import deepcopy

from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.apps import apps
from django.db import connection, transaction
from django.urls import URLResolver, get_resolver, resolve
from django.utils import timezone

from accounts.actions import admit_guest
from accounts.groups.actions import create_group
from accounts.groups.devices import link_token
from accounts.groups.login_cards import card_token
from accounts.groups.pupils import create_pupils
from accounts.models import SiteRules
from accounts.tokens.actions import make_token
from config.asgi import application, routes
from games.decks.models import Card, Collection, Job
from games.decks.views.printing import PDF
from games.stats.actions.upkeep import rebuild
from games.tables.actions.invitations import invite_outsider
from tests.accounts.groups.people import browser, registered
from tests.live.people import hand_in, moves_in
from tests.site.permissions import API, PAGES, ROLES, SOCKETS
from tests.tables.helpers import finish, playing, waiting
from tests.tournaments import running
from tests.tournaments.seasons.making import new_season

CHILDREN = "Inès|Malo"
OUTSIDERS = ROLES[:3]
REFUSALS = {"in", "no", "403", "404", "409"}


def lines(table):
    rows = [line.split() for line in table.splitlines() if "/" in line]
    return [(row[: -len(ROLES)], dict(zip(ROLES, row[-len(ROLES) :], strict=True))) for row in rows]


def build_world():
    leader, stranger, other = (registered(name) for name in ("Durand", "Victor", "Wanda"))
    group = create_group(leader, "CM1", closed=True)
    member, classmate = create_pupils(group, leader, CHILDREN.split("|"))
    tables = {
        "waiting": waiting(member, people=2, public=True),
        "playing": playing(member, classmate),
        "finished": finish(playing(member, classmate, public=True, rated=True)),
        "public": playing(stranger, other, public=True),
        "private": finish(playing(stranger, other, rated=True)),
    }
    children = [member, classmate]
    tournaments = {
        "entering": running.set_up(leader, group=group),
        "running": running.started(leader, children, group=group),
        "over": running.play_out(running.started(leader, children, group=group)),
        "coded": running.set_up(stranger),
        "open": running.set_up(stranger, access="anyone"),
    }
    seasons = {
        "season": new_season(leader, children, group=group),
        "past_season": new_season(leader, children, group=group, ended_at=timezone.now()),
        "open_season": new_season(stranger, [stranger, member, other]),  # before the class closed
    }
    rebuild()
    Collection.objects.filter(key="history-en").update(public=False)
    group.collections.add(deck := Collection.objects.get(key="history-en"))
    job = Job.objects.create(step="print", state="done", collection=deck, language="en")
    job.folder.mkdir(parents=True)
    (job.folder / PDF).write_bytes(b"%PDF")
    make_token(stranger)
    tables["outside"] = waiting(other, people=2)
    blanks = {name: one.id for name, one in (tables | tournaments | seasons).items()} | {
        **{f"{name}_code": tournament.code for name, tournament in tournaments.items()},
        "entry": running.entry(tournaments["running"], classmate).pk,
        **{"member": member.handle, "classmate": classmate.handle, "stranger": stranger.handle},
        **{"group": group.id, "group_code": group.code, "device_link": link_token(group, leader)},
        **{"group_deck": deck.pk, "public_deck": Collection.objects.get(key="nature-en").pk},
        "job": job.id,
        "picture": Card.objects.filter(picture__endswith=".svg").first().picture,
        "card": card_token(member.card_salt),
        "waiting_code": tables["waiting"].code,
        "outside_code": tables["outside"].code,
        "token": stranger.tokens.get().id,
        "invitation": invite_outsider(tables["waiting"].id, leader).id,
        "move": json.dumps({"type": "ask", "card": "A3", "target": 1}),
    }
    people = [None, admit_guest("Zoé"), stranger, member, leader]
    return blanks, dict(zip(ROLES, people, strict=True))


def everything_stored():
    labels = ("accounts", "decks", "tables", "tournaments", "stats")
    models = [model for label in labels for model in apps.get_app_config(label).get_models()]
    skipped = ("card", "family", "move", "deckcopy")  # long, and changed only along with others
    return [
        list(m.objects.order_by("pk").values()) for m in models if m._meta.model_name not in skipped
    ]


@contextmanager
def writes():
    """The statements of the block that may have changed a row."""
    statements = []

    def note(execute, sql, *rest):
        if not sql.startswith(("SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK")):
            statements.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield statements


def answer_of(response):
    if response.status_code == 302 and re.match("/(account|admin)/login/", response.url):
        return "in"
    receipt = b"" if response.streaming or response.status_code != 200 else response.content
    if re.match(rb'<div id="receipt"[^>]*>[^<]', receipt):
        return "no"
    return str(response.status_code)


def routes_under(resolver, prefix=""):
    for pattern in resolver.url_patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        yield from routes_under(pattern, route) if isinstance(pattern, URLResolver) else [route]


def test_each_address_answers_each_person_as_the_table_says(decks, client):
    blanks, people = build_world()
    cookies = {role: browser(person).cookies for role, person in people.items()}
    stored, wrong = everything_stored(), []
    for (method, address, *fields), expected in lines(PAGES):
        data = {name: text.format(**blanks) for name, text in (f.split("=") for f in fields)}
        for role in ROLES:
            with transaction.atomic(), writes() as wrote:
                client.cookies = deepcopy(cookies[role])
                response = getattr(client, method.lower())(address.format(**blanks), data)
                if (answer := answer_of(response)) != expected[role]:
                    wrong.append(f"{method} {address}: the {role} got {answer}")
                refused = method == "POST" and answer in REFUSALS
                if refused and wrote and everything_stored() != stored:
                    wrong.append(
                        f"{method} {address}: the {role} was refused, yet changed something"
                    )
                text = "" if response.streaming else response.content.decode(errors="replace")
                if role in OUTSIDERS and re.search(CHILDREN, text):
                    wrong.append(f"{method} {address}: the {role} saw a child's name")
                transaction.set_rollback(True)
    assert not wrong, "\n".join(wrong)


def test_the_api_answers_each_token_as_the_table_says(decks, client):
    blanks, people = build_world()
    tokens = {role: make_token(people[role]) for role in ROLES[2:]}
    table = {"game": "soft-poker", "players": 3}
    move = {"version": 1, "move": json.loads(blanks["move"])}
    stored = everything_stored()
    for (method, address), expected in lines(API):
        body = table if address == "/api/v1/tables" else move
        for role in ROLES:
            with transaction.atomic():
                headers = {"Authorization": f"Bearer {tokens.get(role)}"}
                path = address.format(**blanks)
                response = client.generic(method, path, json.dumps(body), headers=headers)
                assert str(response.status_code) == expected[role], (method, address, role)
                assert response.status_code < 400 or everything_stored() == stored
                transaction.set_rollback(True)


def test_no_address_is_missing_from_the_table():
    samples = defaultdict(lambda: "1", picture="0" * 32 + ".svg")
    walked = {
        resolve(row[1].format_map(samples)).route.removeprefix("^") for row, _ in lines(PAGES)
    }
    with_token = {resolve(row[1].format_map(samples)).route for row, _ in lines(API)}
    assert {route for route in walked if route.startswith("api/v1/t")} <= with_token
    in_panel = set(panel_routes())
    assert set(routes_under(get_resolver())) - in_panel - walked == set()


def panel_routes():
    """They all have one rule, so a new one is walked without being listed."""
    listed = [row[1] for row, _ in lines(PAGES)]
    return [
        r for r in routes_under(get_resolver()) if r.startswith("admin/") and f"/{r}" not in listed
    ]


def panel_addresses():
    return {
        "/"
        + re.sub(
            r"\(\?P<\w+>(\w+)[^)]*\)|\(\?P[^)]*\)|<[^>]*>", lambda m: m[1] or "1", route
        ).rstrip("$")
        for route in panel_routes()
    } - {"/admin/logout/"}  # which only leads to the panel's login page


def test_no_page_of_the_admin_panel_opens_to_any_of_them_unless_leaders_make_decks(decks):
    clients = [browser(person) for person in build_world()[1].values()]
    addresses = panel_addresses()
    assert len(addresses) > 40

    def opened(client):
        answers = [(a, send(a)) for a in addresses for send in (client.get, client.post)]
        return {(address, answer_of(answer)) for address, answer in answers} - {
            (address, "in") for address in addresses
        }

    *others, leader = clients
    assert [opened(client) for client in others] == [set()] * len(others)
    assert {a for a, _ in opened(leader) if not a.startswith("/admin/decks/")} == {"/admin/"}
    SiteRules(pk=1, decks_allowed=False).save()
    assert opened(leader) == set()


async def first_frames(path, cookie):
    """What the socket sends on opening, and in answer to a move."""
    headers = {"host": "localhost", "origin": "http://localhost", "cookie": cookie}
    scope = {"type": "websocket", "path": path, "query_string": b"language=en"}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    socket, frames = ApplicationCommunicator(application, scope), []
    await socket.send_input({"type": "websocket.connect"})
    while (message := await socket.receive_output(30))["type"] != "websocket.close":
        # A call is to the person's own table, whichever page they are on.
        if "<div" in message.get("text", "") and not message["text"].startswith('<div id="call"'):
            frames.append(message["text"])
            if len(frames) == 2 or "tables" not in path:
                break
            move = json.dumps({"version": 1, "move": json.dumps({"type": "pass"})})
            await socket.send_input({"type": "websocket.receive", "text": move})
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(30)
    return frames


def test_each_socket_answers_each_person_as_the_table_says(transactional_db, decks):
    blanks, people = build_world()
    for [path], expected in lines(SOCKETS):
        for role, person in people.items():
            cookie = browser(person).cookies.output(attrs=[], header="", sep=";")
            frames = async_to_sync(first_frames)(path.format(**blanks), cookie)
            answer = "shut" if not frames else "plays" if moves_in(frames[0]) else "sees"
            assert answer == expected[role], (path, role)
            assert bool(frames and hand_in(frames[0])) == (answer == "plays")
            if frames and role in OUTSIDERS:
                assert not re.search(CHILDREN, frames[0])
            if len(frames) == 2 and "wide" not in path:
                assert ("no seat at this table" in frames[1]) == (answer == "sees")


def test_no_socket_is_missing_from_the_table():
    paths = [path.format_map(defaultdict(lambda: "1"))[1:] for [path], _ in lines(SOCKETS)]
    reached = {next(route for route in routes if route.pattern.match(path)) for path in paths}
    assert reached == set(routes)
