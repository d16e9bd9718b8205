import uuid

from django.conf import settings
from django.db import models
from django.db.models import Count, Q
from django.utils.translation import gettext_lazy as _

from accounts.models import Viewer
from games.decks.pictures import validate_picture
from games.rules.socartes.cards import FAMILY_SIZE


class Colour(models.TextChoices):
    """Named rather than free, so that text stays readable on each: see static/css/tokens.css."""

    RED = "red", _("red")
    ORANGE = "orange", _("orange")
    YELLOW = "yellow", _("yellow")
    LIME = "lime", _("lime")
    GREEN = "green", _("green")
    TEAL = "teal", _("teal")
    SKY = "sky", _("sky")
    BLUE = "blue", _("blue")
    VIOLET = "violet", _("violet")
    PINK = "pink", _("pink")
    BROWN = "brown", _("brown")
    SLATE = "slate", _("slate")


def new_key() -> str:
    return uuid.uuid4().hex


class Collections(models.QuerySet["Collection"]):
    def visible_to(self, viewer: Viewer) -> "Collections":
        mine = Q(owner=viewer) if viewer.is_authenticated else Q()
        return self.filter(Q(public=True) | mine)


class Collection(models.Model):
    key = models.CharField(max_length=100, unique=True, default=new_key, editable=False)
    name = models.CharField(_("name"), max_length=100)
    language = models.CharField(_("language"), max_length=10, choices=settings.LANGUAGES)
    credit = models.CharField(_("credit"), max_length=300, blank=True)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="collections",
        verbose_name=_("owner"),
    )
    public = models.BooleanField(_("public"), default=False)

    objects = Collections.as_manager()

    class Meta:
        ordering = ["name", "pk"]
        verbose_name = _("collection")
        verbose_name_plural = _("collections")

    def __str__(self) -> str:
        return self.name


class Families(models.QuerySet["Family"]):
    def visible_to(self, viewer: Viewer) -> "Families":
        return self.filter(collection__in=Collection.objects.visible_to(viewer))

    def complete(self) -> "Families":
        """Those that can be dealt. The others are drafts."""
        size = Count("cards", filter=Q(cards__companion=False))
        return self.alias(size=size).filter(size=FAMILY_SIZE).order_by(*Family._meta.ordering or ())


class Family(models.Model):
    collection = models.ForeignKey(
        Collection, models.CASCADE, related_name="families", verbose_name=_("collection")
    )
    key = models.CharField(max_length=200, unique=True, default=new_key, editable=False)
    name = models.CharField(_("name"), max_length=60)
    colour = models.CharField(_("colour"), max_length=20, choices=Colour)
    emblem = models.CharField(
        _("emblem"), max_length=100, validators=[validate_picture], help_text=_("An emoji.")
    )
    themes = models.CharField(
        _("themes"), max_length=200, blank=True, help_text=_("Separated by semicolons.")
    )
    position = models.PositiveIntegerField(_("position"), default=0)

    objects = Families.as_manager()

    class Meta:
        ordering = ["position", "pk"]
        verbose_name = _("family")
        verbose_name_plural = _("families")

    def __str__(self) -> str:
        return self.name


class Card(models.Model):
    family = models.ForeignKey(
        Family, models.CASCADE, related_name="cards", verbose_name=_("family")
    )
    name = models.CharField(_("name"), max_length=80)
    clue = models.CharField(_("clue"), max_length=120, blank=True)
    text = models.CharField(_("text"), max_length=400, blank=True)
    picture = models.CharField(
        _("picture"), max_length=100, blank=True, validators=[validate_picture]
    )
    companion = models.BooleanField(_("companion"), default=False)
    position = models.PositiveIntegerField(_("position"), default=0)

    class Meta:
        ordering = ["position", "pk"]
        verbose_name = _("card")
        verbose_name_plural = _("cards")

    def __str__(self) -> str:
        return self.name


class LoadedBundle(models.Model):
    """A bundled collection that was loaded once. It outlives it, so a deleted one stays so."""

    key = models.CharField(max_length=100, primary_key=True)

    def __str__(self) -> str:
        return self.key


class DeckCopy(models.Model):
    """Families as a table was dealt them. Named by its content: shared, and never changed."""

    digest = models.CharField(max_length=64, primary_key=True)
    families = models.JSONField()

    def __str__(self) -> str:
        return self.digest
