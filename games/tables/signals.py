from django.dispatch import Signal

# Sent with `table_id` once a result is committed. A crash can lose it, so listeners also sweep.
game_finished = Signal()
# Likewise, once play has ended in any way at a managed table, and its last scene too.
play_ended = Signal()
# Sent with `lost`, a duration, when the time of an outage is given back: see actions/outages.py.
time_lost = Signal()
