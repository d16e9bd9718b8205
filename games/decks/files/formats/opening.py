"""From a file's bytes to its sheets and pictures. Its content says what it is, not its name."""

import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from django.utils.translation import gettext as _

from games.decks import limits
from games.decks.files.formats.encodings import detect_encoding, wrong_encoding
from games.decks.files.formats.excel import read_xls, read_xlsx
from games.decks.files.formats.ods import read_ods
from games.decks.files.formats.text import not_a_spreadsheet, read_text
from games.decks.files.formats.word_lists import read_deck_text
from games.decks.files.layout import likeliest_sheet, recognise
from games.decks.files.layouts.lists import as_tables
from games.decks.files.layouts.shapes import Shape
from games.decks.files.reading import read_deck
from games.decks.files.sheets import MAX_CELLS, Contents, Sheet
from games.decks.limits import MB, DeckFileError, LimitError
from games.decks.photos import cleaning
from games.decks.pictures import content_name, picture_file
from games.decks.timing import Progress

ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
XLS_MARK = b"\xd0\xcf\x11\xe0"
SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
PICTURES = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".heic", ".heif", ".gif", ".bmp", ".svg")
MAX_MEMBERS = 4 * limits.MAX_CARDS  # a Mac adds a hidden twin to each
MAX_HELD_BYTES = 20 * MB  # of a workbook's parts that cannot be streamed


def open_file(
    content: bytes, folder: Path, progress: Progress | None = None, encoding: str = ""
) -> Contents:
    """A zip's pictures are cleaned into `folder`, under names that the zip does not choose.

    `encoding` is that of every text file. Without it, each one's is detected.
    """
    return _as_deck(_Opening(Contents([]), folder, encoding, progress).read_file(content))


def open_spreadsheet(content: bytes) -> Contents:
    """Its cells as they stand, for what is not a deck. Nothing is written to disk."""
    return _Opening(Contents([]), None, "").read_file(content)


def decode_again(contents: Contents, folder: Path, encoding: str) -> Contents:
    """In another encoding, with the pictures that were cleaned already."""
    rest = replace(contents, sheets=[], spreadsheets=[])
    return _as_deck(_Opening(rest, folder, encoding).read_all(contents.spreadsheets))


def _as_deck(contents: Contents) -> Contents:
    return replace(contents, sheets=as_tables(contents.sheets))


