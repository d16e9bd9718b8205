"""Just enough of an SMTP server to receive mail, and to fail at it."""

import email
import email.policy
from contextlib import contextmanager, suppress
from itertools import takewhile
from queue import Queue
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread

USUAL_REPLIES = {"hello": "220 ready", "DATA": "354 go on", "QUIT": "221 bye"}


class _Postman(StreamRequestHandler):
    def handle(self):
        with suppress(ConnectionError):
            self.reply("hello")
            for line in self.rfile:
                if self.reply(line[:4].decode().upper()).startswith("354"):
                    raw = b"".join(takewhile(b".\r\n".__ne__, self.rfile))
                    self.reply("end", email.message_from_bytes(raw, policy=email.policy.default))

    def reply(self, step, mail=None):
        """`server.before[step]` is called first, and may give another reply, or "" for none."""
        reply = self.server.before.get(step, lambda: None)()
        reply = USUAL_REPLIES.get(step, "250 ok") if reply is None else reply
        if mail and not reply.startswith(("4", "5")):
            self.server.mails.put(mail)
        if reply:
            self.wfile.write(f"{reply}\r\n".encode())
        return reply


@contextmanager
def mail_server():
    with ThreadingTCPServer(("127.0.0.1", 0), _Postman) as server:
        server.daemon_threads, server.before, server.port = True, {}, server.server_address[1]
        server.mails, server.url = Queue(), f"smtp://127.0.0.1:{server.port}"
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
