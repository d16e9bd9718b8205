"""An answer extends a clock, and no other page is told."""

import time

from playwright.sync_api import expect

from tests.live.people import table_of


def test_a_countdown_is_never_stuck_at_its_top_or_at_zero(site, new_tab):
    lea, _ = table_of(site, "Léa", "Sam", asking="pick", clock=120)
    tab, now = new_tab(site.url), int(time.time())
    tab.page.clock.set_fixed_time(now)
    page = tab.take_the_seat_of(lea).page
    deadline = int(page.get_attribute(".clock", "data-deadline"))
    ends = now + (deadline - int(page.get_attribute("#metadata", "data-now"))) / 1000
    for left, shown, urgent in ((134.5, "135", 0), (2.5, "3", 1), (-10, "…", 0)):
        page.clock.set_fixed_time(ends - left)
        expect(page.locator(".seconds")).to_have_text(shown)
        expect(page.locator(".seconds.short")).to_have_count(urgent)
