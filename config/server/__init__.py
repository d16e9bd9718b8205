"""The web server, and all that a request passes through before its view."""
