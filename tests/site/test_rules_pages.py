import pytest


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("game", "language", "sentences"),
    [
        ("socartes", "en", ["shuffles the whole pack once", "every order is as likely"]),
        ("socartes", "fr", ["mélange tout le paquet une seule fois", "la même chance"]),
        ("soft-poker", "en", ["52 cards before each round", "Chips do not decide", "settle ties"]),
        ("soft-poker", "fr", ["52 cartes avant chaque manche", "ne décident ni", "départagent"]),
    ],
)
def test_the_rules_explain_shuffles_and_chips(client, game, language, sentences):
    page = client.get(f"/rules/{game}/", headers={"Accept-Language": language}).text
    assert [sentence for sentence in sentences if sentence not in page] == []
