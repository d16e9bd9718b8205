"""Pictures, copied in a form that Typst embeds as it is."""

import shutil
from pathlib import Path

from games.decks.pictures import picture_file


def make_plate(picture: str, folder: Path) -> str | None:
    """The copy's name. A picture that is lost or damaged has none, and costs only itself."""
    from PIL import Image

    file = picture_file(picture)
    if file is None:
        return None
    if file.suffix == ".svg":
        return shutil.copyfile(file, folder / file.name).name
    plate = folder / f"{file.stem}.jpg"
    try:
        with Image.open(file) as photo:
            photo.load()  # a file cut short opens well enough
            if photo.format == "JPEG":
                return shutil.copyfile(file, plate).name
            # Typst would compress any other format again, slowly, to five times the size.
            pixels = photo.convert("RGBA")
    except OSError:
        return None
    paper = Image.new("RGB", pixels.size, "white")
    paper.paste(pixels, mask=pixels)
    paper.save(plate, quality=90)
    return plate.name
