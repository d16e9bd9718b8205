"""Makes a release's folder, by using its real server as people would.

In a checkout of the release, with its own environment (`make .venv/.dev`):

    .venv/bin/python -m tests.releases.make NAME

It writes tests/releases/NAME/, which is then committed and never made again. For a commit that
lacks this script, such as 1ccd780, first copy tests/releases/*.py into a `git archive` of it.

| File       | Holds                                                                   |
|------------|-------------------------------------------------------------------------|
| site.zip   | The data folder, once the server has stopped                            |
| backup.zip | What `tablee backup` made of it                                         |
| files.zip  | Exported decks, a game's record, and the manual's pages with programs   |
| shown.json | Cookies, passwords and cards, and what the release showed to each person |
"""

import io
import json
import re
import signal
import sys
import time
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from tests.live.people import USUAL_ANSWERS, Person
from tests.live.site import Site, eventually
from tests.releases.visitors import cards_in, play, reading, table_calling

DOCS = Path(__file__).parents[2] / "docs"
PASSWORD = "sept familles !"
COMMANDS = "arena backup cluster engine export_deck import_deck pairings rebuild_stats replay"
COMMANDS += " restore serve token"
FAMILIES = {
    "Gâteaux": "Baba Éclair Flan Kouglof Madeleine Savarin",
    "Fromages": "Brie Cantal Comté Morbier Munster Tomme",
    "Fleuves": "Adour Garonne Loire Rhône Seine Somme",
    "Danses": "Bourrée Gavotte Java Menuet Polka Valse",
}
TOURNAMENT = USUAL_ANSWERS | {
    **{"format": "mixed", "round_count": 2, "final_table": False, "match_length": 1},
    **{"clock": 120, "rest_seconds": 0, "bots": "never", "by_score": False},
    **{"access": "code", "guests": True, "timed": False, "weekly": False},
}


def wait(table):
    time.sleep(0.1)


def found(pattern, text):
    return re.search(pattern, text)[1]


