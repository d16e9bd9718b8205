"""Kombu's Redis transport, without its copies of the tasks in hand.

It keeps those to hand them back, and a worker that tries to once Redis has gone dies for good.
Here a sweep sends again whatever was lost.
"""

from kombu.transport import redis


class Channel(redis.Channel):
    ack_emulation = False
    do_restore = False


class Transport(redis.Transport):
    Channel = Channel
