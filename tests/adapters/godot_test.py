"""The Godot addon, in a real headless Godot 3, against the real daemon."""
import shutil
from pathlib import Path

from harness import ADAPTERS, Case, Child, main, need_engine
from level_contract import LevelContract, is_in_corridor
from living_contract import LivingContract
from push_contract import PushContract

GODOT = need_engine("godot3-server", "godot3-server")
# Godot's own analysis is the linter for GDScript.
WARNINGS_ARE_ERRORS = """[debug]
gdscript/warnings/treat_warnings_as_errors=true
gdscript/warnings/exclude_addons=false
"""


class GodotTest(PushContract, LevelContract, LivingContract, Case):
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

    def start_level(self, **variables):
        return self.start_example("-s", Path(__file__).resolve().with_name("level.gd"), **variables)

    def start_living(self, **variables):
        return self.start_example("-s", Path(__file__).resolve().with_name("living.gd"),
                                  **variables)

    def test_a_2d_game_sends_its_navigation_polygon(self):
        self.play_level("flat", space={"up_axis": "z"})
        for x, y, z in self.spawns(6):
            self.assertTrue(is_in_corridor(x, y) and z == 0, (x, y, z))

    def test_a_node_with_no_mesh_is_named(self):
        self.play_level("mesh")
        self.game.expect("^warned no mesh is sent")

    def test_a_wrong_url_is_named(self):
        game = self.start_example(DIRECTOR_URL="127.0.0.1:7420")
        game.expect("url must be like")
        game.expect("offline")


if __name__ == "__main__":
    main()