@dataclass
class _Opening:
    contents: Contents
    folder: Path | None  # for a deck's pictures. Without it, the file is no deck
    encoding: str
    progress: Progress | None = None
    unpacked: int = 0

    def read_file(self, content: bytes) -> Contents:
        if len(content) > limits.MAX_FILE_BYTES:
            raise limits.too_heavy()
        return self.read_all([("", content)])

    def read_all(self, files: Iterable[tuple[str, bytes]]) -> Contents:
        for name, content in files:
            self.read(content, name)
        if not self.contents.sheets:
            raise DeckFileError(_("This file is empty."))
        return self.contents

    def read(self, content: bytes, name: str = "") -> None:
        """`name` is that of a file inside a zip."""
        if content.startswith(XLS_MARK):
            self.add(read_xls(content), name)
        elif not content.startswith(ZIP_MARKS):
            read = read_deck_text if self.folder else read_text
            self.add([read(self.decode(content))], name)
        else:
            with _unless_damaged():
                archive = ZipFile(io.BytesIO(content))
            self.check(archive)
            if not self.read_workbook(archive, content, name):
                self.unpack(archive)
                return
        self.contents.spreadsheets.append((name, content))

    def decode(self, content: bytes) -> str:
        if self.encoding:
            try:
                return content.decode(self.encoding)
            except UnicodeDecodeError:
                raise wrong_encoding(self.encoding) from None
        if not (encoding := detect_encoding(content)):
            raise not_a_spreadsheet()
        self.contents.encodings.append(encoding)
        return content.decode(encoding, "replace")  # chardet accepts a last letter cut short

    def read_workbook(self, archive: ZipFile, content: bytes, name: str) -> bool:
        """False if it is an ordinary zip."""
        parts = {member.filename: member.file_size for member in archive.infolist()}
        if "xl/workbook.xml" in parts:
            held = (size for part, size in parts.items() if re.fullmatch(r"xl/\w+\.xml", part))
            if sum(held) > MAX_HELD_BYTES:
                raise limits.too_many_cells()
            self.add(read_xlsx(content), name)
        elif "content.xml" in parts and "META-INF/manifest.xml" in parts:
            with _unless_damaged(), archive.open("content.xml") as xml:
                self.add(read_ods(xml), name)
        elif name or "[Content_Types].xml" in parts or "Index/Document.iwa" in parts:
            raise not_a_spreadsheet()  # a zip in a zip, Word, or Numbers
        else:
            return False
        self.contents.embeds_pictures |= any(re.match("xl/media/.|Pictures/.", p) for p in parts)
        return True

    def add(self, sheets: Iterable[Sheet], name: str) -> None:
        kept = self.contents.sheets
        with _unless_damaged():
            for sheet in sheets:
                if sheet.rows:
                    kept.append(replace(sheet, name=" · ".join(filter(None, (name, sheet.name)))))
                if sum(len(each.rows) * len(each.rows[0].cells) for each in kept) > MAX_CELLS:
                    raise limits.too_many_cells()

    def check(self, archive: ZipFile) -> None:
        members = archive.infolist()
        self.unpacked += sum(member.file_size for member in members)
        if self.unpacked > limits.MAX_UNPACKED_BYTES:
            message = _("Unpacked, this file weighs more than %(limit)d MB, which is the limit.")
            raise LimitError(message % {"limit": limits.MAX_UNPACKED_BYTES // MB})
        if len(members) > MAX_MEMBERS:
            message = _("This zip holds more than %(limit)d files, which is the limit.")
            raise LimitError(message % {"limit": MAX_MEMBERS})
        for member in members:
            path = _path_of(member)
            if path.is_absolute() or ".." in path.parts or re.match("[A-Za-z]:/", str(path)):
                message = _("In this zip, « %(name)s » points outside its folder.")
                raise DeckFileError(message % {"name": path})
            if member.flag_bits & 1:
                raise DeckFileError(_("This file is protected by a password. Save it without one."))
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack unbounded
                raise DeckFileError(
                    _("This zip is compressed in an unusual way. Make it with the usual settings.")
                )

    def unpack(self, archive: ZipFile) -> None:
        members = {_path_of(member): member for member in archive.infolist() if not member.is_dir()}
        files = {
            path: member
            for path, member in members.items()
            if not any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)
        }

        def ending(*suffixes: str) -> list[PurePosixPath]:
            return [path for path in files if path.suffix.lower() in suffixes]

        def content(path: PurePosixPath) -> bytes:
            with _unless_damaged(), archive.open(files[path]) as file:
                return file.read(files[path].file_size + 1)  # even if its header lies

        spreadsheets, pictures = ending(*SPREADSHEETS) or ending(".txt"), ending(*PICTURES)
        pictures = pictures if self.folder else []
        if any(path.name.startswith("collection.anki2") for path in files):
            raise DeckFileError(
                _("This is an Anki package. In Anki, export « Notes in Plain Text » instead.")
            )
        if not spreadsheets:
            raise DeckFileError(_("This zip holds no spreadsheet: add an XLSX, ODS or CSV file."))
        if any(files[path].file_size > limits.MAX_FILE_BYTES for path in spreadsheets + pictures):
            raise limits.too_heavy()
        for path in spreadsheets:
            self.read(content(path), path.name)
        if pictures and self.contents.sheets:  # limits first, so that a refusal is quick
            _count_cards(self.contents)
        for path in pictures:
            with self.noting_damage(path):
                cleaning.check_size(content(path), path.name)
        self.contents.damaged.clear()
        for done, path in enumerate(pictures):
            if self.progress:
                self.progress(done, len(pictures))
            with self.noting_damage(path):
                self.contents.pictures[str(path)] = self.picture(content(path), path)

    @contextmanager
    def noting_damage(self, path: PurePosixPath) -> Iterator[None]:
        try:
            yield
        except LimitError:
            raise
        except DeckFileError as error:
            self.contents.damaged[str(path)] = str(error)

    def picture(self, content: bytes, path: PurePosixPath) -> str:
        suffix = path.suffix.lower()
        name = content_name(content, suffix)
        if picture_file(name):  # the only way in for an SVG, which could hold a script
            return name
        exported = path.name == name and suffix in (".jpg", ".png")
        if not (exported and cleaning.is_clean(content, suffix)):
            content, suffix = cleaning.clean_photo(content, path.name)
            name = content_name(content, suffix)
        assert self.folder
        (self.folder / name).write_bytes(content)
        return name


def _count_cards(contents: Contents) -> None:
    sheet = contents.sheets[likeliest_sheet(contents)]
    if (layout := recognise(sheet)).shape == Shape.LONG and not layout.doubt:
        read_deck(contents, sheet, layout)


@contextmanager
def _unless_damaged() -> Iterator[None]:
    try:
        yield
    except (DeckFileError, MemoryError):
        raise
    except Exception as error:  # on a damaged file, parsers raise errors of every kind
        message = _("This file is damaged, or protected by a password. Save it again.")
        raise DeckFileError(message) from error


def _path_of(member: ZipInfo) -> PurePosixPath:
    name = member.filename
    if not member.flag_bits & 0x800:  # no encoding is declared: a Mac's, or else Windows'
        with suppress(UnicodeEncodeError):
            raw = name.encode("cp437")
            name = raw.decode("cp850")
            with suppress(UnicodeDecodeError):
                name = raw.decode()
    return PurePosixPath(unicodedata.normalize("NFC", name.replace("\\", "/")))
