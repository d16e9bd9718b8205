"""Just enough of an SMTP server to receive mail."""

import email
import email.policy
from contextlib import contextmanager
from queue import Queue
from socketserver import StreamRequestHandler, TCPServer
from threading import Thread


class _Postman(StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            verb = line[:4].upper()
            if verb == b"DATA":
                self.wfile.write(b"354 go on\r\n")
                raw = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.mails.put(email.message_from_bytes(raw, policy=email.policy.default))
            self.wfile.write(b"221 bye\r\n" if verb == b"QUIT" else b"250 ok\r\n")


@contextmanager
def mail_server():
    with TCPServer(("127.0.0.1", 0), _Postman) as server:
        server.mails, server.url = Queue(), f"smtp://127.0.0.1:{server.server_address[1]}"
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