class Story:
    """A small site's life. It notes in `shown` what the tests need to know."""

    def __init__(self, site):
        self.site, self.people = site, {}
        self.shown = {"password": PASSWORD, "running": {}}
        self.visits = []  # who looks at which address, at the end

    def person(self, name):
        self.people[name] = Person(self.site, name)
        return self.people[name]

    def command(self, *words):
        done = self.site.run(*words)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def open_accounts(self):
        twice = {"password": PASSWORD, "password_again": PASSWORD}
        link = found(r"(/account/administrator/\S+)", self.site.output)
        odile = self.person("Odile")
        odile.post(link, username="Odile", **twice)
        self.person("Hugo").post("/account/register/", username="Hugo", **twice)
        page = odile.post("/account/tokens/", name="Bot", current_password=PASSWORD).text
        self.shown["token"] = found("(tablee_[0-9a-f]{48})", page)
        odile.http.headers["Authorization"] = f"Bearer {self.shown['token']}"
        self.visits += [("Odile", "/admin/"), ("Hugo", "/admin/")]

    def open_a_class(self):
        hugo = self.people["Hugo"]
        group = self.shown["class"] = hugo.post("/groups/new/", name="CM1", closed=True).url.path
        hugo.post(f"{group}pupils/", names="Inès\nMalo\nNoé\nJade", size=1)
        self.shown["cards"] = cards_in(hugo.http.get(f"{group}cards/").text)
        for card in self.shown["cards"]:
            if card["name"] != "Jade":
                self.person(card["name"]).post(card["link"])
            else:  # on the class's tablet
                link = found(r'(/account/device/[^"<]+)', hugo.http.get(f"{group}devices/").text)
                self.person("Jade").post(link)
                self.people["Jade"].post("/account/players/", players=card["link"].split("/")[3])
        self.visits.append(("Hugo", f"{group}stats.xlsx"))

    def import_deck(self, colour):
        """With a photo of that colour, in place of any earlier one."""
        Image.new("RGB", (60, 40), colour).save(photo := io.BytesIO(), "JPEG")
        rows = [f"{name},{card}" for name, cards in FAMILIES.items() for card in cards.split()]
        rows = [f"{row},{'baba.jpg' if 'Baba' in row else 'aucune'}" for row in rows]
        with ZipFile(self.site.folder / "Terroir.zip", "w") as deck:
            deck.writestr("deck.csv", "\n".join(["famille,carte,image", *rows]))
            deck.writestr("baba.jpg", photo.getvalue())
        self.command("import_deck", "Terroir.zip")
        [(name,)] = self.site.sql("SELECT picture FROM decks_card WHERE name = 'Baba'")
        self.visits.append(("Léa", f"/pictures/{name}"))

    def form(self, person, address, **answers):
        """Sets a table or a tournament. SoCartes is played with the imported families."""
        families = self.site.sql("SELECT id FROM decks_family ORDER BY id DESC LIMIT 4")
        fields = {name: str(value) for name, value in answers.items()}
        fields |= {"nickname": person.name, "size": "picked", "families": [*sum(families, ())]}
        token = {"X-CSRFToken": person.http.cookies["tablee_csrf"]}
        path = person.http.post(address, data=fields, headers=token).url.path
        return found(r"^/\w+/(\w+)/$", path)

    def game(self, people, game, moves=None, beside=None, **answers):
        """Played to its end, or left after so many moves. `beside` shares the host's device."""
        host, answers = people[0], USUAL_ANSWERS | {"people": len(people) + bool(beside)} | answers
        table = host.table = self.form(host, f"/new/{game}/", **answers)
        if beside:
            host.post(f"/tables/{table}/share/", nickname=beside)
        for person in people[1:]:
            person.join(host)
        for person in people:
            person.ready()
        play(people, table, wait, moves)
        if moves:
            self.shown["running"][table] = [person.name for person in people]
            self.visits += [(person.name, f"/tables/{table}/screen/") for person in people]
        else:
            self.look_back(host, table)
        return table

    def look_back(self, person, table):
        self.visits += [(person.name, f"/tables/{table}/{end}/") for end in ("record", "replay")]

    def tournament(self, game, people, **answers):
        hugo = self.people["Hugo"]
        made = self.form(hugo, f"/tournaments/new/{game}/", **TOURNAMENT | answers)
        link = found(r"(/tournaments/join/\w+/)", hugo.http.get(f"/tournaments/{made}/wide/").text)
        for person in people:
            person.post(link, nickname=person.name)
        self.visits.append(("Hugo", f"/tournaments/{made}/results.xlsx"))
        return f"/tournaments/{made}/"

    def start_round(self, address, number, people):
        """Gives the people of each table."""
        hugo, tables = self.people["Hugo"], {}
        eventually(lambda: f"{address}start/" in hugo.http.get(address).text)
        hugo.post(f"{address}start/", round=number)
        for person in people:
            table = eventually(lambda person=person: table_calling(person))
            tables.setdefault(table, []).append(person)
        return tables

    def play_games(self):
        odile, hugo, jade = (self.people[name] for name in ("Odile", "Hugo", "Jade"))
        lea, sam = self.person("Léa"), self.person("Sam")
        self.import_deck("red")
        table = self.game([lea, sam], "socartes", jokers=1)
        self.record = lea.http.get(f"/tables/{table}/record/").content
        self.import_deck("blue")  # the red photo is now only in that game
        self.game([odile, hugo], "socartes", rated=True, group="")
        self.game([sam], "soft-poker", bots=2)
        self.game([lea], "socartes", moves=15, beside="Tom")
        self.game([jade], "soft-poker", moves=1, bots=2)
        table = self.game([odile], "soft-poker", moves=1, bots=3)
        self.visits.append(("Odile", f"/api/v1/tables/{table}"))

    def finish_a_tournament(self):
        pupils = [self.people[name] for name in ("Inès", "Malo", "Noé")]
        terms = {"access": self.shown["class"].split("/")[2], "table_size": 3, "match_length": 2}
        address = self.tournament("soft-poker", pupils, name="Coupe du CM1", **terms)
        for number in (1, 2):
            [table] = self.start_round(address, number, pupils)
            self.look_back(pupils[0], play(pupils, table, wait))
        eventually(lambda: self.people["Hugo"].http.get(f"{address}diplomas/").is_success)
        self.visits.append(("Hugo", f"{address}diplomas/"))

    def begin_a_tournament(self):
        """Of its first round's two tables, one has finished."""
        guests = [self.person(name) for name in ("Zoé", "Nino", "Lila", "Basile")]
        address = self.tournament("socartes", guests, name="Coupe du jeudi", table_size=2)
        (over, others), (table, people) = self.start_round(address, 1, guests).items()
        self.look_back(others[0], play(others, over, wait))
        play(people, table, wait, moves=15)
        names, playing = ([person.name for person in each] for each in (guests, people))
        self.shown["tournament"] = {"address": address, "people": names}
        self.shown["tournament"] |= {"table": table, "playing": playing}
        # Its organiser and its other players may watch, and Sam may not.
        self.visits += [(name, f"/tables/{table}/screen/") for name in (*names, "Hugo", "Sam")]

    def look_at_everything(self):
        uncounted = (
            "SELECT table_id FROM tables_result EXCEPT SELECT table_id FROM stats_countedgame"
        )
        eventually(lambda: not self.site.sql(uncounted))
        self.shown["visits"] = [
            {"by": name, "path": path, "saw": reading(self.people[name].http.get(path))}
            for name, path in [*self.visits, *((name, "/account/data/") for name in self.people)]
        ]
        self.shown["cookies"] = {name: dict(p.http.cookies) for name, p in self.people.items()}
        self.shown["made_at"] = datetime.now(UTC).isoformat()

    def export_files(self, archive):
        (self.site.folder / "record.json").write_bytes(self.record)
        self.shown["replay"] = json.loads(self.command("replay", "record.json", "--json"))
        self.shown["decks"] = {}
        for name in ("deck.csv", "deck.xlsx", "deck.zip"):
            self.command("export_deck", "Terroir", name)
            read = self.command("import_deck", name, "--dry-run", "--json")
            self.shown["decks"][name] = json.loads(read)
        for name in ("record.json", *self.shown["decks"]):
            archive.write(self.site.folder / name, name)
        # In a zip, so that a search and replace in the project leaves them as they were printed.
        for name in ("api.md", "engines.md"):
            archive.write(DOCS / name, name)

    def list_options(self):
        self.shown["flags"] = {
            name: re.findall(r"^  (?:-\w.*?, )?(--[\w-]+)", self.command(name, "--help"), re.M)
            for name in COMMANDS.split()
        }
        settings = (DOCS / "running.md").read_text(encoding="utf-8")
        self.shown["variables"] = re.findall(r"^\| `([A-Z_]+)` \|", settings, re.M)


