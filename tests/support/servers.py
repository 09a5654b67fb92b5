"""Real servers on loopback, for tests and benchmarks."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from tests.support.programs import nginx

ROOT = Path(__file__).parents[2]
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def fetch(url, timeout=30):
    with _DIRECT.open(url, timeout=timeout) as reply:
        return reply.read()


class Server:
    """A process group that serves on `port` until `kill`."""

    def __init__(self, command, port, prefix="/", environment=None, cwd=ROOT, probe="healthz"):
        self.port, self.url = port, f"http://127.0.0.1:{port}{prefix}"
        self.temporary = tempfile.mkdtemp()  # a server that is killed leaves its exports behind
        environment = os.environ | {"TMPDIR": self.temporary} | (environment or {})
        self._launch = {"args": command, "cwd": cwd, "env": environment}
        self._probe = probe
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            **self._launch, stdout=self._log, stderr=self._log, start_new_session=True
        )
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(OSError):
                fetch(self.url + self._probe)
                return
            time.sleep(0.1)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.log()}")

    def kill(self):
        if self.process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def log(self):
        self._log.seek(0)
        return self._log.read()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self._log.close()
        shutil.rmtree(self.temporary, ignore_errors=True)


def procfile_server(workers=None, prefix="/", before=""):
    """The Procfile's own command, on loopback. `before` is shell code, such as a ulimit."""
    port = free_port()
    environment = {
        "PORT": str(port),
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }
    environment |= {"WEB_CONCURRENCY": str(workers)} if workers else {}
    environment |= {"DASH_URL_BASE_PATHNAME": prefix} if prefix != "/" else {}
    command = (ROOT / "Procfile").read_text().removeprefix("web:").replace("0.0.0.0", "127.0.0.1")
    return Server(["sh", "-c", f"{before}exec {command}"], port, prefix, environment)


def command_server(before=""):
    """The `ensemble-lab` command, from the checkout."""
    port = free_port()
    return Server(["sh", "-c", f"{before}exec {sys.executable} app.py --port {port}"], port)


def proxy_before(replicas, folder, prefix="/"):
    """nginx with the shipped configuration, on free ports."""
    assert nginx(), "nginx is missing: sudo apt-get install nginx-light"
    port, site = free_port(), (ROOT / "deploy" / "nginx.conf").read_text()
    for shipped, replica in zip((8001, 8002), replicas, strict=True):
        site = site.replace(f":{shipped} ", f":{replica.port} ")
    site = site.replace("listen 8080", f"listen 127.0.0.1:{port}")
    site = site.replace("location / ", f"location {prefix} ")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    configuration = folder / "nginx.conf"
    configuration.write_text(
        f"daemon off; pid {folder}/pid; error_log stderr; events {{}}\n"
        f"http {{ access_log off; {temporary}\n{site}}}"
    )
    return Server(
        [nginx(), "-e", "stderr", "-p", str(folder), "-c", str(configuration)], port, prefix
    )
