"""A real nginx with HTTPS, configured as docs/deployment.md shows."""

import re
import shutil
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

from config.workers.cluster.servers import Server, free_port

NAME = "laptop.test"  # which the tests' Chromium finds on loopback
PAGE = Path(__file__).parents[2] / "docs/deployment.md"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx(Server):
    """`without` names the headers that it does not pass on, as a lesser proxy would not."""

    def __init__(self, folder, port, target, without=()):
        super().__init__(folder, port)
        self.target, self.without = target, without

    @classmethod
    def program(cls):
        return shutil.which("nginx") or shutil.which("/usr/sbin/nginx")

    @property
    def url(self):
        return f"https://{NAME}:{self.port}"

    def prepare(self):
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
        files = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
        command = ["openssl", "req", "-x509", *key, *files, "-subj", f"/CN={NAME}"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        site = re.search(r"```nginx\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.S)[1]
        local = {
            "tablee.example.org": NAME,
            "127.0.0.1:8000": f"127.0.0.1:{self.target}",
            "listen 80": f"listen 127.0.0.1:{free_port()}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/ssl/tablee": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }
        local |= {f"proxy_set_header {header} ": "# " for header in self.without}
        if "Host" in self.without:
            local["http://tablee;"] = f"http://127.0.0.1:{self.target};"
        for shown, here in local.items():
            assert shown in site
            site = site.replace(shown, here)
        folders = "".join(f"{kind}_temp_path {kind};" for kind in TEMPORARY)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid pid; error_log stderr; events {}\n"
            f"http {{ access_log off; {folders}\n{site}}}"
        )

    def command(self):
        return [self.program(), "-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"]

    def answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 1):
            return True
        return False

    @property
    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*log"))
