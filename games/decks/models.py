import uuid
from pathlib import Path
from typing import Any, TypeGuard

from django.conf import settings
from django.db import models
from django.db.models import Count, Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Group, Reach, User, Viewer
from accounts.sorting import Folded
from games.decks.colours import Colour
from games.decks.languages import card_language_name
from games.decks.limits import (
    CARD_NAME_LENGTH,
    CLUE_LENGTH,
    CREDIT_LENGTH,
    FAMILY_NAME_LENGTH,
    TEXT_LENGTH,
    THEMES_LENGTH,
)
from games.decks.pictures import validate_picture
from games.rules.families import COLLECTION_FAMILY_SIZES

COLLECTION_NAME_LENGTH = 100


def new_key() -> str:
    return uuid.uuid4().hex


def is_editor(person: Viewer | None) -> TypeGuard[User]:
    """An administrator is one too. Only they publish."""
    return bool(person and person.is_active and person.is_staff)


def makes_decks(person: Viewer | None) -> TypeGuard[User]:
    return person is not None and person.is_authenticated and person.makes_decks()


def has_made_decks(person: Viewer) -> bool:
    """Whoever has can withdraw their photos, even if they no longer make decks."""
    if not person.is_authenticated:
        return False
    kept = Collection.objects.filter(owner=person, public=False)
    return kept.exists() or CopiedPhoto.objects.withdrawable_by(person).exists()


def groups_to_give(person: User) -> models.QuerySet[Group]:
    """Those that this person can give a collection to."""
    return Group.objects.all() if person.is_superuser else Group.objects.led_by(person)


def _links() -> "models.QuerySet[Any]":
    """Between collections and groups. A subquery on them repeats no collection, as a join would."""
    return Collection.groups.through.objects.values("collection")


def _own_or_shared(viewer: Viewer) -> Q:
    shared = Q(pk__in=_links().filter(group__in=Reach.of(viewer).groups))
    return shared | Q(owner=viewer) if viewer.is_authenticated else shared


class Collections(models.QuerySet["Collection"]):
    def visible_to(self, viewer: Viewer) -> "Collections":
        """Those on offer to play and to print."""
        return self.filter(Q(public=True) | _own_or_shared(viewer), archived=False)

    def close_to(self, viewer: Viewer) -> "Collections":
        """The viewer's own, and their groups'."""
        return self.filter(_own_or_shared(viewer))

    def editable_by(self, viewer: Viewer) -> "Collections":
        """All for an administrator, and a deck editor's own.

        A leader's own too, but not one that is seen beyond the groups that they lead today.
        """
        if not makes_decks(viewer):
            return self.none()
        if viewer.is_staff:
            return self.all() if viewer.is_superuser else self.filter(owner=viewer)
        elsewhere = _links().exclude(group__in=Reach.of(viewer).led)
        return self.filter(owner=viewer, public=False).exclude(pk__in=elsewhere)

    def copyable_by(self, viewer: Viewer) -> "Collections":
        """A leader cannot take the cards of a group in which they only play."""
        if not makes_decks(viewer):
            return self.none()
        if viewer.is_staff:
            return self.visible_to(viewer)
        led = Q(pk__in=_links().filter(group__in=Reach.of(viewer).led))
        return self.filter(Q(public=True) | Q(owner=viewer) | led, archived=False)

    def printable_by(self, viewer: Viewer) -> "Collections":
        return self.visible_to(viewer) | self.editable_by(viewer)


class Collection(models.Model):
    key = models.CharField(max_length=100, unique=True, default=new_key, editable=False)
    name = models.CharField(_("name"), max_length=COLLECTION_NAME_LENGTH)
    language = models.CharField(_("language"), max_length=10)
    credit = models.CharField(
        _("credit"),
        max_length=CREDIT_LENGTH,
        blank=True,
        help_text=_("Who made the texts and the pictures. It is printed with the cards."),
    )
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="collections",
        verbose_name=_("owner"),
    )
    groups = models.ManyToManyField(
        Group, blank=True, related_name="collections", verbose_name=_("groups")
    )
    public = models.BooleanField(
        _("public"),
        default=False,
        help_text=_(
            "Anyone can browse, play and print it. Otherwise only its owner and its groups can."
        ),
    )
    archived = models.BooleanField(
        _("archived"), default=False, help_text=_("Kept here, but no longer offered to anyone.")
    )

    objects = Collections.as_manager()

    class Meta:
        ordering = [Folded("name"), "pk"]
        verbose_name = _("collection")
        verbose_name_plural = _("collections")

    def __str__(self) -> str:
        return self.name

    @property
    def language_name(self) -> str:
        return card_language_name(self.language)


class Families(models.QuerySet["Family"]):
    def visible_to(self, viewer: Viewer) -> "Families":
        return self.filter(collection__in=Collection.objects.visible_to(viewer), archived=False)

    def editable_by(self, viewer: Viewer) -> "Families":
        return self.filter(collection__in=Collection.objects.editable_by(viewer))

    def withdrawable_by(self, viewer: Viewer) -> "Families":
        """Those whose photos the viewer can withdraw. A leader's stay theirs after they leave."""
        if not (viewer.is_authenticated and viewer.is_active) or viewer.is_staff:
            return self.editable_by(viewer)
        return self.filter(collection__owner=viewer, collection__public=False)

    def kept_for_groups(self) -> "Families":
        """Those that no editor answers for, which a game that anyone can watch would publish."""
        return self.filter(collection__public=False).exclude(collection__owner__is_staff=True)

    def complete(self) -> "Families":
        """Those that can be dealt, each with its `size`. The others are drafts."""
        size = Count("cards", filter=Q(cards__companion=False))
        dealable = self.annotate(size=size).filter(size__in=COLLECTION_FAMILY_SIZES)
        return dealable.order_by(*Family._meta.ordering or ())

    def ready(self) -> "Families":
        return self.filter(archived=False).complete()


