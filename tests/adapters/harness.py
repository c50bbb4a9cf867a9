"""What the adapters' tests share: child processes, the real daemon, and waiting."""
import http.client
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
ADAPTERS = SOURCE / "src" / "adapters"
DIRECTORD = Path(os.environ.get("DIRECTORD", "directord")).resolve()
FETCHED = SOURCE / ".build" / "engines" / "bin"  # where .ci/run has fetch.sh put the newer engines
DEADLINE_S = 120
EXIT_SKIP = 77
TOKEN = "a-token-for-the-tests"
ENVIRONMENT = {name: value for name, value in os.environ.items()
               if not name.lower().endswith("_proxy") and not name.startswith("DIRECTOR")}


def skip(reason):
    print(f"skipped: {reason}")
    sys.exit(EXIT_SKIP)


def need_engine(source, *names):
    """Returns the first of these programs or folders that exists, or skips the whole file."""
    if os.environ.get("DIRECTOR_TEST_ENGINES") == "no":
        skip("DIRECTOR_TEST_ENGINES is no")
    for name in names:
        found = (name if os.path.isabs(name) and os.path.isdir(name)
                 else shutil.which(name, path=FETCHED) or shutil.which(name))
        if found:
            return found
    return skip(f"{names[0]} is not installed (it comes from {source})")


def wait_for(what, condition):
    deadline = time.monotonic() + DEADLINE_S
    while time.monotonic() < deadline:
        result = condition()
        if result:
            return result
        time.sleep(0.02)
    raise AssertionError(f"gave up waiting for {what}")


def free_port(kind=socket.SOCK_STREAM):
    with socket.socket(type=kind) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def exchange(port, method, path, body=None, headers=None):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=DEADLINE_S)
    try:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        endless = response.getheader("Content-Type") == "text/event-stream"
        return response.status, response.readline() if endless else response.read()
    finally:
        connection.close()


class Child:
    """A process whose output is kept by line, and echoed into the test's log."""

    def __init__(self, case, label, command, **variables):
        self.label = label
        self.lines = []
        self.process = subprocess.Popen(
            [str(word) for word in command], env={**ENVIRONMENT, **variables},
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            encoding="utf-8", errors="replace")
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()
        case.addCleanup(self.stop, signal.SIGKILL)

    def _read(self):
        with self.process.stdout as output:
            for line in output:
                self.lines.append(line.rstrip("\n"))
                print(f"{self.label}: {line.rstrip()[:400]}", flush=True)

    def matches(self, pattern, since=0):
        found = (re.search(pattern, line) for line in self.lines[since:])
        return [match for match in found if match]

    def expect(self, pattern, since=0):
        def first_match():
            ended = not self.reader.is_alive()
            found = self.matches(pattern, since)
            assert found or not ended, f"{self.label} ended without printing {pattern}"
            return found and found[0]
        return wait_for(f"{self.label} to print {pattern}", first_match)

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        status = self.process.wait(DEADLINE_S)
        self.reader.join(DEADLINE_S)
        return status


class Daemon:
    """The real directord. It keeps its port and its state when it is started again."""

    def __init__(self, case, config, needs_token=False, options=()):
        self.case = case
        self.config = case.new_folder() / "config.json"
        self.config.write_text(json.dumps(config))
        self.state = case.new_folder()
        self.port = 0
        self.options = list(options)
        if needs_token:
            tokens = self.config.with_name("tokens")
            tokens.touch(0o600)
            tokens.write_text(f"game {TOKEN} *\n")
            self.options += ["-t", tokens]
        self.start()

    def start(self):
        self.child = Child(self.case, "directord", [
            DIRECTORD, "-c", self.config, "-s", self.state, "-l", f"127.0.0.1:{self.port}",
            *self.options])
        self.port = int(self.child.expect(r"listening on http://127\.0\.0\.1:(\d+)")[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def replace(self, state=None):
        """With a daemon that has other state, or that has never heard of any world."""
        self.child.stop(signal.SIGKILL)
        self.state = state or self.case.new_folder()
        self.start()

    def call(self, path, body=None):
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
        status, reply = exchange(self.port, method, path, data,
                                 {"Authorization": f"Bearer {TOKEN}"})
        assert status == 200, f"{path} answered {status}: {reply}"
        return json.loads(reply)


class Case(unittest.TestCase):
    maxDiff = None

    def start_daemon_on_ipv6(self):
        """Returns its URL."""
        try:
            socket.create_server(("::1", 0), family=socket.AF_INET6).close()
        except OSError:
            self.skipTest("this machine has no IPv6 loopback")
        daemon = Child(self, "directord", [DIRECTORD, "-s", self.new_folder(), "-l", "[::1]:0"])
        return daemon.expect(r"listening on (http://\S+\d)")[1]

    def new_folder(self):
        folder = tempfile.TemporaryDirectory(prefix="director-test-")
        self.addCleanup(folder.cleanup)
        return Path(folder.name)


def main():
    unittest.main(verbosity=2)
