"""Classes, families and clubs: their members, their pupils' accounts and their shared devices."""
