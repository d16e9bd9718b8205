"""Joins PDFs while holding only one of them.

pypdf's own writer keeps every page until the end: 1 GB for 5,000 photos, against 90 MB here.
pikepdf's `Job` needs as little, but lacks wheels for older Macs, and brings lxml, which openpyxl
would then use in place of defusedxml.
"""

from collections.abc import Iterable
from io import BytesIO
from typing import IO, Any

from pypdf import PdfReader
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
    NumberObject,
    PdfObject,
    create_string_object,
)

HEADER = b"%PDF-1.7\n%\x80\x80\x80\x80\n"


def join_pdfs(
    parts: Iterable[bytes], file: IO[bytes], title: str, language: str, duplex: bool
) -> None:
    writer = _Writer(file)
    tree = writer.reserve()
    pages = ArrayObject()
    for part in parts:
        with PdfReader(BytesIO(part)) as reader:
            pages.extend(writer.copy_pages(reader, tree))
    kind = NameObject("/Pages")
    writer.write(tree, _dictionary(Type=kind, Kids=pages, Count=NumberObject(len(pages))))
    # Print dialogues that heed these start with the right settings.
    preferences = _dictionary(
        PrintScaling=NameObject("/None"),
        Duplex=NameObject("/DuplexFlipLongEdge" if duplex else "/Simplex"),
    )
    root = _dictionary(
        Type=NameObject("/Catalog"),
        Pages=tree,
        Lang=create_string_object(language),
        ViewerPreferences=preferences,
    )
    writer.close(root, info=_dictionary(Title=create_string_object(title)))


def _dictionary(**entries: PdfObject) -> DictionaryObject:
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})


class _Writer:
    """A PDF being written. Of an object it remembers only where it starts."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        self.offsets: list[int] = []
        file.write(HEADER)

    def reserve(self) -> IndirectObject:
        self.offsets.append(0)
        return IndirectObject(len(self.offsets), 0, None)

    def write(self, reference: IndirectObject, value: PdfObject) -> IndirectObject:
        self.offsets[reference.idnum - 1] = self.file.tell()
        self.file.write(b"%d 0 obj\n" % reference.idnum)
        value.write_to_stream(self.file)
        self.file.write(b"\nendobj\n")
        return reference

    def copy_pages(self, reader: PdfReader, tree: IndirectObject) -> list[IndirectObject]:
        copies: dict[int, IndirectObject] = {}

        def renumbered(value: Any) -> Any:
            if isinstance(value, IndirectObject):
                if value.idnum not in copies:
                    copies[value.idnum] = self.reserve()
                    self.write(copies[value.idnum], renumbered(value.get_object()))
                return copies[value.idnum]
            if isinstance(value, dict):
                for key, entry in list(value.items()):
                    value[key] = tree if key == "/Parent" else renumbered(entry)
            elif isinstance(value, list):
                value[:] = map(renumbered, value)
            return value

        return [renumbered(page.indirect_reference) for page in reader.pages]

    def close(self, root: DictionaryObject, info: DictionaryObject) -> None:
        trailer = _dictionary(
            Root=self.write(self.reserve(), root),
            Info=self.write(self.reserve(), info),
            Size=NumberObject(len(self.offsets) + 1),
        )
        start = self.file.tell()
        self.file.write(b"xref\n0 %d\n0000000000 65535 f \n" % (len(self.offsets) + 1))
        self.file.writelines(b"%010d 00000 n \n" % offset for offset in self.offsets)
        self.file.write(b"trailer\n")
        trailer.write_to_stream(self.file)
        self.file.write(b"\nstartxref\n%d\n%%%%EOF\n" % start)
