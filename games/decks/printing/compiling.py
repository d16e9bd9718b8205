"""Runs Typst, in a child process.

Typst caches its last ten documents and never gives that memory back: over a gigabyte after a
large collection. A process that ends does, and spares the server from ever importing Typst.
"""

import json
import shutil
from collections.abc import Iterable
from pathlib import Path

from games.decks.pictures import picture_file
from games.decks.printing.content import Content


def compile_layout(
    layout: Path, data: Content, pictures: Iterable[str], fonts_folder: Path, label: str
) -> bytes:
    """The layout as a PDF, or the JSON of the value that it labels."""
    import typst

    folder = layout.parent
    files = {picture: copy_picture(picture, folder) for picture in pictures}
    (folder / "deck.json").write_text(json.dumps(data | {"files": files}), "utf-8")
    fonts = typst.Fonts(include_system_fonts=False, font_paths=[str(fonts_folder)])
    compiler = typst.Compiler(str(layout), root=str(folder), font_paths=fonts)
    if label:
        return compiler.query(label, field="value", one=True).encode()
    # Tags for screen readers would not survive joining, and this is meant for paper.
    pdf = compiler.compile(format="pdf", pdf_tags=False)
    assert isinstance(pdf, bytes)
    return pdf


def copy_picture(picture: str, folder: Path) -> str | None:
    """Copies it in a form that Typst embeds as it is. A lost or damaged one gives no file name."""
    from PIL import Image

    file = picture_file(picture)
    if file is None:
        return None
    if file.suffix == ".svg":
        return shutil.copyfile(file, folder / file.name).name
    copy = folder / f"{file.stem}.jpg"
    try:
        with Image.open(file) as photo:
            photo.load()  # a file cut short opens well enough
            if photo.format == "JPEG":
                return shutil.copyfile(file, copy).name
            # Typst would compress any other format again, slowly, to five times the size.
            pixels = photo.convert("RGBA")
    except OSError:
        return None
    paper = Image.new("RGB", pixels.size, "white")
    paper.paste(pixels, mask=pixels)
    paper.save(copy, quality=90)
    return copy.name
