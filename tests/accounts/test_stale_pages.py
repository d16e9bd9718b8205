"""A page of the admin panel that was opened earlier overwrites nothing, and loses nothing."""

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.urls import reverse

from accounts.admin.base import PanelAdmin, ReadOnlyAdmin
from accounts.groups.actions import create_group
from accounts.models import Group, Membership, SiteRules, User
from games.decks.models import Card, Collection, Family
from tests.site.safety.expected_requests import Forms

admin.autodiscover()  # which the site leaves to its first request

REFUSED = "Something has changed since you opened this page"


class Page(Forms):
    """A thing's page, left open in a browser."""

    def __init__(self, client, thing):
        self.client = client
        options = thing._meta
        self.url = reverse(
            f"admin:{options.app_label}_{options.model_name}_change", args=[thing.pk]
        )
        self.show(client.get(self.url).text)

    def show(self, text):
        self.text, self.area = text, None
        super().__init__(text)
        action, self.form = next(each for each in self.found if len(each[1]) > 1)
        self.url = action or self.url

    def handle_starttag(self, tag, attributes):
        super().handle_starttag(tag, attributes)
        self.area = dict(attributes)["name"] if tag == "textarea" else None

    def handle_data(self, data):
        if self.area in self.fields:
            self.fields[self.area], self.area = "\r\n".join(data.strip().splitlines()), None

    def save(self, **typed):
        """Whether it was saved. If not, this is now the page that came back."""
        fields = self.form | {name.replace("__", "-"): value for name, value in typed.items()}
        response = self.client.post(self.url, fields)
        if response.status_code != 302:
            assert response.status_code == 200
            self.show(response.text)
        return response.status_code == 302


@pytest.fixture
def collection(decks):
    return Collection.objects.get(key="little-en")


@pytest.fixture
def family(collection):
    Card.objects.filter(family__collection=collection, companion=True).delete()
    return collection.families.first()


@pytest.fixture
def group(person, sam):
    group = create_group(person, "Club", closed=False)
    Membership.objects.create(group=group, person=sam)
    return group


@pytest.fixture
def person(db):
    return User.objects.create_user("nina", display_name="Nina")


@pytest.fixture
def rules(db):
    return SiteRules.objects.create(pk=1)


def change(thing, **fields):
    type(thing).objects.filter(pk=thing.pk).update(**fields)


def stored(thing, *fields):
    return type(thing).objects.values(*fields).get(pk=thing.pk)


def names(family):
    return [card.name for card in family.cards.all()]


# For each page: its fixture, a change made elsewhere, and then what is typed on it.
PAGES = {
    Collection: ("collection", {"public": False, "credit": "Us"}, {"name": "Typed"}),
    Family: ("family", {"archived": True, "colour": "slate"}, {"name": "Typed"}),
    Group: ("group", {"closed": True}, {"name": "Typed"}),
    User: ("person", {"is_active": False, "is_staff": True}, {"display_name": "Typed"}),
    SiteRules: ("rules", {"registration_open": False}, {"guests_allowed": False}),
}


@pytest.mark.parametrize("model", admin.site._registry, ids=lambda model: model.__name__)
def test_no_page_undoes_a_change_made_elsewhere(admin_client, request, model):
    model_admin = admin.site.get_model_admin(model)
    assert isinstance(model_admin, PanelAdmin)
    if not isinstance(model_admin, ReadOnlyAdmin):
        fixture, elsewhere, typed = PAGES[model]
        page = Page(admin_client, thing := request.getfixturevalue(fixture))
        change(thing, **elsewhere)
        assert page.save(**typed)
        assert stored(thing, *elsewhere, *typed) == elsewhere | typed


@pytest.mark.parametrize("model", [Collection, Family, Group, User])
def test_a_field_changed_on_both_sides_is_shown_before_it_is_replaced(admin_client, request, model):
    fixture, elsewhere, typed = PAGES[model]
    [field] = typed
    page = Page(admin_client, thing := request.getfixturevalue(fixture))
    change(thing, **elsewhere, **{field: "<i>Theirs"})
    assert not page.save(**typed)
    assert (REFUSED in page.text, "to « &lt;i&gt;Theirs »" in page.text) == (True, True)
    assert (page.form[field], stored(thing, field)) == ("Typed", {field: "<i>Theirs"})
    assert page.save()
    assert stored(thing, *elsewhere, *typed) == elsewhere | typed


def test_a_second_tap_on_save_is_no_conflict(admin_client, collection):
    page = Page(admin_client, collection)
    assert (page.save(name="Typed"), page.save(name="Typed")) == (True, True)


