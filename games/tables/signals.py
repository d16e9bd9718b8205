from django.dispatch import Signal

# Sent with `table_id` once a result is committed. A crash can lose it, so listeners also sweep.
game_finished = Signal()
