"""What goes into the log, and what must stay out of it."""

import logging


class NotHealth(logging.Filter):
    """A 503 from `/healthz` is an answer, which is polled for, and no error of the page."""

    def filter(self, record: logging.LogRecord) -> bool:
        path = getattr(getattr(record, "request", None), "path", "")
        return (path, getattr(record, "status_code", 0)) != ("/healthz", 503)
