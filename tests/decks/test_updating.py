"""Importing into a collection that exists: what each card stays, and what the preview says."""

import html
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.decks.actions.bundles import BUNDLES
from games.decks.actions.importing import StaleImportError, save_deck
from games.decks.files.completing import complete
from games.decks.files.spelling import respelt
from games.decks.models import Card, Collection, Family, Job
from tests.decks.helpers import confirm, imported, long_rows, read, send, text_of, work

ZOO = ["l’éléfant", "le lion", "Louis XIV", "la poule", "Irlande", "le zèbre"]
AS_SHOWN = {"sheet": 0, "shown_sheet": 0, "shape": "long", "family": 0, "card": 1, "headed": "on"}


@pytest.mark.parametrize(
    "pair",
    [
        *("l'éléfant/l’éléphant", "la giraf/la girafe", "le girafe/la girafe", "Lions/le lion"),
        *("l’ipopotame/l’hippopotame", "le sitron/le citron", "Jupitor/Jupiter", "chevre/Chèvre"),
        *("cerf volant/le cerf-volant", "Vercingétorics/Vercingétorix", "Charlemange/Charlemagne"),
        *("Louiss XIV/Louis XIV", "Napoleon Ier/Napoléon Ier", "Claude Monnet/Claude Monet"),
        *("le 14 juilet 1789/le 14 juillet 1789", "L'ÉLÉFANT/l’éléphant", "la Terre/Terre"),
        *("Foret/Forêt", "Pommes/Pomme", "boite a musique/boîte à musique", "coeur/cœur"),
        *("portemonnaie/porte-monnaie", "nous mangons/nous mangeons", "le chamau/le chameau"),
    ],
)
def test_a_name_that_is_mended_is_the_same_name(pair):
    assert respelt(*pair.split("/"), "fr")


@pytest.mark.parametrize(
    "pair",
    [
        *(
            "Louis XIV|Louis XV",
            "Louis XVII|Louis XVIII",
            "louis xvii|louis xviii",
            "Louis|Louis X",
        ),
        *("le XVIIe siècle|le XVIIIe siècle", "XVIIᵉ|XVIIIᵉ", "Louis Ⅶ|Louis Ⅷ", "MDCCC|MDCC"),
        *("Louis XIV|Louis 14", "1789|1798", "1/2|1,2", "7 + 3|7 × 3", "-52|52", "C++|C#", "m²|m³"),
        *("Apollo 11|Apollo 13", "Louis treize|Louis seize", "Vitamine A|Vitamine B", "ou|où"),
        *("Irlande|Islande", "poule|moule", "le lion|la lionne", "le cousin|la cousine"),
        *("Gambie|Zambie", "Manet|Monet", "décimètre|décamètre", "hexagone|heptagone"),
        *("le cousin|le coussin", "poison|poisson", "l’encre|l’ancre", "une amande|une amende"),
        *("mangeais|mangeait", "je mangerai|je mangerais", "chantons|chantions", "prend|prends"),
        *("joue|joué", "danse|danses", "il chantait|il chantât", "tu finis|tu finit", "fut|fût"),
        *("essoufflai|essoufflais", "envoyai|envoya", "finîmes|finîtes", "tricoteras|tricoterais"),
    ],
)
def test_another_number_or_another_word_is_no_spelling(pair):
    one, other = pair.split("|")
    assert (respelt(one, other, "fr"), respelt(other, one, "fr")) == (False, False)
    if re.search(r"\d|XV", pair, re.IGNORECASE):
        assert not respelt(one, other, "fr", vouched=True)


@pytest.mark.parametrize("bundle", BUNDLES, ids=lambda bundle: bundle.key)
def test_no_bundled_card_is_taken_for_another(bundle):
    names = {card.name for card in bundle.read().cards}
    pairs = [(one, other) for one in names for other in names - {one}]
    assert [pair for pair in pairs if respelt(*pair, bundle.language)] == []


def cells(**families):
    return text_of(long_rows(families))


@pytest.fixture
def zoo(editor):
    """Each card has a clue, a text and a picture that were given in the panel."""
    collection = imported(editor, cells(Animeaux=ZOO))
    for card, picture in zip(Card.objects.all(), "🔴🟠🟡🟢🔵🟣", strict=True):
        card.clue, card.text, card.picture = f"clue of {card}", f"text of {card}", picture
        card.save()
    return collection


def identities():
    fields = ("name", "pk", "key", "clue", "text", "picture")
    return {name: rest for name, *rest in Card.objects.values_list(*fields)}


def changes(client, url):
    listed = client.get(url).text.split('id="changes"')[1].split("</section>")[0]
    return [html.unescape(line).strip() for line in re.findall("<li[^>]*>([^<]*)", listed)]


