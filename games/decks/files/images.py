"""Which picture a card gets, by a cell or by a file's name. A web address is never fetched."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.names import folded
from games.decks.files.sheets import Contents
from games.decks.limits import DeckFileError
from games.decks.pictures import BUNDLED_FOLDER, drawing, picture_file
from games.decks.words import name_key, shortened, tidy, without_article

WEB_ADDRESS = re.compile(r"(?:https?:)?//|www\.|data:", re.IGNORECASE)


class Images:
    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.drawings = {path.name for path in BUNDLED_FOLDER.glob("*.svg")}
        self.paths: dict[str, set[str]] = {}
        for path in (*contents.pictures, *contents.damaged):
            parts = PurePosixPath(path).parts
            endings = ["/".join(parts[start:]) for start in range(len(parts))]
            for spelling in (*endings, PurePosixPath(path).stem):
                self.paths.setdefault(name_key(spelling), set()).add(path)

    def named_after(self, card: str) -> str:
        """The path of « lion.jpg » in the zip, for « le lion »."""
        paths = next(filter(None, map(self.paths.get, _file_names(card))), None)
        return min(paths) if paths and len(paths) == 1 else ""

    def picture(self, cell: str) -> str:
        path, blanks = PurePosixPath(cell.replace("\\", "/")), {"name": shortened(cell, 60)}
        # « chats/1.jpg » is not « chiens/1.jpg », unless it is a path on someone's own disk.
        own_disk = re.match(r"/|\w:|file:", str(path))
        folders = {"", name_key(path.parent.name)}
        for spelling in (str(path), path.name, path.stem):
            paths = self.paths.get(name_key(spelling), set())
            if path.parent.name and not own_disk:
                paths = {p for p in paths if name_key(PurePosixPath(p).parent.name) in folders}
            if paths:
                return self._in_zip(paths, blanks)
        if picture_file(cell):
            return cell
        if cell in self.drawings:
            return drawing(cell)
        if path.suffix and not self.paths:
            message = _("The picture « %(name)s » is missing: send it in a zip with the cards.")
        elif path.suffix:
            message = _("The picture « %(name)s » is not in the zip.")
        else:
            message = _("« %(name)s » is neither one emoji that we can draw nor a picture’s file.")
        raise DeckFileError(message % blanks)

    def _in_zip(self, paths: set[str], blanks: dict[str, str]) -> str:
        pictures = {self.contents.pictures[p] for p in paths if p in self.contents.pictures}
        if not pictures:
            raise DeckFileError(self.contents.damaged[min(paths)])
        if len(pictures) > 1:
            message = _("Several pictures in the zip are called « %(name)s ». Give its folder too.")
            raise DeckFileError(message % blanks)
        return pictures.pop()


class NamedCard(NamedTuple):
    key: str
    name: str
    clue: str = ""
    family: str = ""

    @property
    def label(self) -> str:
        return " · ".join(
            shortened(each, 40) for each in (self.family, self.name, self.clue) if each
        )


class Match(NamedTuple):
    cards: list[NamedCard]
    rivalled: bool  # another file is named after its one card


def match_files(paths: Sequence[str], cards: Sequence[NamedCard]) -> list[Match]:
    """For files that are dropped on a page, as in a zip. A folder may name their family.

    Someone is there to see the result, so « cerf_volant.jpg » also finds « le cerf-volant ».
    """
    index = defaultdict[tuple[int, str, str | None], list[NamedCard]](list)
    for card in cards:
        for rank, name in enumerate((*_file_names(card.name), _loosely(card.name))):
            for family in (_loosely(card.family), None):
                index[rank, name, family].append(card)

    def named_by(path: PurePosixPath) -> list[NamedCard]:
        names = (name_key(path.stem), name_key(path.stem), _loosely(path.stem))
        families = (_loosely(path.parent.name), None)
        keys = ((rank, name, family) for family in families for rank, name in enumerate(names))
        return next(filter(None, map(index.get, keys)), [])

    found = [named_by(PurePosixPath(tidy(path))) for path in paths]
    files = Counter(named[0].key for named in found if len(named) == 1)
    return [Match(named, len(named) == 1 and files[named[0].key] > 1) for named in found]


def _file_names(card: str) -> tuple[str, str]:
    """What its picture may be called, best first."""
    return name_key(card), name_key(without_article(card))


def _loosely(name: str) -> str:
    """Without accents, an article, or the signs that a file's name replaces or cannot hold."""
    return without_article(re.sub(r"[\s_'’/:?-]+", " ", folded(without_article(name))).rstrip())
