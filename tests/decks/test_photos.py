import io
import random

import pytest
from PIL import Image

from games.decks.limits import DeckFileError, LimitError
from games.decks.photos.cleaning import clean_photo
from games.decks.words import capitalised
from tests.decks.helpers import FILES, photo

ORIENTATION, MAKER = 0x0112, 0x010F


def cleaned(content):
    return Image.open(io.BytesIO(clean_photo(content, "a")[0]))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_made_small_and_stripped(kind):
    sideways, exif, file = Image.new("RGB", (3000, 2000), "red"), Image.Exif(), io.BytesIO()
    sideways.paste("blue", (0, 0, 1500, 2000))  # the left, which is the top once upright
    exif[ORIENTATION], exif[MAKER] = 6, "Secret camera"
    sideways.save(file, kind, exif=exif)
    assert b"Secret" in file.getvalue()
    assert b"Secret" not in clean_photo(file.getvalue(), "a")[0]
    upright = cleaned(file.getvalue())
    assert (upright.size, dict(upright.getexif())) == ((480, 720), {})
    assert upright.getpixel((400, 50))[2] > 200 > upright.getpixel((50, 700))[2]


def test_a_phones_heic_is_turned_once():
    upright = cleaned((FILES.parent / "sideways.heic").read_bytes())
    assert (upright.format, upright.size) == ("JPEG", (64, 96))
    assert upright.getpixel((55, 10))[2] > 200 > upright.getpixel((10, 85))[2]


def test_a_phones_fifty_megapixels_are_within_the_limit_and_more_are_not():
    def blank(size, kind):
        file = io.BytesIO()
        Image.new("1", size).save(file, kind)
        return file.getvalue()

    assert cleaned(blank((8160, 6144), "JPEG")).size == (720, 542)
    with pytest.raises(LimitError, match="more than 52 megapixels"):
        clean_photo(blank((8160, 6400), "PNG")[:100], "a")  # its header is enough


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_broken_tags_do_not_spoil_sound_pixels():
    exif, source = Image.Exif(), random.Random(2)
    exif[ORIENTATION], exif[MAKER], exif[0x011A] = 6, "Camera", 72.0
    whole = photo(exif=exif)
    start = whole.index(b"Exif") + 6
    for _ in range(300):
        broken = bytearray(whole)
        broken[start + source.randrange(50)] = source.randrange(13)
        assert sorted(cleaned(bytes(broken)).size) == [40, 60]


def test_a_drawing_stays_see_through():
    file = io.BytesIO()
    Image.new("RGBA", (9, 9), (9, 9, 9, 0)).save(file, "WEBP")
    assert cleaned(file.getvalue()).getpixel((0, 0))[3] == 0


@pytest.mark.parametrize("content", [b"<svg/>", photo(size=(900, 900))[:900], photo(kind="TIFF")])
def test_anything_else_is_refused_by_name(content):
    with pytest.raises(DeckFileError, match=r"« chat\.jpg » is damaged, or is not a JPEG"):
        clean_photo(content, "chat.jpg")


def test_only_a_phrase_gains_a_capital():
    typed = ["le lion", "celle qui brille", "mm", "pH de 7", "x + 2", "où", ""]
    assert list(map(capitalised, typed)) == ["Le lion", "Celle qui brille", *typed[2:]]
