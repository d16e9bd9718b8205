"""A table's sockets, and what travels over them."""
