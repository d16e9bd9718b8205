from tests.accounts.groups.people import browser, registered
from tests.config.server.test_guard import ask


def test_a_class_list_may_weigh_more_than_a_form_but_not_much(transactional_db):
    cookie = f"tablee_session={browser(registered('Flo')).cookies['tablee_session'].value}"
    address, megabyte = "/groups/abc/pupils/", bytes(2**20)
    assert ask(address, [megabyte] * 2, cookie=cookie).status == 200
    assert "2 MB at most" in ask(address, [megabyte] * 3, cookie=cookie).text
    assert ask(address, [megabyte]).status == 413
