"""Many tables at once, on real sockets, beside boardgame.io."""
