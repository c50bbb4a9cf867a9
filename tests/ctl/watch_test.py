"""directorctl watch, on a terminal and into a pipe, against the real daemon."""
import json
import re
import signal
import subprocess
import unicodedata

from terminal import DIRECTORCTL, Terminal, harness

COLOUR = r"\x1b\[[0-9;]*m"


def fight(daemon, players=("p1",), world="w"):
    """Each player loses health to a thug of the game's own, which no spawner may take over."""
    for time in range(21):
        daemon.call(f"/v1/worlds/{world}/frames", {
            "time": time,
            "players": [{"id": name, "pos": [0, 0, 0], "health": 100 - 4 * time}
                        for name in players],
            "npcs": [{"id": "n", "archetype": "thug", "pos": [5, 0, 0], "state": "combat",
                      "target": players[0], "tags": ["scripted"]}]})


def picture(terminal, *texts):
    """The lines of the latest whole picture, once that has all these texts."""
    def latest():
        whole = re.findall(r"\x1b\[H((?:(?!\x1b\[H).)*?)\x1b\[J", terminal.output(), re.DOTALL)
        text = re.sub(COLOUR + r"|\x1b\[K|\r", "", whole[-1]) if whole else ""
        return all(part in text for part in texts) and text.splitlines()
    return harness.wait_for(f"a picture with {texts}", latest)


def columns_of(line):
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in line)


class Watch(harness.Case):
    def setUp(self):
        self.daemon = harness.Daemon(self, {"extends": "city"})
        self.command = [DIRECTORCTL, "--url", self.daemon.url, "watch", "--interval", "0.05"]

    def test_it_shows_the_world_at_a_glance_and_begins_with_its_history(self):
        fight(self.daemon)
        terminal = Terminal(self, self.command)
        text = "\n".join(picture(terminal, "w at 0:20"))
        player = self.daemon.call("/v1/worlds/w")["players"][0]
        for pattern in [f"p1: {player['phase']}", f"intensity +{player['intensity']:.2f} +▁.*[▅▆▇]",
                        f"target +{player['target_intensity']:.2f}", r"tension +0\.\d\d",
                        f"game +{player['threat']:.1f}", r"flashpoint +0\.0",
                        "health +20% +▇.*▂\n", r"spawners\.notoriety\.levels|arc\.phases\."]:
            self.assertRegex(text, pattern)
        self.assertRegex(terminal.output(), COLOUR)
        terminal.type("\x03")
        self.assertEqual(terminal.exit_status(), 0)

    def test_no_color_and_an_ascii_locale(self):
        fight(self.daemon, ["Zoë"])
        terminal = Terminal(self, self.command, NO_COLOR="1", LC_ALL="C")
        self.assertRegex("\n".join(picture(terminal, "Zo?:")), r"health +20% +#+\*")
        self.assertNotRegex(terminal.output(), COLOUR)
        self.assertTrue(terminal.bytes.isascii())

    def test_nothing_wraps_or_scrolls_and_a_name_stays_text(self):
        fight(self.daemon, ["\x1b]0;x\x07", "名" * 30, "c", "d", "e", "f"])
        for columns, rows in [(120, 80), (80, 24), (40, 12), (12, 5)]:
            terminal = Terminal(self, self.command, columns, rows)
            lines = picture(terminal, "w at 0:20")
            self.assertLess(max(map(columns_of, lines)), columns)
            self.assertLess(len(lines), rows)
            self.assertNotIn("\x07", terminal.output())
        picture(Terminal(self, self.command), "more; choose one with --player")
        lines = picture(Terminal(self, [*self.command, "--player", "f"]), "f: ", "health")
        self.assertNotIn("c: ", "\n".join(lines[:4]))

    def test_a_failed_reload_shows_until_it_is_mended(self):
        fight(self.daemon)
        terminal = Terminal(self, self.command, 120)
        picture(terminal, "w at 0:20")
        for limits, text in [({"npc": 9}, "limits.npc: unknown key"), ({"npcs": 9}, "Reloaded at")]:
            self.daemon.config.write_text(json.dumps({"extends": "city", "limits": limits}))
            self.daemon.child.process.send_signal(signal.SIGHUP)
            lines = picture(terminal, text)
        self.assertNotIn("reload failed", "".join(lines))

    def test_it_waits_for_the_daemon_and_a_world_and_outlives_a_restart(self):
        self.daemon.child.stop()
        terminal = Terminal(self, self.command)
        picture(terminal, "Waiting for the daemon")
        self.daemon.start()
        picture(terminal, "Waiting for a world")
        fight(self.daemon)
        picture(terminal, "w at 0:20")
        self.daemon.child.stop(signal.SIGKILL)
        picture(terminal, "Waiting for the daemon", "w at 0:20")
        self.daemon.start()
        self.daemon.call("/v1/worlds/w/frames", {"time": 21, "players": []})
        self.assertNotIn("Waiting", "".join(picture(terminal, "w at 0:21", "No player")))

    def test_into_a_pipe_it_prints_plain_lines_and_waits_too(self):
        watch = harness.Child(self, "watch", [*self.command, "late"])
        watch.expect("Waiting for the world late")
        fight(self.daemon, world="late")
        watch.expect(r"^20\.0 p1 \w+ intensity 0\.\d\d .* target [\d.]+ \| game [\d.]+, health 20%")
        self.assertEqual(watch.stop(), 0)
        self.assertEqual(len(watch.matches("Waiting")), 1)
        self.assertFalse(watch.matches("\x1b"))

    def test_a_script_is_told_at_once_what_is_wrong(self):
        def run(*words):
            return subprocess.run([*self.command, "--count", "1", *words], capture_output=True,
                                  text=True, check=False, timeout=harness.DEADLINE_S)
        self.assertIn("no world is open", run().stderr)
        self.assertIn('no world "x" is open', run("x").stderr)
        fight(self.daemon)
        watched, world = json.loads(run("--json").stdout), self.daemon.call("/v1/worlds/w")
        self.assertEqual({key: watched[key] for key in world}, world)
        fight(self.daemon, world="other")
        self.assertIn("name one: other, w", run().stderr)
        self.daemon.child.stop()
        self.assertEqual(run("w").returncode, 1)

    def test_a_games_token_is_enough_and_a_wrong_one_is_refused(self):
        daemon = harness.Daemon(self, {"extends": "city"}, needs_token=True)
        fight(daemon)
        command = [DIRECTORCTL, "--url", daemon.url, "watch", "--token"]
        picture(Terminal(self, [*command, harness.TOKEN]), "w at 0:20")
        self.assertEqual(Terminal(self, [*command, "not-the-right-token"]).exit_status(), 1)


if __name__ == "__main__":
    harness.main()
