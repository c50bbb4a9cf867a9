"""A real validator holds `directorctl schema` to what `directorctl check` takes and refuses."""
import json
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from jsonschema import Draft7Validator

SOURCE = Path(__file__).resolve().parents[2]


def ctl(*arguments):
    return subprocess.run([Path("directorctl").resolve(), *arguments], capture_output=True,
                          text=True, check=False)


def read_config(path):
    """Comments and trailing commas go, as they do in an editor."""
    text = path.read_text()
    for extra in (r"//[^\n]*|/\*.*?\*/", r",(?=\s*[]}])"):
        text = re.sub(r'("(?:\\.|[^"\\])*")|' + extra, lambda found: found[1] or "", text,
                      flags=re.DOTALL)
    return json.loads(text)


def over_city(key, value):
    for name in reversed(key.split(".")):
        value = {name: value}
    return {"extends": "city", **value}


SCHEMA = json.loads(ctl("schema").stdout)
AMBUSH = "spawners.ambient.encounters.ambush"
DOCKS = "spawners.flashpoint.sites.docks"


class Schema(unittest.TestCase):
    def assert_both_say(self, valid, config):
        errors = [error.message for error in Draft7Validator(SCHEMA).iter_errors(config)]
        with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
            json.dump(config, file)
            file.flush()
            checked = ctl("check", file.name)
        self.assertEqual((not errors, checked.returncode == 0), (valid, valid),
                         f"{config}\n{errors}\n{checked.stderr}")

    def test_it_is_a_schema(self):
        Draft7Validator.check_schema(SCHEMA)

    def test_every_key_has_help(self):
        def count(node):
            if not isinstance(node, dict):
                return 0
            keys = node.get("properties", {})
            if "x" in keys:
                return 0
            for name, key in keys.items():
                self.assertTrue(key.get("description") or key.get("$ref"), name)
            inner = [*keys.values(), node.get("additionalProperties"), node.get("items")]
            return len(keys) + sum(map(count, inner))
        self.assertGreater(sum(map(count, [SCHEMA, *SCHEMA["definitions"].values()])), 300)

    def test_the_presets_as_written_and_with_every_default(self):
        paths = [*(SOURCE / "config" / "presets").glob("*.json"),
                 SOURCE / "src" / "adapters" / "luanti" / "config.json"]
        self.assertGreater(len(paths), 4)
        for path in paths:
            self.assert_both_say(True, read_config(path))
            self.assert_both_say(True, json.loads(ctl("--json", "config", path).stdout))

    def test_the_shared_city(self):
        path = SOURCE.parent / "shared" / "city.json"
        if not path.exists():
            self.skipTest("there is no ../shared/city.json")
        self.assert_both_say(True, read_config(path))

    def test_the_starter(self):
        with tempfile.TemporaryDirectory() as folder:
            ctl("init", Path(folder, "mine.json"))
            self.assert_both_say(True, read_config(Path(folder, "mine.json")))

    def test_files_that_state_only_what_differs(self):
        for key, value in [
                ("limits.npcs", 5.0), ("limits.npcs", None), ("spawners.flashpoint", None),
                ("archetypes.cop.threat", 2), ("archetypes.brute.extends", "cop"),
                (DOCKS + ".garrison", {"brute": None}), (DOCKS + ".pos", {"x": 1, "y": 2}),
                (AMBUSH + ".roster", "thug"), (AMBUSH + ".cooldown_s", [5, 9]),
                (AMBUSH + ".roster", [{"reasoner": "deck", "options": ["thug", ["brute"]]}]),
                ("telemetry.webhook", "https://example.com/" + "x" * 100)]:
            self.assert_both_say(True, over_city(key, value))
        self.assert_both_say(True, {})
        self.assert_both_say(True, {"factions": {"f": {"stance": "law"}},
                                    "archetypes": {"a": {"faction": "f"}, "b": {"extends": "a"}}})

    def test_bad_files(self):
        for key, value in [
                ("limit", {}), ("limits.npcs", "5"), ("limits.npcs", 2.5), ("limits.npcs", -1),
                ("version", 2), ("learning.enabled", 1), ("factions.gang.stance", "angry"),
                ("spawners.ambiant", {}), ("story.peaks", []),
                ("spawners.notoriety.levels", [{"points": 5}]), ("arc.order", ["calm", None]),
                (DOCKS + ".pos", [1, 5, 2, 5]), (DOCKS + ".pos", {"x": 1, "y": 2, "w": 3}),
                (DOCKS + ".garrison.thug", 1.5), (DOCKS + ".weight", -1),
                (AMBUSH + ".roster", []), (AMBUSH + ".roster", [5]),
                (AMBUSH + ".roster", [{"pik": "thug"}]), (AMBUSH + ".cooldown_s", [1, 2, 3]),
                (AMBUSH + ".when", [{"any": [{"input": "helth"}]}])]:
            self.assert_both_say(False, over_city(key, value))
        self.assert_both_say(False, {"archetypes": {"a": {"threat": 1}}})
        self.assert_both_say(False, {"spawners": {"supply": {}}})
        self.assert_both_say(False, [])


if __name__ == "__main__":
    unittest.main(verbosity=2)
