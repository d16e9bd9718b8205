import pytest

from games.decks.actions.editing import duplicate_collection
from games.decks.difficulty import Gauge, Level
from games.decks.models import Card, Collection, Family
from games.tables.game_app import TableInfo
from games.tables.models import Table

pytestmark = pytest.mark.usefixtures("decks")


@pytest.fixture
def submit(client, lea):
    client.force_login(lea)
    usual = {
        **{"people": 2, "bots": 0, "level": "normal", "pace": "normal", "clock": 0},
        **{"public": False, "whole_history": False, "size": "classic", "jokers": 0},
        **{"companions": False, "asking": "name"},
        "collection": Collection.objects.get(key="nature-fr").pk,
    }
    return lambda url="/new/socartes/", **answers: client.post(url, usual | answers)


def families_named(*names):
    return [Family.objects.get(name=name).pk for name in names]


@pytest.mark.parametrize(("size", "count"), [("express", 5), ("classic", 7), ("champions", 10)])
def test_each_size_draws_its_families_from_the_collection(submit, size, count):
    submit(size=size)
    families = TableInfo.of(Table.objects.get()).setup.families
    assert len({family.key for family in families if family.language == "fr"}) == count


def test_every_answer_reaches_the_table(submit):
    picked = families_named("Planètes", "Savane", "Ocean", "Birds")
    submit(
        size="picked", families=picked, jokers=3, companions=True, asking="clue", people=2, bots=2,
        level="random", pace="slow", clock=30, public=True, whole_history=True,
    )  # fmt: skip
    table = Table.objects.get()
    names = [family.name for family in TableInfo.of(table).setup.families]
    assert names == ["Ocean", "Birds", "Planètes", "Savane"]
    companions = ["A+1", "B+1", "C+1", "C+2", "D+1"]
    assert table.options == {"families": 4, "jokers": 3, "companions": companions, "family_size": 6}
    assert (table.pace, table.clock, table.choices["by_clue"]) == ("slow", 30, True)
    assert (table.public, table.whole_history) == (True, True)
    assert [seat.level for seat in table.seating] == ["", "", "random", "random"]


@pytest.mark.parametrize(
    ("answers", "explanation"),
    [
        ({"size": "express", "people": 6}, "need 36, and this pack has only 30. Add 1 family, or"),
        ({"people": 1}, "at least 2 players. Add a person or a bot."),
        ({"people": 4, "bots": 4}, "make 8 players, and this game seats 6 at most"),
        ({"size": "picked"}, "4 to 10 families, and you have ticked 0."),
    ],
)
def test_options_that_cannot_be_dealt_are_explained(submit, answers, explanation):
    assert explanation in submit(**answers).text
    assert not Table.objects.exists()


def test_jokers_can_make_up_a_short_pack(submit):
    assert submit(size="express", people=6, jokers=6).status_code == 302


def test_a_collection_with_too_few_whole_families_is_explained(submit):
    Card.objects.filter(name="Jupiter").delete()
    page = submit(size="champions", family_size=6).text
    assert "takes 10 families, and only 9 of those in the collections ticked have 6 cards" in page
    Family.objects.filter(name="Planètes").delete()
    page = submit(size="champions").text
    assert "takes 10 families, and the collections ticked have 9" in page


def test_someone_elses_private_families_cannot_be_picked(submit):
    Collection.objects.filter(language="en").update(public=False)
    page = submit(size="picked", families=families_named("Planets", "Savannah", "Ocean", "Birds"))
    assert not Table.objects.exists()
    assert "Savannah" not in page.text


def dealt():
    return TableInfo.of(Table.objects.latest("created_at")).setup.families


@pytest.mark.parametrize("level", Level.values)
@pytest.mark.parametrize("size", ["express", "classic"])
def test_a_difficulty_picks_across_the_collections_ticked(submit, level, size):
    french = list(Collection.objects.filter(language="fr").values_list("pk", flat=True))
    collections = set()
    for _ in range(8):
        submit(size=size, collection=french, difficulty=level)
        assert Gauge.of(dealt()).level == level
        collections |= {family.key.split("/")[0] for family in dealt()}
    assert collections == {"nature-fr", "little-fr", "history-fr"}


def test_close_families_share_a_colour_at_a_tricky_table_only(submit, client):
    gods = ["Dieux égyptiens", "Dieux grecs", "Dieux nordiques"]
    submit(size="picked", families=families_named(*gods, "Planètes"), tricky=True)
    assert len({family.colour for family in dealt() if family.name in gods}) == 1
    assert len({family.colour for family in dealt()}) == 2
    assert (
        "Close families share a colour" in client.get(Table.objects.get().get_absolute_url()).text
    )
    # The question of difficulty is hidden when families are picked.
    submit(size="picked", families=families_named(*gods, "Planètes"), difficulty="tricky")
    assert Gauge.of(dealt()).level == Level.TRICKY
    assert len({family.colour for family in dealt()}) == 4


def test_the_gauge_names_the_close_pairs_of_those_that_one_may_see(client):
    ticked = {"families": families_named("Greek gods", "Norse gods", "Planets", "Farm")}
    gauge = client.get("/collections/gauge/", ticked).text
    assert ("Mixed" in gauge, "Greek gods and Norse gods" in gauge) == (True, True)
    Collection.objects.filter(key="history-en").update(public=False)
    assert "2 families ticked" in client.get("/collections/gauge/", ticked).text


def test_a_link_from_a_small_collection_ticks_all_its_families(client):
    little = Collection.objects.get(key="little-en")
    little.families.filter(position__gte=4).delete()
    form = client.get(f"/new/socartes/?collection={little.pk}").context["game_form"]
    assert form["size"].value() == "picked"
    assert form.ticked() == [family.pk for family in little.families.all()]


def test_a_collection_and_its_copy_never_give_a_family_twice(submit, lea):
    nature = Collection.objects.get(key="nature-fr")
    twin = duplicate_collection(nature, lea, list(nature.families.all()))
    submit(size="champions", collection=[nature.pk, twin.pk], difficulty="tricky")
    assert len({family.name for family in dealt()}) == 10


def test_a_table_that_kept_a_single_collection_can_be_changed(submit):
    submit()
    before = Table.objects.get()
    Table.objects.update(choices=before.choices | {"collection": before.choices["collection"][0]})
    submit(f"/tables/{before.id}/options/", jokers=2)
    assert Table.objects.get(terms=1).deck_id == before.deck_id


def test_changing_the_difficulty_draws_again(submit):
    history = Collection.objects.get(key="history-fr").pk
    submit(size="express", collection=history, difficulty="easy")
    url = f"/tables/{Table.objects.get().id}/options/"
    submit(url, size="express", collection=history, difficulty="tricky")
    assert Gauge.of(dealt()).level == Level.TRICKY


def test_changing_the_jokers_keeps_the_families(submit):
    submit()
    before = Table.objects.get()
    submit(f"/tables/{before.id}/options/", jokers=2)
    after = Table.objects.get()
    assert (after.options["jokers"], after.deck_id) == (2, before.deck_id)


def test_editing_or_deleting_a_deck_changes_no_table(submit, client):
    submit(people=1, bots=1, size="champions")
    Collection.objects.all().delete()
    assert 'class="card-name">L' in client.get(Table.objects.get().get_absolute_url()).text
    assert "No collection has enough" in client.post("/play/socartes/").text
