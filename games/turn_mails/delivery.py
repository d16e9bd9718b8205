"""Hands a mail to the mail server once, however many workers try."""

import logging
from collections.abc import Callable
from email.utils import parseaddr
from smtplib import SMTP, SMTPResponseException, SMTPServerDisconnected

from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.smtp import EmailBackend

logger = logging.getLogger(__name__)


class Refused(Exception):
    """The server works, and will not take this mail."""

    def __init__(self, smtp_code: int) -> None:
        self.smtp_code = smtp_code


def deliver(mail: EmailMessage, claim: Callable[[], bool], release: Callable[[], object]) -> None:
    """Sends it if `claim` says so. Raises `Refused` or `OSError` if it must be tried again.

    `claim` records it as sent, and `release` undoes that. The claim comes only once the server has
    agreed to the recipient, so a server that is down or slow, or a restart meanwhile, loses
    nothing. Django's `send` has no such step.
    """
    backend = get_connection()
    if not isinstance(backend, EmailBackend):
        if claim():
            mail.send()
        return
    try:
        backend.open()
        assert backend.connection
        _converse(backend.connection, mail, claim, release)
    finally:
        backend.fail_silently = True  # a goodbye that fails changes nothing
        backend.close()


def _converse(
    server: SMTP, mail: EmailMessage, claim: Callable[[], bool], release: Callable[[], object]
) -> None:
    message = mail.message()
    sender, recipient = (parseaddr(message[header])[1] for header in ("From", "To"))
    server.ehlo_or_helo_if_needed()
    if (reply := server.mail(sender))[0] >= 400:
        raise SMTPResponseException(*reply)  # it would refuse every other mail too
    if (code := server.rcpt(recipient)[0]) >= 400:
        raise Refused(code)
    if not claim():
        return
    try:
        code = server.data(message.as_bytes(linesep="\r\n"))[0]
    except SMTPResponseException as error:
        code = error.smtp_code
    except SMTPServerDisconnected:
        # It most likely has the mail. One that is always this slow would get it at every sweep.
        logger.warning("The mail server did not acknowledge a mail, which is not sent again.")
        return
    if code != 250:
        release()
        raise Refused(code)
