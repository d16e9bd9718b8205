"""How long turn mails take."""

from datetime import timedelta

TURN_WAITS = timedelta(minutes=10)  # with no page open on its table
LINK_LASTS = timedelta(days=2)  # that which confirms an address

SWEEP_EVERY = timedelta(seconds=30)
SWEEP_LASTS = timedelta(seconds=10)  # it then leaves the rest to the next: imports share its worker
# After the mail server has refused a mail, its person's are put off for this long.
AFTER_PASSING_REFUSAL = timedelta(minutes=5)
AFTER_FIRM_REFUSAL = timedelta(hours=6)
