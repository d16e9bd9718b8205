"""A turn mail through the real worker and a real mail server, neither of which is reliable."""

from threading import Event

from tests.live.people import Person
from tests.live.site import eventually
from tests.live.smtp import mail_server
from tests.live.turn_mails import (
    SETTINGS,
    leave_for_long,
    links_in_next_mail,
    registered,
    unhurried_table,
)


def test_a_stuck_mail_server_stops_no_bot_and_a_kill_meanwhile_leaves_one_mail(own_site):
    site, stuck, freed = own_site, Event(), Event()

    def hang():
        stuck.set()
        freed.wait(60)

    with mail_server() as post_office:
        site.environment |= {"EMAIL_URL": post_office.url, "DJANGO_SETTINGS_MODULE": SETTINGS}
        ada, sam = registered(site.start(), "ada"), Person(site, "Sam")
        ada.http.post(
            "/account/mails/",
            headers={
                "Host": "localhost:1",
                "Cookie": "; ".join(f"{name}={text}" for name, text in ada.http.cookies.items()),
                "X-CSRFToken": ada.http.cookies["tablee_csrf"],
            },
        )
        [link] = links_in_next_mail(post_office)
        assert link.startswith(f"{site.url}/")
        sam.post(link)

        post_office.before["RCPT"] = hang
        leave_for_long(site, first := unhurried_table(ada, sam))
        assert stuck.wait(60)
        zoe = Person(site, "Zoé").set_table(people=1, bots=1)
        zoe.post(f"/tables/{zoe.table}/leave/")
        eventually(lambda: len(site.log(zoe.table)) > 3)
        site.kill()
        freed.set()

        site.start()
        assert links_in_next_mail(post_office)[0] == f"{site.url}/tables/{first}/"
        leave_for_long(site, second := unhurried_table(ada, sam))  # so, after another sweep
        assert links_in_next_mail(post_office)[0] == f"{site.url}/tables/{second}/"
        assert post_office.mails.empty()
