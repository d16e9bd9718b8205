"""The parts of the Windows event loop that any system can run."""

import asyncio
import socket
from unittest.mock import AsyncMock, Mock

import pytest

from config.server.windows import next_client, report_unless_hung_up


def test_a_client_that_hangs_up_while_being_accepted_leaves_the_door_open():
    accept = AsyncMock(side_effect=[OSError(), ConnectionResetError(), "the next"])
    with socket.socket() as listener:
        assert asyncio.run(next_client(accept, listener)) == "the next"


def test_a_closed_door_is_not_tried_again():
    with socket.socket() as listener:
        pass
    with pytest.raises(OSError, match="closed"):
        asyncio.run(next_client(AsyncMock(side_effect=[OSError("closed"), "the next"]), listener))


@pytest.mark.parametrize(
    ("error", "logged"), [(ConnectionResetError(), False), (OSError(), True), (None, True)]
)
def test_only_a_hanging_up_is_kept_out_of_the_log(error, logged):
    loop = Mock()
    report_unless_hung_up(loop, {"exception": error})
    assert loop.default_exception_handler.called == logged
