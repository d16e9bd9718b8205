"""The example that a teacher downloads, and overwrites with their own cards."""

from django.utils.translation import gettext as _

from games.decks.colours import Colour
from games.decks.faces import CardFace, FamilyFace


def template_families() -> list[FamilyFace]:
    weather = (
        CardFace(_("the sun"), _("the one that warms us"), _("A text shows on the card."), "☀️"),
        CardFace(_("the rain"), _("the one that gets us wet")),
        CardFace(_("the snow")),
        CardFace(_("the wind")),
        CardFace(_("the cloud")),
        CardFace(_("the rainbow")),
    )
    umbrella = CardFace(_("the umbrella"), text=_("A companion is an extra card, if you wish."))
    return [FamilyFace(_("The weather"), Colour.SKY, "⛅", weather, (umbrella,), _("nature, sky"))]
