import mimetypes

from django.apps import AppConfig
from django.contrib.admin.apps import SimpleAdminConfig

# Python asks the system, and the answer varies: Windows calls a CSV whatever Excel has registered,
# and a bare system knows no WebP.
MEDIA_TYPES = {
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


class AdminConfig(SimpleAdminConfig):
    default_site = "config.admin.AdminSite"


class WiringConfig(AppConfig):
    name = "config"
    default = True

    def ready(self) -> None:
        from config.celery import app

        # Apps queue their tasks on Celery's default app, from any thread.
        app.set_default()
        for suffix, media_type in MEDIA_TYPES.items():
            mimetypes.add_type(media_type, suffix)