def test_a_card_stays_itself_when_it_and_its_family_are_mended_and_reordered(editor, zoo):
    before, family = identities(), Family.objects.get()
    names = ["le zèbre", "Islande", "la moule", "Louis XV", "la lionne", "l’éléphant"]
    url = send(editor, cells(Animaux=names), into=zoo.pk)
    assert changes(editor, url) == [
        "It takes the place of « Animeaux ».",
        *(f"« {name} » is a new card." for name in names[1:5]),
        "« l’éléfant » becomes « l’éléphant », and stays the same card.",
        "Its cards take the file’s order.",
        "Not in the file, so removed: le lion, Louis XIV, la poule, Irlande.",
    ]
    confirm(editor, url)
    after = identities()
    assert (list(after), Family.objects.get(name="Animaux").key) == (names, family.key)
    assert (after["l’éléphant"], after["le zèbre"]) == (before["l’éléfant"], before["le zèbre"])
    olds = {value for values in before.values() for value in values}
    assert not olds & {value for name in names[1:5] for value in after[name]}


def test_the_teacher_says_which_card_is_which(editor, zoo):
    before = identities()
    url = send(editor, cells(Animeaux=["l’éléphant", "Simba", *ZOO[2:]]), into=zoo.pk)
    assert editor.get(url).text.count("data-was=") == 2
    editor.post(url, AS_SHOWN | {"was:0.0": "", "was:0.1": before["le lion"][1], "was:0.2": ""})
    confirm(editor, url, **AS_SHOWN)
    after = identities()
    assert (after["Simba"], after["Louis XIV"]) == (before["le lion"], before["Louis XIV"])
    assert after["l’éléphant"][2:4] == ["", ""]


def test_a_verbs_other_form_takes_neither_its_clue_nor_its_picture(editor):
    rows = "famille,carte,texte\nManger,{},Un verbe en -er.\nManger,mangez,Un verbe en -er."
    collection = imported(editor, rows.format("mangerai"))
    Card.objects.filter(name="mangerai").update(clue="au futur", picture="🔴")
    imported(editor, rows.format("mangerais"), into=collection.pk)
    assert identities()["mangerais"][2:] == ["", "Un verbe en -er.", ""]


def test_a_card_that_could_be_either_of_two_is_neither(editor):
    collection = imported(editor, cells(Zoo=["la giraffe", "la jirafe", "le lion"]))
    url = send(editor, cells(Zoo=["la girafe", "le lion"]), into=collection.pk)
    assert changes(editor, url)[0] == "« la girafe » is a new card."


def test_a_card_moved_to_another_family_stays_itself(editor, zoo):
    before = identities()
    url = send(editor, cells(Rois=["Louis XIV"], Animeaux=ZOO[:2] + ZOO[3:]), into=zoo.pk)
    assert "« Louis XIV » comes from the family « Animeaux »." in changes(editor, url)
    confirm(editor, url)
    assert (identities(), Card.objects.get(name="Louis XIV").family.name) == (before, "Rois")


def test_a_family_with_another_number_is_another_family(editor):
    collection = imported(editor, cells(**{"Table de 2": ["4", "8", "12", "16"]}))
    imported(editor, cells(**{"Table de 4": ["4", "8", "12", "16"]}), into=collection.pk)
    assert (Family.objects.count(), Card.objects.count()) == (2, 8)


def test_an_empty_cell_erases_nothing_unless_it_is_told_to(editor, zoo):
    Card.objects.create(family=Family.objects.get(), name="Gardien", companion=True, position=9)
    before = identities()
    empty = "famille,carte,indice,type,image\n" + "\n".join(f"Animeaux,{name},,," for name in ZOO)
    url = send(editor, empty, into=zoo.pk)
    assert ("leave out 7 clues" in editor.get(url).text, changes(editor, url)) == (True, [])
    confirm(editor, url)
    assert identities() == before

    url = send(editor, empty, into=zoo.pk)
    editor.post(url, {"erase": "on"})
    assert changes(editor, url) == [
        *(f"{name} · clue: « clue of {name} » is erased." for name in ZOO),
        "Not in the file, so removed: Gardien.",
    ]
    confirm(editor, url, erase="on")
    assert identities() == {name: [*before[name][:2], "", *before[name][3:]] for name in ZOO}


def test_the_preview_lists_every_other_change(editor, zoo):
    Family.objects.update(colour="red")
    Family.objects.create(collection=zoo, name="Vide", colour="sky", emblem="⭐", position=5)
    Collection.objects.update(credit="Moi")
    rows = [
        "famille,carte,indice,texte,type,image,couleur,emblème,thèmes,crédit de la sélection",
        "Vide,,,,,,,,,Nous",
        "Animeaux,l’éléfant,<b>gros,,,🐘,bleu,🌍,savane",
        "Animeaux,le lion,,rugit,compagne,aucune",
        *(f"Animeaux,{name}" for name in ZOO[2:]),
    ]
    url = send(editor, "\n".join(rows), into=zoo.pk)
    assert changes(editor, url) == [
        "Collection credit: « Moi » becomes « Nous ».",
        "The families take the file’s order.",
        "Colour: « red » becomes « blue ».",
        "Emblem: a new picture.",
        "Themes: « savane » is added.",
        "l’éléfant · clue: « clue of l’éléfant » becomes « <b>gros ».",
        "l’éléfant: a new picture.",
        "« le lion » becomes a companion.",
        "le lion · text: « text of le lion » becomes « rugit ».",
        "le lion: no picture any more.",
    ]
    assert confirm(editor, url).credit == "Nous"


