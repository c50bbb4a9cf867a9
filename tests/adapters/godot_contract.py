"""What the addons for Godot 3 and Godot 4 both promise."""
import shutil
from pathlib import Path

from harness import ADAPTERS, Child
from level_contract import LevelContract, is_in_corridor
from living_contract import LivingContract
from push_contract import PushContract


class GodotContract(PushContract, LevelContract, LivingContract):
    """A subclass names its COMMAND, its PROJECT, its folder of PROGRAMS and its SETTINGS."""

    def start_example(self, *arguments, **variables):
        home = self.new_folder()
        project = shutil.copytree(ADAPTERS / self.PROJECT, home / "project")
        project.chmod(0o700)
        (project / "override.cfg").write_text(self.SETTINGS)
        game = Child(self, "godot", [*self.COMMAND, "--path", project, *arguments],
                     HOME=str(home), **variables)
        self.addCleanup(lambda: self.assertEqual(game.matches("SCRIPT ERROR"), []))
        return game

    def start_program(self, name, **variables):
        script = Path(__file__).resolve().parent / self.PROGRAMS / f"{name}.gd"
        return self.start_example("-s", script, **variables)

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
