"""Tests of one real `tablee serve`, spoken to by HTTP and sockets."""
