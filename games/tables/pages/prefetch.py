"""The files that a tournament's pages can ask for, so that a waiting phone can fetch them early.

They follow from the game and its families alone, and so tell nothing about any hand.
"""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template import Context, Template
from django.templatetags.static import static

from games.decks.faces import FamilyFace
from games.decks.pictures import EMOJI_PATH, emoji_url, picture_url
from games.decks.printing.content import JOKER_PICTURE
from games.decks.unnamed import unnamed_url
from games.tables.actions.reactions import REACTIONS
from games.tables.game_app import game_apps
from games.tables.pages.rendering import template_roots
from games.tables.players import BOT_FACES

PAGES = ("tables/table.html", "tournaments/tournament.html")
PART_FOLDERS = ("tables", "tables/waiting", "tables/finished", "coach", "tournaments")
SHOWN_ELSEWHERE = ("_cover.html", "_setup.html", "_listings.html")
ERASED_AVATAR = "👤"

TEMPLATE_NAME = re.compile(r'"([\w/-]+\.(?:html|jinja))"')
STATIC_TAG = re.compile(r"{% static (\S+)")
HTMX_TAG = re.compile(r"{% htmx_script.*?%}")
QUOTED_SYMBOL = re.compile(r'"([^\x00-\x7f]+)"')
IMPORT_OR_URL = re.compile(r'(?:\bfrom |\bimport[ (]|\burl\()"([./][^"#?]+)')


def table_files(
    game: str, families: Iterable[FamilyFace], avatars: Iterable[str] = (), by_answer: bool = False
) -> tuple[str, ...]:
    """The address of each file that a table of this game may need."""
    return _table_files(game, tuple(families), tuple(sorted(set(avatars))), by_answer)


@lru_cache(maxsize=256)
def _table_files(
    game: str, families: tuple[FamilyFace, ...], avatars: tuple[str, ...], by_answer: bool
) -> tuple[str, ...]:
    pictures = [*avatars, *BOT_FACES.values(), ERASED_AVATAR]
    pictures += [picture for picture, _words in REACTIONS.values()]
    unnamed = []  # what stands for a locked card, and the emblem above it
    for family in families:
        cards = (*family.cards, *family.companions)
        pictures += [JOKER_PICTURE, family.emblem, *(card.picture for card in cards)]
        if by_answer:
            unnamed += [family.emblem, *(card.picture for card in family.cards if not card.clue)]
    # Sorted, or a picture's place in the list would tell which card it is.
    images = sorted([*map(picture_url, pictures), *map(unnamed_url, unnamed)])
    addresses = [*_page_files(game), *images]
    return tuple(dict.fromkeys(filter(None, addresses)))


@cache
def _page_files(game: str) -> list[str]:
    game_app = game_apps()[game]
    source, context = "\n".join(_templates(game_app.folder)), Context({"game_app": game_app})
    addresses: dict[str, None] = {}
    for expression in STATIC_TAG.findall(source):
        _add_static(Template(f"{{{{ {expression} }}}}").render(context), addresses)
    htmx = Template("{% load django_htmx %}" + "".join(HTMX_TAG.findall(source))).render(Context())
    emoji = map(picture_url, QUOTED_SYMBOL.findall(source))
    return [*re.findall(r'src="(.*?)"', htmx), *addresses, *emoji]


def _templates(game_folder: str) -> Iterable[str]:
    """The source of the two pages, of their parts, and of every template that those name."""
    folders = [*PART_FOLDERS, game_folder, f"{game_folder}/coach"]
    wanted, sources = [*_parts(folders), *PAGES], {}
    while wanted:
        if (name := wanted.pop()) not in sources:
            file = next(root / name for root in template_roots() if (root / name).is_file())
            sources[name] = file.read_text(encoding="utf-8")
            wanted += TEMPLATE_NAME.findall(sources[name])
    return sources.values()


def _parts(folders: Iterable[str]) -> Iterator[str]:
    """Python chooses a live page's parts, so any template that is not a page may be one."""
    for folder, root in product(folders, template_roots()):
        for file in sorted((root / folder).glob("[!.]*")):
            if file.suffix in (".html", ".jinja") and file.name not in SHOWN_ELSEWHERE:
                extends = "{% extends" in file.read_text(encoding="utf-8")
                if file.name.startswith("_") or not extends:
                    yield f"{folder}/{file.name}"


def _add_static(name: str, addresses: dict[str, None]) -> None:
    """Adds a static file, and all that it imports or shows."""
    if not name or (address := static(name)) in addresses or not (file := finders.find(name)):
        return
    addresses[address] = None
    if name.endswith((".css", ".js")):
        for link in IMPORT_OR_URL.findall(Path(file).read_text(encoding="utf-8")):
            if emoji := EMOJI_PATH.fullmatch(link):
                addresses[emoji_url(emoji["code"])] = None
            elif link.startswith("."):
                folder = posixpath.dirname(name)
                _add_static(posixpath.normpath(posixpath.join(folder, link)), addresses)
