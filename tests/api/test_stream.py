from asgiref.sync import async_to_sync

from accounts.tokens.actions import make_token
from games.api.stream import StreamConsumer
from tests.accounts.groups.people import registered
from tests.site.safety.test_sockets import opened
from tests.tables.helpers import waiting


def test_a_program_with_too_many_sockets_is_told_when_to_try_again(
    transactional_db, decks, monkeypatch
):
    flo = registered("Flo")
    path = f"/api/v1/tables/{waiting(flo, people=2).id}/stream"
    token = {"authorization": f"Bearer {make_token(flo)}"}
    monkeypatch.setattr(StreamConsumer, "max_sockets", 1)

    @async_to_sync
    async def second_answer():
        async with opened(path, **token) as first:
            await first.until("legal")
            async with opened(path, **token) as second:
                return second.answer

    answer = second_answer()
    headers = {name.lower(): value for name, value in answer["headers"]}
    assert (answer["status"], headers.get(b"retry-after")) == (429, b"10")
