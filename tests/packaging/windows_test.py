"""The zip for Windows, unpacked as a user would, with its programs run under wine."""
import http.server
import json
import os
import queue
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
import zipfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "adapters"))
from harness import (DEADLINE_S, DIRECTORD, ENVIRONMENT, SOURCE, Case, Child,  # noqa: E402
                     exchange, main, skip, wait_for)

ZIP = os.environ.get("DIRECTOR_WINDOWS_ZIP") or skip(
    "DIRECTOR_WINDOWS_ZIP does not name the zip of ./bootstrap windows")
HOME = Path(tempfile.mkdtemp(prefix="director-test-"))
WINE = {"WINEPREFIX": str(HOME / "wine"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=", "DISPLAY": ""}
PROGRAMS = HOME / Path(ZIP).stem
# Of three scripts, so that no one code page holds them.
FOREIGN = "Zoë Иван 東京"
AWKWARD_IDS = ["h", "H", "CON", "con", "nul.txt", "a", "a.", "com1"]
SYSTEM_DLLS = {"advapi32", "bcrypt", "crypt32", "iphlpapi", "kernel32", "msvcrt", "ws2_32"}
FLOOR = {"vertices": [[0, 0, 0], [90, 0, 0], [90, 0, 90], [0, 0, 90]], "polygons": [[0, 1, 2, 3]]}


def control_wine(*command: str) -> None:
    subprocess.run(command, env={**ENVIRONMENT, **WINE}, check=True, stdin=subprocess.DEVNULL,
                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def boot() -> None:
    control_wine("wineserver", "--persistent")
    control_wine("wine", "wineboot")


def power_off() -> None:
    control_wine("wineserver", "--kill")
    control_wine("wineserver", "--wait")


def setUpModule() -> None:
    unittest.addModuleCleanup(shutil.rmtree, HOME)
    with zipfile.ZipFile(ZIP) as archive:
        archive.extractall(HOME)
    (HOME / "wine").mkdir()
    unittest.addModuleCleanup(power_off)
    boot()


def on_windows(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def ctl(*words: str, cwd: Path = HOME, status: int = 0) -> str:
    done = subprocess.run(["wine", PROGRAMS / "directorctl.exe", *words], cwd=cwd,
                          env={**ENVIRONMENT, **WINE}, stdin=subprocess.DEVNULL,
                          capture_output=True, timeout=DEADLINE_S)
    assert done.returncode == status, f"{words} gave {done.returncode}: {done.stderr!r}"
    return (done.stderr if status else done.stdout).decode()


def frame(time_s: float, crime: bool = False) -> dict:
    events = [{"type": "crime", "player": "p1", "name": "murder"}] if crime else []
    return {"time": time_s, "events": events,
            "players": [{"id": "p1", "pos": [10, 0, 10], "health": 100}]}


class Daemon:
    """directord.exe, or with `native` the Linux one."""

    def __init__(self, case: Case, *options: str, native: bool = False):
        program = [DIRECTORD] if native else ["wine", PROGRAMS / "directord.exe"]
        self.child = Child(case, "directord", [*program, "-l", "127.0.0.1:0", *options], **WINE)
        self.port = int(self.child.expect(r"listening on http://127\.0\.0\.1:(\d+)")[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def call(self, path: str, body: dict | None = None) -> dict:
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
        status, reply = exchange(self.port, method, "/v1/" + path, data)
        assert status == 200, f"{path} answered {status}: {reply!r}"
        return json.loads(reply)

    def play(self, world: str, first_s: int, last_s: int) -> list[dict]:
        return [self.call(f"worlds/{world}/frames", frame(time_s, time_s % 10 == 0))
                for time_s in range(first_s, last_s)]

    def press_ctrl_c(self) -> None:
        assert self.child.stop(signal.SIGINT) == 0 and self.child.matches("stopped")


def decisions(replies: list[dict]) -> list:
    return [(reply["players"], reply["commands"]) for reply in replies]


class Zip(Case):
    def test_the_programs_need_only_system_dlls(self):
        for program in [*PROGRAMS.glob("*.exe"), *PROGRAMS.rglob("*.dll")]:
            headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", program])
            needed = set(re.findall(r"dll name: (\S+)\.dll", headers.decode().lower()))
            self.assertTrue("kernel32" in needed and needed <= SYSTEM_DLLS, needed)

    def test_it_has_the_presets_and_a_manual_whose_links_all_lead_somewhere(self):
        self.assertEqual(*(sorted(os.listdir(top / "presets"))
                           for top in (PROGRAMS, SOURCE / "config")))
        self.assertIn("ca_file", (PROGRAMS / "manual/man/directord.json.5.html").read_text())
        for page in (PROGRAMS / "manual").rglob("*.html"):
            for file, place in re.findall(r'(?:href|src)="([^":#]*)#?([^":]*)"', page.read_text()):
                target = page.parent / file if file else page
                self.assertTrue(target.is_file(), f"{page.name} links to {file}")
                self.assertTrue(not place or f'id="{place}"' in target.read_text(),
                                f"{page.name} links to {file}#{place}")

    def test_the_example_plays_through_the_dll_which_exports_only_its_own_names(self):
        library = PROGRAMS / "library"
        names = re.findall(r"(\S+) @\d+", (library / "director.def").read_text())
        self.assertTrue(names and all(name.startswith("director_") for name in names), names)
        subprocess.run(["x86_64-w64-mingw32-gcc", "embed.c", "-I.", "-L.", "-ldirector", "-o",
                        "embed.exe"], cwd=library, check=True)
        example = Child(self, "embed", ["wine", library / "embed.exe"], **WINE)
        example.expect("spawn")
        self.assertEqual(example.process.wait(DEADLINE_S), 0)


class Programs(Case):
    def setUp(self):
        self.folder = self.new_folder() / FOREIGN
        self.folder.mkdir()
        self.state = self.folder / "state"

    def start(self, *options: str) -> Daemon:
        return Daemon(self, "-s", on_windows(self.state), *options)

    def test_with_no_options_it_keeps_state_under_localappdata_and_ctrl_c_saves_it(self):
        daemon = Daemon(self)
        epoch = daemon.play("w", 0, 3)[-1]["epoch"]
        status, page = exchange(daemon.port, "GET", "/")
        self.assertTrue(status == 200 and page.rstrip().endswith(b"</html>"))
        self.assertRegex(exchange(daemon.port, "GET", "/metrics")[1].decode(),
                         r"\ndirector_frames_total 3\n(?s:.*)\nprocess_resident_memory_bytes [1-9]")
        daemon.press_ctrl_c()
        self.assertTrue(list(HOME.glob(
            "wine/drive_c/users/*/AppData/Local/directord/worlds/w/checkpoint")))
        self.assertEqual(Daemon(self).play("w", 3, 4)[0]["epoch"], epoch)

    def test_a_designer_writes_a_config_plays_edits_it_and_reads_the_report(self):
        config = self.folder / "game.json"
        ctl("init", on_windows(config))
        self.assertIn("exists already", ctl("init", on_windows(config), status=1))
        self.assertTrue((self.folder / "directord.schema.json").exists())
        parent = self.folder / f"{FOREIGN}.json"
        parent.write_text('{"extends": "city", "limits": {"npcs": 70}}')
        config.write_text(json.dumps({"extends": parent.name}))
        daemon = self.start("-w", "-c", on_windows(config))
        ctl("--url", daemon.url, "play", "--world", "Arena", "--duration", "30", "--speed", "0")
        self.assertIn("Arena", ctl("--url", daemon.url, "status"))
        parent.write_text('{"extends": "city", "limits": {"npcs": 71}}')
        daemon.child.expect("limits.npcs: 70 -> 71")
        daemon.press_ctrl_c()
        state = ("--state", on_windows(self.state))
        for _ in range(2):  # the second replaces the first
            ctl("report", "Arena", *state, "--out", f"{FOREIGN}.html", cwd=self.folder)
        self.assertIn("Arena", (self.folder / f"{FOREIGN}.html").read_text())
        self.assertIn("Arena", ctl("replay", "Arena", *state))
        self.assertEqual(ctl("export", "Arena", *state).encode(), subprocess.check_output(
            [DIRECTORD.with_name("directorctl"), "export", "Arena", "--state", self.state]))

    def test_commands_are_pushed_to_a_callback(self):
        pushes = queue.Queue()

        class Game(http.server.BaseHTTPRequestHandler):
            def do_POST(self):
                pushes.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                self.send_response(204)
                self.end_headers()

        game = http.server.HTTPServer(("127.0.0.1", 0), Game)
        threading.Thread(target=game.serve_forever, daemon=True).start()
        self.addCleanup(game.server_close)
        self.addCleanup(game.shutdown)
        daemon = self.start()
        daemon.call("worlds/w/open", {"callback": f"http://127.0.0.1:{game.server_port}/"})
        daemon.play("w", 0, 1)
        self.assertTrue(pushes.get(timeout=DEADLINE_S)["commands"])
        wait_for("the answer", lambda: daemon.call("worlds/w")["push"]["delivered"])

    def test_after_a_kill_every_world_continues_exactly_whatever_its_id(self):
        config = self.folder / "game.json"
        config.write_text('{"extends": "city", "server": {"journal": {"checkpoint_frames": 7}}}')
        daemon = self.start("-c", on_windows(config))
        unbroken = Daemon(self, "-c", on_windows(config), "-s", on_windows(self.new_folder()))
        # So many worlds go through the redo log.
        worlds = AWKWARD_IDS + [f"w{number}" for number in range(12)]
        epochs = {}
        for number, world in enumerate(worlds):
            for each in (unbroken, daemon):
                each.call(f"worlds/{world}/open", {"seed": number})
                if number % 2:
                    each.call(f"worlds/{world}/map", {"mesh": FLOOR})
                epochs[world] = each.play(world, 0, 18)[-1]["epoch"]
        self.assertFalse(daemon.child.matches("cannot"))
        daemon.child.stop(signal.SIGKILL)
        daemon = self.start("-c", on_windows(config))
        for world in worlds:
            replies = daemon.play(world, 18, 24)
            self.assertEqual(replies[0]["epoch"], epochs[world])
            self.assertEqual(decisions(replies), decisions(unbroken.play(world, 18, 24)))
        self.assertEqual(len(os.listdir(self.state / "worlds")), len(worlds))

    def test_after_a_power_cut_a_world_continues_in_a_new_epoch(self):
        before = self.start().play("w", 0, 3)[-1]
        power_off()
        boot()
        after = self.start().play("w", 3, 4)[0]
        self.assertNotEqual(after["epoch"], before["epoch"])
        self.assertEqual(after["players"][0]["notoriety"], before["players"][0]["notoriety"])

    def test_a_second_daemon_is_told_that_the_port_or_the_state_folder_is_taken(self):
        first = self.start()
        for options, cause in [(["-l", f"127.0.0.1:{first.port}"], "another directord running"),
                               (["-l", "127.0.0.1:0"], f"{FOREIGN}.*another directord is using")]:
            Child(self, "second", ["wine", PROGRAMS / "directord.exe", "-s", on_windows(self.state),
                                   *options], **WINE).expect(cause)

    def test_a_save_moves_between_windows_and_linux_both_ways(self):
        daemons = [self.start(), Daemon(self, "-s", str(self.new_folder()), native=True)]
        for world, (source, target) in {"out": daemons, "back": daemons[::-1]}.items():
            source.play(world, 0, 25)
            save = source.call(f"worlds/{world}/save", {})["save"]
            for daemon in daemons:
                daemon.call(f"worlds/{world}/open", {"save": save, "seed": 1})
            replies = target.play(world, 25, 30)
            self.assertGreater(replies[0]["players"][0]["notoriety"], 0)
            self.assertEqual(decisions(replies), decisions(source.play(world, 25, 30)))

    def test_a_state_folder_moves_between_linux_and_windows_both_ways(self):
        linux = Daemon(self, "-s", str(self.state), native=True)
        epoch = linux.play("Arena", 0, 3)[-1]["epoch"]
        linux.press_ctrl_c()
        windows = self.start()
        self.assertEqual(windows.play("Arena", 3, 6)[0]["epoch"], epoch)
        windows.press_ctrl_c()
        linux = Daemon(self, "-s", str(self.state), native=True)
        self.assertEqual(linux.play("Arena", 6, 7)[0]["epoch"], epoch)


if __name__ == "__main__":
    main()