def as_text(shown):
    """JSON with a line for each item of each field."""

    def lines(value):
        dump = json.JSONEncoder(ensure_ascii=False).encode
        if isinstance(value, dict):
            return "{\n" + ",\n".join(f"  {dump(k)}: {dump(v)}" for k, v in value.items()) + "\n }"
        if isinstance(value, list):
            return "[\n" + ",\n".join(f"  {dump(item)}" for item in value) + "\n ]"
        return dump(value)

    return "{\n" + ",\n".join(f' "{name}": {lines(v)}' for name, v in shown.items()) + "\n}\n"


def make(folder, scratch):
    story = Story(site := Site(scratch, TABLEE_LIMIT_FACTOR="100"))
    with site.serving():
        story.open_accounts()
        story.open_a_class()
        story.play_games()
        story.finish_a_tournament()
        story.begin_a_tournament()
        story.look_at_everything()
        site.process.send_signal(signal.SIGINT)
        site.process.wait()
    assert not site.sql("SELECT * FROM tables_seat WHERE replaced"), "Too slow: someone was absent"
    folder.mkdir()
    story.command("backup", str(folder / "backup.zip"))
    data = site.sqlite_file.parent
    with ZipFile(folder / "site.zip", "w", ZIP_DEFLATED) as archive:
        for path in sorted(data.rglob("*")):
            if path.is_file() and not path.is_relative_to(data / "static"):  # made at each start
                archive.write(path, path.relative_to(data))
    with ZipFile(folder / "files.zip", "w", ZIP_DEFLATED) as archive:
        story.export_files(archive)
    story.list_options()
    (folder / "shown.json").write_text(as_text(story.shown), encoding="utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        make(Path(__file__).resolve().with_name(sys.argv[1]), scratch)
