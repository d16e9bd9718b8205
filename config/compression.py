"""Compresses style sheets and scripts, which WhiteNoise would do only after a `collectstatic`."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

TEXTS = (".css", ".js", ".svg")


class CompressedStatics(GZipMiddleware):
    max_random_bytes = 0  # padding hides the length of a secret, and these hold none

    def process_request(self, request: HttpRequest) -> None:
        # A compressed file's tag is marked as weak, and WhiteNoise would not know it again.
        if _is_text(request) and (tag := request.META.get("HTTP_IF_NONE_MATCH")):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if _is_text(request) and request.method == "GET" and response.status_code == 200:
            return super().process_response(request, response)
        return response


def _is_text(request: HttpRequest) -> bool:
    return request.path.startswith(str(settings.STATIC_URL)) and request.path.endswith(TEXTS)
