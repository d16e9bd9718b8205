"""What every socket shares: the consumer, fan-out, heartbeats and the queue for threads."""
