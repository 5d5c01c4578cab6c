"""The files in hosting/, run on loopback. Only ports and paths are changed."""

import os
import re
import shlex
import shutil
import sys
from contextlib import ExitStack, contextmanager

import pytest

from tests.helpers import ROOT
from tests.live import free_port, listening

# What Debian's own nginx.conf puts around a site, for one process and any user.
_MAIN = """
daemon off; master_process off; pid nginx.pid; error_log main.log info;
events {}
http {
    access_log main.log; gzip on; include site.conf;
    client_body_temp_path spool; proxy_temp_path spool;
    fastcgi_temp_path spool; uwsgi_temp_path spool; scgi_temp_path spool;
}
"""
# On a minimal system such a user is in no list of users, and so has no home to fall back on.
_AS_A_DYNAMIC_USER = """
import pwd
pwd.getpwuid = {}.__getitem__
from multinom_ui.cli import main
main()
"""


class Course:
    def __init__(self, folder, base, stack):
        self.folder, self.base, self._stack = folder, base, stack
        self.replicas = {}
        for _ in range(2):
            self.start(free_port())
        self.port = free_port()
        self.address = f"http://localhost:{self.port}/{base}"

    def start(self, port):
        """A replica, as the systemd unit starts it. Each makes up its own cookie secret."""
        unit = (ROOT / "hosting" / "multinom@.service").read_text().replace("%i", str(port))
        settings = dict(re.findall(r"^(\w+)=(.*)", unit, re.MULTILINE))
        command = [sys.executable, "-c", _AS_A_DYNAMIC_USER]
        command += shlex.split(settings["ExecStart"])[1:]
        variables = " ".join(re.findall(r"^Environment=(.*)", unit, re.MULTILINE))
        variables = variables.replace("=/tmp", f"={self.folder}")
        environment = dict(each.split("=") for each in variables.split())
        environment["STREAMLIT_SERVER_BASE_URL_PATH"] = self.base
        command += ["--server.allowedHosts", "localhost"]  # so nginx must pass on the Host
        server = listening(command, port, cwd=ROOT, env=environment)
        self.replicas[port] = self._stack.enter_context(server)

    def kill(self, port):
        self.replicas[port].kill()
        self.replicas[port].wait()

    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*.log"))


@contextmanager
def course(folder, base=""):
    """Two replicas behind nginx, under the sub-path `base`, such as "lab/"."""
    if not (nginx := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed.")
    with ExitStack() as stack:
        site = Course(folder, base, stack)
        text = (ROOT / "hosting" / "nginx.conf").read_text()
        changes = dict(zip(("8501", "8502"), map(str, site.replicas), strict=True)) | {
            "listen 80 ": f"listen 127.0.0.1:{site.port} ",
            "/var/log/nginx": str(folder),
            "location / ": f"location /{base} ",
        }
        assert all(old in text for old in changes)
        text = re.sub("|".join(changes), lambda found: changes[found[0]], text)
        (folder / "site.conf").write_text(text)
        (folder / "nginx.conf").write_text(_MAIN)
        command = [nginx, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]
        site.nginx = stack.enter_context(listening(command, site.port))
        yield site
