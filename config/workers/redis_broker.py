"""Kombu's Redis transport, made not to put back the tasks that a worker holds when Redis goes.

It cannot, and then logs errors and dumps the tasks into a temporary file. A sweep sends them again
anyway. No transport option sets `do_restore`, so Kombu has an upper bound, and
tests/live/cluster/test_broker.py fails if the name changes.
"""

from kombu.transport import redis


class Channel(redis.Channel):
    do_restore = False


class Transport(redis.Transport):
    Channel = Channel
