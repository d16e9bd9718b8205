from django.db import models
from django.utils import timezone

from accounts.models import User, new_handle
from games.tables.models import Table


class Subscription(models.Model):
    """Someone's request for turn mails. It stays when they stop, and so does its confirmation."""

    person = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    wanted = models.BooleanField(default=True)
    address = models.EmailField(blank=True)  # theirs when they asked, and empty once it changes
    confirmed_at = models.DateTimeField(null=True)
    link_due = models.BooleanField(default=False)  # the link that confirms it is still to be sent
    # Names it in the links of its mails. A new address gets a new one, which voids them.
    key = models.CharField(max_length=32, unique=True, default=new_handle)
    # As they were when they asked, for a person with no language and a site with no public address.
    language = models.CharField(max_length=10)
    site = models.CharField(max_length=300)
    not_before = models.DateTimeField(default=timezone.now)  # later after a mail was refused

    def __str__(self) -> str:
        return str(self.person_id)


class MailedTurn(models.Model):
    """A turn that has had its mail. Whoever inserts the row sends it."""

    subscription = models.ForeignKey(Subscription, models.CASCADE, db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    version = models.PositiveIntegerField()  # the table's

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["subscription", "table", "version"], name="one_mail_a_turn"
            )
        ]

    def __str__(self) -> str:
        return f"{self.table_id}#{self.version}"
