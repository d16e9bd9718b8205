"""The types of the files that the site sends.

Python asks the system, and the answer varies: Windows calls a CSV whatever Excel has registered,
and a bare system knows no WebP.
"""

import mimetypes

TYPES = {
    ".csv": "text/csv",
    ".jpg": "image/jpeg",
    ".json": "application/json",
    ".pdf": "application/pdf",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".zip": "application/zip",
}


def declare_media_types() -> None:
    for suffix, media_type in TYPES.items():
        mimetypes.add_type(media_type, suffix)
