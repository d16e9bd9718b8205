from celery import shared_task

from accounts.recovery import actions


@shared_task
def mail_links(address: str, site: str, language: str) -> None:
    actions.mail_links(address, site, language)