def test_a_column_of_pictures_credits_is_not_the_collections(editor, zoo):
    Collection.objects.update(credit="Moi")
    assert imported(editor, "famille,carte,crédit\nA,un,Wikimedia", into=zoo.pk).credit == "Moi"


def shown(client, url):
    return re.search('name="shown" value="(.*?)"', client.get(url).text)[1]


@pytest.mark.parametrize("queued", [False, True])
def test_a_preview_that_was_opened_earlier_overwrites_nothing(editor, zoo, queued):
    url = send(editor, cells(Animeaux=ZOO), into=zoo.pk)
    answers = AS_SHOWN | {"confirm": "", "shown": shown(editor, url), "picture:0.0": "🐯"}
    if queued:
        editor.post(url, answers)
    Card.objects.create(family=Family.objects.get(), name="le tigre", position=9)
    editor.post(url, answers)
    work()
    assert ("changed in the meantime" in editor.get(url).text, Card.objects.count()) == (True, 7)
    assert "Not in the file, so removed: le tigre." in changes(editor, url)
    confirm(editor, url, **AS_SHOWN, shown=shown(editor, url))
    assert (Card.objects.count(), Card.objects.first().picture) == (6, "🐯")


def test_a_change_made_while_an_import_is_worked_out_is_not_undone(zoo):
    deck = complete(read(cells(Animeaux=ZOO)), zoo)
    Card.objects.update(clue="Theirs")
    with pytest.raises(StaleImportError):
        save_deck(deck, zoo)
    assert {card.clue for card in Card.objects.all()} == {"Theirs"}


def test_a_preview_of_a_new_collection_updates_none_unseen(editor, zoo):
    url = send(editor, cells(Animeaux=ZOO[:2]), "mine.csv")
    state = shown(editor, url)
    editor.post(url, {"update": ""})  # in another tab
    editor.post(url, {"confirm": "", "shown": state, "name": "Other", "language": "fr"})
    work()
    assert Card.objects.count() == 6


def test_what_is_chosen_in_a_preview_outlives_the_page_and_the_session(editor, rival):
    url = send(editor, cells(Zoo=ZOO))
    typed = AS_SHOWN | {"quietly": "", "name": "Typed", "language": "en", "public": "on"}
    assert editor.post(url, typed | {"picture:0.1": "🐯"}).status_code == 204
    editor.post(url, typed | {"picture:0": "🌍", "text": 0})  # another column leaves cards in place
    editor.logout()
    editor.force_login(editor.person)
    start = "/admin/decks/collection/import/"
    assert (url in editor.get(start).text, url in rival.get(start).text) == (True, False)
    page = editor.get(url).text
    assert all(part in page for part in ('value="Typed"', "1f42f.svg", "1f30d.svg", 'lang="en"'))
    assert confirm(editor, url, **AS_SHOWN).families.get().cards.all()[1].picture == "🐯"


def test_pictures_chosen_for_one_reading_go_to_no_card_of_another(editor):
    url = send(editor, cells(Zoo=ZOO))
    editor.post(url, AS_SHOWN | {"picture:0.0": "🐯"})
    editor.post(url, AS_SHOWN | {"family": 1, "card": 0})
    assert Job.objects.get().answers["pictures"] == {}


@settings(max_examples=25, derandomize=True, suppress_health_check=list(HealthCheck), deadline=None)
@given(names=st.permutations(ZOO), cut=st.integers(1, 6), mended=st.booleans())
def test_no_order_or_split_of_a_file_changes_who_a_card_is(zoo, names, cut, mended):
    def update(names):
        save_deck(complete(read(cells(Animeaux=names[:cut], Autres=names[cut:])), zoo), zoo)

    before = sorted(identities().values())
    update(ZOO)
    update([name.replace("zèbre", "zebre") if mended and cut == 6 else name for name in names])
    assert sorted(identities().values()) == before
    save_deck(complete(read(cells(Animeaux=ZOO) + "\nAutres,"), zoo), zoo)


def test_cards_that_share_a_name_keep_their_keys(editor):
    def forms(*clues):
        return text_of([["famille", "carte", "indice"], *(["to put", "put", c] for c in clues)])

    def keys():
        return list(Card.objects.order_by("position").values_list("key", flat=True))

    collection = imported(editor, forms(*"abcde"))
    first = keys()
    imported(editor, forms(*"edcba"), into=collection.pk)
    assert (len(first), keys()) == (5, first[::-1])
    imported(editor, forms(*"vwxyz"), into=collection.pk)
    assert keys() == first[::-1]
