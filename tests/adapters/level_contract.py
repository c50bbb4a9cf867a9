"""How the Godot addons and the C# client tell the director of a level.

Their level is a corridor 4 m wide at a height of 5 m. It runs from x = 1000 to 1044, and there
turns toward z = 40. The player stands at its start.
"""
import signal

from harness import TOKEN, Daemon, wait_for
from relay import Relay

POLICE = {"extends": "city", "spawners": {"ambient": None, "notoriety": {
    "levels": [{"points": 20, "roster": ["cop"], "waves": 100}], "chase": None, "capstone": None,
    "response_s": 1, "lull_s": [1, 1]}}}
MANY_POLYGONS = 50000


def is_in_corridor(along, across):
    return 1000 <= along <= 1044 and 0 <= across <= (40 if along >= 1040 else 4)


class LevelContract:
    """A subclass gives start_program(name, **environment)."""

    def play_level(self, level, is_direct=False, **config):
        self.daemon = Daemon(self, {**POLICE, **config}, needs_token=True)
        self.relay = Relay(self, self.daemon)
        self.game = self.start_program("level", DIRECTOR_TOKEN=TOKEN, LEVEL=level,
                                       DIRECTOR_URL=(self.daemon if is_direct else self.relay).url)

    def spawns(self, count, since=0):
        wait_for("spawns", lambda: len(self.game.matches("^spawn ", since)) >= count)
        return [tuple(map(float, match[1].split()))
                for match in self.game.matches("^spawn (.*)", since)]

    def check_spawns_are_in_the_corridor(self, since=0):
        for x, y, z in self.spawns(4, since):
            self.assertTrue(is_in_corridor(x, z) and y == 5, (x, y, z))

    def test_spawns_keep_to_the_mesh_even_after_the_daemon_has_lost_it(self):
        self.play_level("mesh")
        self.check_spawns_are_in_the_corridor()
        self.assertEqual([route for route, _, _ in self.relay.exchanges[:2]], ["open", "map"])
        sent, = self.relay.requests("map")
        self.assertEqual((sent["mesh"]["step_m"], sent["objectives"]),
                         (0.25, {"exit": {"pos": [1042, 5, 38]}}))
        self.assertEqual([text for reply in self.relay.replies("frames")
                          for text in reply["warnings"] if "key" in text], [])

        self.daemon.child.stop(signal.SIGKILL)
        self.game.expect("^warned no answer")
        since = len(self.game.lines)
        self.relay.loses_reply_to = lambda request: "mesh" in request
        self.daemon.replace()
        self.check_spawns_are_in_the_corridor(since)
        self.assertEqual(len(self.relay.requests("map")), 3)

    def test_a_broken_mesh_is_named_and_the_game_is_directed_without_it(self):
        self.play_level("broken")
        self.game.expect(r"^warned the map was refused: .*polygons\[1\]")
        self.spawns(1)

    def test_a_large_mesh_gets_through(self):
        self.play_level("large")
        for x, y, z in self.spawns(3):
            self.assertTrue(x >= 1000 and y == 5 and 0 <= z <= 4, (x, y, z))
        self.assertEqual(len(self.relay.requests("map")[-1]["mesh"]["polygons"]), MANY_POLYGONS)

    def test_a_mesh_past_the_daemons_limit_is_named(self):
        self.play_level("large", is_direct=True,
                        server={"max_body_bytes": 32768, "max_map_bytes": 65536})
        self.game.expect("^warned the map was refused: .*max_map_bytes")
        self.spawns(1)

    def test_a_spawn_point_is_used_again_soon_after_it_was_occupied(self):
        self.play_level("points")
        first, *later = self.spawns(4)[:4]
        self.assertEqual(first, (1042, 5, 20))
        self.assertIn(first, later)
        self.assertEqual([event["reason"] for event in self.relay.events("spawn_failed")],
                         ["occupied"])
        self.assertEqual(self.relay.requests("frames")[-1]["spawn_points"],
                         [{"pos": [1042, 5, 20], "capacity": 8, "visible": False}])
        self.assertEqual(list(self.relay.requests("map")[0]["objectives"]), ["exit"])