def test_a_page_saved_untouched_changes_nothing(admin_client, family):
    family.cards.update(text="Two\nlines")
    page = Page(admin_client, family)
    family.cards.update(text="Theirs")
    assert page.save()
    assert {card.text for card in family.cards.all()} == {"Theirs"}
    assert LogEntry.objects.get().change_message == "[]"


def test_a_mistake_does_not_make_a_stale_page_fresh(admin_client, collection):
    page = Page(admin_client, collection)
    change(collection, public=False)
    assert not page.save(name="")
    change(collection, archived=True)
    assert page.save(name="Typed")
    assert stored(collection, "public", "archived") == {"public": False, "archived": True}


def test_a_choice_changed_on_both_sides_is_named(admin_client, person, collection, admin_user):
    role, owner = Page(admin_client, person), Page(admin_client, collection)
    change(person, is_staff=True)
    change(collection, owner=person)
    assert (role.save(role="administrator"), owner.save(owner=admin_user.pk)) == (False, False)
    assert ("to « Deck editor »" in role.text, f"to « {person} »" in owner.text) == (True, True)


def test_cards_edited_added_removed_and_moved_elsewhere_stay_so(admin_client, family):
    page = Page(admin_client, family)
    first, second, third, *others = family.cards.all()
    first.delete()
    change(second, name="Theirs")
    change(third, position=50)
    Card.objects.create(family=family, name="Added", position=60)
    total = int(page.form["cards-TOTAL_FORMS"])
    new = {"cards__TOTAL_FORMS": total + 1, f"cards__{total}__name": "Mine"}
    assert page.save(cards__1__clue="Typed", **new)
    assert names(family) == ["Theirs", *map(str, others), third.name, "Added", "Mine"]
    assert stored(second, "clue") == {"clue": "Typed"}


def test_an_order_follows_its_cards_when_another_has_gone(admin_client, family):
    page, before = Page(admin_client, family), names(family)
    family.cards.first().delete()
    assert page.save(order=" ".join(f"cards-{n}" for n in reversed(range(len(before)))))
    assert names(family) == before[:0:-1]


def test_cards_ordered_on_both_sides_ask_first(admin_client, family):
    page, (first, *others) = Page(admin_client, family), family.cards.all()
    change(first, position=50)
    assert not page.save(order="cards-1 cards-0")
    assert ("Order: changed" in page.text, names(family)[-1]) == (True, first.name)
    assert page.save()
    assert names(family)[:2] == [others[0].name, first.name]


def test_families_ordered_elsewhere_stay_so(admin_client, collection):
    pages = [Page(admin_client, collection) for _ in range(3)]
    order = [str(family.pk) for family in collection.families.all()]
    assert pages[0].save(order=" ".join(reversed(order)))
    assert pages[1].save(name="Typed")
    assert not pages[2].save(order=" ".join([*order[1:], order[0]]))
    assert [str(family.pk) for family in collection.families.all()] == order[::-1]


def test_what_was_typed_on_a_removed_card_is_kept(admin_client, family):
    page, card = Page(admin_client, family), family.cards.first()
    card.delete()
    assert not page.save(cards__0__text="Typed")
    assert card.name not in names(family)
    assert page.save()
    assert family.cards.get(name=card.name).text == "Typed"


def test_a_card_changed_elsewhere_is_not_removed_unseen(admin_client, family):
    page, card = Page(admin_client, family), family.cards.first()
    change(card, text="Theirs")
    assert not page.save(cards__0__DELETE="on")
    assert ("which you are removing" in page.text, page.form["cards-0-text"]) == (True, "Theirs")
    assert page.save()
    assert card.name not in names(family)


def test_what_was_typed_on_a_deleted_family_is_kept(admin_client, family, collection):
    page, before = Page(admin_client, family), names(family)
    family.delete()
    assert not page.save(name="Typed")
    assert not Family.objects.filter(name="Typed").exists()
    assert page.save()
    assert names(collection.families.get(name="Typed")) == before


def test_a_member_who_left_or_was_promoted_stays_so(admin_client, group, person, sam, stranger):
    change(sam, is_guest=False)
    page = Page(admin_client, group)
    group.memberships.filter(person=person).delete()
    group.memberships.filter(person=sam).update(leads=True)
    Membership.objects.create(group=group, person=stranger)
    assert page.save(name="Typed")
    assert dict(group.memberships.values_list("person", "leads")) == {
        sam.pk: True,
        stranger.pk: False,
    }


@pytest.mark.parametrize("shown", ["", "[]", '{"": 1}', '{"": "ab"}'])
def test_digests_that_no_page_wrote_are_refused(admin_client, collection, shown):
    page = Page(admin_client, collection)
    assert admin_client.post(page.url, page.form | {"shown": shown}).status_code == 400
