"""A second address for each picture, for a question whose answer is what the picture shows.

An emoji's usual address is its code point, and any picture's can be found beside its name on other
pages. This one is the picture masked with the site's key, so nothing is stored or looked up.
"""

import re
from functools import lru_cache
from pathlib import Path

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from games.decks.pictures import is_photo, picture_url

FOLDER = "/pictures/unnamed/"
UNNAMED_FILE = r"(?:[0-9a-f]{2}){9,72}\.(?:svg|png|jpg|webp)"
SIGNATURE_BYTES = 8

_ID = re.compile(rb' id="([^"]+)"')


@lru_cache(maxsize=4096)
def unnamed_url(picture: str) -> str:
    return reverse("unnamed_picture", args=[_file_name(picture)]) if picture_url(picture) else ""


def picture_behind(file_name: str) -> str:
    """Empty, unless this site made the name."""
    if not re.fullmatch(UNNAMED_FILE, file_name):
        return ""
    token = bytes.fromhex(Path(file_name).stem)
    picture = _masked(token[SIGNATURE_BYTES:], token[:SIGNATURE_BYTES]).decode(errors="ignore")
    return picture if constant_time_compare(_file_name(picture), file_name) else ""


def read_unnamed(file: Path) -> bytes:
    """With a drawing's ids numbered, since one may be « saturn ». Photos are cleaned when sent."""
    content = file.read_bytes()
    for number, name in enumerate(_ID.findall(content) if file.suffix == ".svg" else []):
        for use in (b' id="%s"', b"url(#%s)"):
            content = content.replace(use % name, use % b"_%d" % number)
    return content


def _file_name(picture: str) -> str:
    signature = _digest("signature", picture.encode())[:SIGNATURE_BYTES]
    suffix = Path(picture).suffix if is_photo(picture) else ".svg"
    return (signature + _masked(picture.encode(), signature)).hex() + suffix


def _masked(text: bytes, signature: bytes) -> bytes:
    """Its own inverse. The mask has 64 bytes, and a picture at most 48."""
    return bytes(a ^ b for a, b in zip(text, _digest("mask", signature), strict=False))


def _digest(use: str, value: bytes) -> bytes:
    return salted_hmac(f"games.decks.unnamed.{use}", value, algorithm="sha512").digest()
