"""A program on a real pseudo-terminal, and the adapters' harness for the daemon."""
import fcntl
import os
import pty
import select
import signal
import struct
import sys
import termios
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "adapters"))
import harness  # noqa: E402

DIRECTORCTL = Path("directorctl").resolve()


class Terminal:
    def __init__(self, case, command, columns=80, rows=24, **variables):
        environment = {**harness.ENVIRONMENT, "TERM": "xterm", "LC_ALL": "C.UTF-8", "NO_COLOR": "",
                       **variables}
        self.bytes = b""
        self.pid, self.master = pty.fork()
        if self.pid == 0:
            try:
                fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
                os.execvpe(str(command[0]), [str(word) for word in command], environment)
            finally:
                os._exit(127)
        case.addCleanup(self.close)

    def type(self, keys):
        os.write(self.master, keys.encode())

    def output(self):
        try:
            while select.select([self.master], [], [], 0)[0]:
                self.bytes += os.read(self.master, 65536)
        except OSError:
            pass  # the program has ended
        return self.bytes.decode(errors="replace")

    def exit_status(self):
        def ended():
            self.output()
            pid, status = os.waitpid(self.pid, os.WNOHANG)
            return pid and [os.waitstatus_to_exitcode(status)]
        status = harness.wait_for("the program to end", ended)[0]
        self.pid = None
        return status

    def close(self):
        if self.pid:
            os.kill(self.pid, signal.SIGKILL)
            os.waitpid(self.pid, 0)
        os.close(self.master)
