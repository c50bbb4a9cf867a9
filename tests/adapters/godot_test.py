"""The Godot addon, in a real headless Godot 3, against the real daemon."""
import shutil
from pathlib import Path

from harness import ADAPTERS, Case, Child, main, need_engine
from push_contract import PushContract

GODOT = need_engine("godot3-server", "godot3-server")
# Godot's own analysis is the linter for GDScript.
WARNINGS_ARE_ERRORS = """[debug]
gdscript/warnings/treat_warnings_as_errors=true
gdscript/warnings/exclude_addons=false
"""


class GodotTest(PushContract, Case):
    def start_example(self, *arguments, **variables):
        home = self.new_folder()
        project = shutil.copytree(ADAPTERS / "godot", home / "project")
        project.chmod(0o700)
        (project / "override.cfg").write_text(WARNINGS_ARE_ERRORS)
        # Godot buffers what it prints into a pipe.
        return Child(self, "godot", ["stdbuf", "-oL", GODOT, "--path", project, *arguments],
                     HOME=str(home), **variables)

    def start_scripted(self, **variables):
        return self.start_example("-s", Path(__file__).resolve().with_name("scripted.gd"),
                                  **variables)

    def test_a_wrong_url_is_named(self):
        game = self.start_example(DIRECTOR_URL="127.0.0.1:7420")
        game.expect("url must be like")
        game.expect("offline")


if __name__ == "__main__":
    main()
