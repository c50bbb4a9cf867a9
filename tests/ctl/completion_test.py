"""Tab, pressed in a real bash."""
import os
import re
import shutil
import subprocess

from terminal import DIRECTORCTL, Terminal, harness

SCRIPT = harness.SOURCE / "src" / "ctl" / "completion" / "directorctl"


def ctl(*arguments):
    return subprocess.run([DIRECTORCTL, *arguments], capture_output=True, text=True,
                          check=True).stdout


class Completion(harness.Case):
    def setUp(self):
        self.daemon = harness.Daemon(self, {"extends": "city"})
        players = [{"id": name, "pos": [0, 0, 0]} for name in ["Ann $(Lee)", "steam:76", "x\x1b"]]
        self.daemon.call("/v1/worlds/arena/frames", {"time": 0, "players": players})
        folder = self.new_folder()
        (folder / "my city.json").write_text('{"extends": "outposts"}')
        (folder / "plays").mkdir()
        (folder / "plan.txt").touch()
        self.bash = Terminal(self, ["bash", "--norc", "--noprofile"], 200, HISTFILE="/dev/null",
                             INPUTRC="/dev/null", DIRECTOR_URL=self.daemon.url,
                             PATH=f"{DIRECTORCTL.parent}:{os.environ['PATH']}")
        # Ctrl-T shows the line and clears it. The terminal would take a Ctrl-U that came too soon.
        self.bash.type(f"cd '{folder}'; . '{SCRIPT}'; "
                       r"""bind -x '"\C-t": printf "<%s>\n" "line=$READLINE_LINE"; """
                       "READLINE_LINE='; echo $((6*7))x\n")
        harness.wait_for("bash to be ready", lambda: "42x" in self.bash.output())

    def assert_completes(self, cases):
        for typed, added in cases:
            start = len(self.bash.output())
            self.bash.type(f"directorctl {typed}\t\x14")
            line = harness.wait_for(f"{typed} to be completed", lambda: re.search(
                r"<line=directorctl (.*)>", self.bash.output()[start:]))[1]
            self.assertEqual(line, typed + added)

    def test_commands_flags_and_their_values(self):
        self.assert_completes([
            ("sim", "ulate "), ("--json sta", "tus "), ("simulate --min-s", "core "),
            ("why --spawner fl", "ashpoint "), ("why --spawner=fl", "ashpoint "),
            ("play --skill novice+ex", "pert "), ("simulate --skill novice,ex", "pert "),
            ("play --style sn", "eaker "), ("export --format j", "sonl "),
            ("export --type enc", "ounters "), ("init --preset me", "tropolis "),
            ("simulate --game no-regen,ha", "rd-hits "), ("simulate --aim f", "idelity "),
            ("simulate --level tow", "n "), ("tune --tell p", "oints "),
            ("play --seed pl", "")])

    def test_presets_files_and_folders(self):
        self.assert_completes([
            ("check ho", "rde "), ("check my", r"\ city.json "), (r"check my\ c", "ity.json "),
            ("feed arena plan", ".txt "), ("report --state pl", "ays/"), ("why my", ""),
            ("report arena plan.txt play", "s/"), ("replay --config=my", r"\ city.json "),
            ("check city pl", "")])

    def test_live_worlds_players_and_overrides(self):
        self.assert_completes([
            ("watch ", "arena "), ("override a", "rena "), ("override arena sus", "pend"),
            ("override suspend_", "attacks "),
            ("override set_p", "hase "), ("override set_phase b", "uild "),
            ("override arena start_encounter ", "ambush "), ("override suspend a", ""),
            ("watch --player A", r"nn\ \$\(Lee\) "), ("watch --player steam:", "76 "),
            ("watch --player x", "")])

    def test_config_keys_step_by_step(self):
        self.assert_completes([
            ("config spawners.fl", "ashpoint."), ("config spawners.flashpoint.sites.", "docks."),
            ("config limits.np", "cs "),
            (r"config my\ city.json spawners.flashpoint.sites.m", "ill.")])

    def test_another_daemon_and_none(self):
        other = harness.Daemon(self, {"extends": "city"}, needs_token=True)
        other.call("/v1/worlds/moon/open", {})
        self.daemon.child.stop()
        self.assert_completes([(f"--url {other.url} --token={harness.TOKEN} why ", "moon "),
                               ("why ", "")])
        self.assertNotIn("not running", self.bash.output())

    def test_every_command_and_flag_of_the_help_is_offered(self):
        commands = re.findall(r"^  ([a-z]+) ", ctl("--help"), re.MULTILINE)
        self.assertEqual(ctl("complete", "directorctl ").split()[1:], commands)
        for command in commands:
            self.assertEqual(ctl("complete", f"directorctl {command} -").split()[2:],
                             re.findall(r"^  (--[a-z-]+)", ctl(command, "--help"), re.MULTILINE))


if __name__ == "__main__":
    if not shutil.which("bash"):
        harness.skip("bash is not installed")
    harness.main()
