"""From a photo as a camera saved it to a picture fit for a card."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.utils.translation import gettext as _
from PIL import Image, ImageCms, ImageOps

from games.decks.limits import MAX_PIXELS, DeckFileError, LimitError

SIDE = 720  # 300 dots an inch across a printed card
FORMATS: tuple[str, ...] = ("JPEG", "PNG", "WEBP", "GIF", "BMP")

with suppress(ImportError):  # it has no wheel for Python 3.15
    import pi_heif

    pi_heif.register_heif_opener(thumbnails=False)
    FORMATS += ("HEIF",)
warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # our own limit is lower
warnings.filterwarnings("ignore", module="PIL.TiffImagePlugin")  # about tags, which we drop


@contextmanager
def _opened(content: bytes, name: str) -> Iterator[Image.Image]:
    try:
        with Image.open(io.BytesIO(content), formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            yield image
    except Image.DecompressionBombError:
        message = _("« %(name)s » has more than %(limit)d megapixels, which is the limit.")
        raise LimitError(message % {"name": name, "limit": MAX_PIXELS // 1_000_000}) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        message = _("« %(name)s » is damaged, or is not a JPEG, PNG, WebP or HEIC picture.")
        if "HEIF" not in FORMATS:
            message = _("« %(name)s » is damaged, or is not a JPEG, PNG or WebP picture.")
        raise DeckFileError(message % {"name": name}) from None


def check_size(content: bytes, name: str) -> None:
    """Reads the header alone, so it is quick."""
    with _opened(content, name):
        pass


def is_clean(content: bytes, suffix: str) -> bool:
    """Whether it is as `clean_photo` leaves one, so that saving it again would only blur it."""
    with suppress(DeckFileError), _opened(content, "") as image:
        image.load()
        markers = [marker for marker, data in getattr(image, "applist", []) if marker != "APP0"]
        kind, end = {".jpg": ("JPEG", b"\xff\xd9"), ".png": ("PNG", b"IEND\xaeB`\x82")}[suffix]
        bare = not markers and all(str(key).startswith("jfif") for key in image.info)
        return bare and image.format == kind and content.endswith(end) and max(image.size) <= SIDE
    return False


def clean_photo(content: bytes, name: str) -> tuple[bytes, str]:
    """Upright, small, and with nothing but its pixels. Returns its content and its suffix."""
    with _opened(content, name) as image:
        profile, drawn = image.info.get("icc_profile"), image.format in ("PNG", "GIF")
        image.draft(None, (SIDE * 2, SIDE * 2))  # a JPEG decodes faster at a smaller scale
        picture = _eight_bits(image)
        picture.thumbnail((SIDE, SIDE))
        with suppress(Exception):  # a camera's tags may be broken in any way, and its pixels sound
            ImageOps.exif_transpose(picture, in_place=True)
        picture = _in_srgb(picture, profile)
    see_through = picture.mode == "RGBA" and picture.getchannel("A").getextrema() != (255, 255)
    saved = io.BytesIO()
    picture.info.clear()
    if see_through or (drawn and picture.getcolors(4096)):
        picture.save(saved, "PNG")
        return saved.getvalue(), ".png"
    picture.convert("RGB").save(saved, "JPEG", quality=85)
    return saved.getvalue(), ".jpg"


def _eight_bits(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # converting would clip sixteen bits to white
        return image.convert("I").point(lambda level: level / 256).convert("RGB")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode in (mode, "CMYK") else image.convert(mode)


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Without its profile, a phone's photo would look washed out."""
    mode = "RGBA" if picture.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            turned = ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, outputMode=mode)
            return turned or picture
    return picture.convert(mode)