class Family(models.Model):
    collection = models.ForeignKey(
        Collection, models.CASCADE, related_name="families", verbose_name=_("collection")
    )
    key = models.CharField(max_length=200, unique=True, default=new_key, editable=False)
    name = models.CharField(_("name"), max_length=FAMILY_NAME_LENGTH)
    colour = models.CharField(_("colour"), max_length=20, choices=Colour)
    emblem = models.CharField(_("emblem"), max_length=100, validators=[validate_picture])
    themes = models.CharField(
        _("themes"),
        max_length=THEMES_LENGTH,
        blank=True,
        help_text=_("Such as “animals, sea”. Families that share themes make a game harder."),
    )
    archived = models.BooleanField(
        _("archived"), default=False, help_text=_("Kept here, but no longer offered to anyone.")
    )
    position = models.PositiveIntegerField(_("position"), default=0)

    objects = Families.as_manager()

    class Meta:
        ordering = ["position", "pk"]
        verbose_name = _("family")
        verbose_name_plural = _("families")

    def __str__(self) -> str:
        return self.name


class Cards(models.QuerySet["Card"]):
    def askable(self) -> "Cards":
        """Those that a question can be asked on: no companion, and a clue or a picture to show."""
        return self.filter(companion=False).exclude(clue="", picture="")

    def askable_in(self, collection: Collection) -> "Cards":
        """Not those of a draft, or of an archived family."""
        return self.askable().filter(family__in=collection.families.ready().values("pk"))


class Card(models.Model):
    family = models.ForeignKey(
        Family, models.CASCADE, related_name="cards", verbose_name=_("family")
    )
    # It stays through edits, imports and moves, until this is another card: see files/sameness.py.
    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    name = models.CharField(_("name"), max_length=CARD_NAME_LENGTH)
    clue = models.CharField(_("clue"), max_length=CLUE_LENGTH, blank=True)
    text = models.CharField(_("text"), max_length=TEXT_LENGTH, blank=True)
    picture = models.CharField(
        _("picture"), max_length=100, blank=True, validators=[validate_picture]
    )
    companion = models.BooleanField(_("companion"), default=False)
    position = models.PositiveIntegerField(_("position"), default=0)

    objects = Cards.as_manager()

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


class DeckCopies(models.QuerySet["DeckCopy"]):
    def in_use(self) -> "DeckCopies":
        """By a table, a tournament, or whatever else protects its copy from deletion."""
        used = Q()
        for link in DeckCopy._meta.get_fields(include_hidden=True):
            if isinstance(link, models.ManyToOneRel) and link.on_delete is models.PROTECT:
                users = link.field.model._base_manager.filter(**{link.field.name: OuterRef("pk")})
                used |= Q(Exists(users))
        return self.filter(used)


class DeckCopy(models.Model):
    """Families as a table was dealt them. Named by its content: shared, and never changed."""

    digest = models.CharField(max_length=64, primary_key=True)
    families = models.JSONField()

    objects = DeckCopies.as_manager()

    def __str__(self) -> str:
        return self.digest


class CopiedPhotos(models.QuerySet["CopiedPhoto"]):
    def in_use(self) -> "CopiedPhotos":
        return self.filter(Exists(DeckCopy.objects.in_use().filter(pk=OuterRef("copy"))))

    def withdrawable_by(self, viewer: Viewer) -> "CopiedPhotos":
        """Those of families that are the viewer's now, or were when the copy was made."""
        if not (viewer.is_authenticated and viewer.is_active):
            return self.none()
        if viewer.is_superuser:
            return self.all()
        keys = Family.objects.withdrawable_by(viewer).values("key")
        own = self.filter(Q(editor=viewer) | Q(collection__owner=viewer) | Q(family_key__in=keys))
        return own if viewer.is_staff else own.exclude(collection__public=True)


class CopiedPhoto(models.Model):
    """A photo in a copy, and whose it was. It outlives its family, so that it can be withdrawn."""

    copy = models.ForeignKey(DeckCopy, models.CASCADE, related_name="photos")
    picture = models.CharField(max_length=100, db_index=True)
    name = models.TextField()  # of its card, or else of the family whose emblem it is
    family_key = models.CharField(max_length=200, db_index=True)
    collection = models.ForeignKey(Collection, models.SET_NULL, null=True, related_name="+")
    editor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )

    objects = CopiedPhotos.as_manager()

    def __str__(self) -> str:
        return self.picture


class Job(models.Model):
    """Slow work that a page waits for. An import is one job, which reads and later saves."""

    class Step(models.TextChoices):
        READ = "read"
        SAVE = "save"
        PRINT = "print"

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    id = models.CharField(primary_key=True, max_length=32, default=new_key, editable=False)
    step = models.CharField(max_length=10, choices=Step)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    collection = models.ForeignKey(Collection, models.SET_NULL, null=True, related_name="+")
    language = models.CharField(max_length=10)  # of its messages
    answers = models.JSONField(default=dict)  # what its step needs to know
    percent = models.PositiveSmallIntegerField(default=0)
    message = models.TextField(blank=True)  # why it failed, or a warning
    attempts = models.PositiveSmallIntegerField(default=0)
    touched_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.id

    @property
    def folder(self) -> Path:
        return Path(settings.WORK_ROOT) / self.id

    @property
    def under_way(self) -> bool:
        return self.state in (self.State.WAITING, self.State.RUNNING)
