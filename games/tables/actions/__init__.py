"""Every change to a table. Views, sockets and tasks are thin callers of these."""
