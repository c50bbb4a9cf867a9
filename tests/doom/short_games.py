"""Short games that show the benchmark to be sound. Run it in the build folder."""

import unittest

import bench

OPTIONS = bench.read_options(["--minutes", "9"])


def play(help, bot="weak", map=1, seed=1, timer=""):
    return bench.play(bench.Game(help, bot, "constant", map, seed, timer), OPTIONS)


class TheGame(unittest.TestCase):
    def test_the_bot_roams_each_map(self):
        for map in OPTIONS.maps:
            with self.subTest(map=map):
                empty = play("timer", map=map, timer="1000,1,1")
                self.assertGreater(empty["walked_m"], 1.5 * empty["played_s"])
                self.assertEqual((empty["health_lost"], empty["trickle"]), (0, 3))

    def test_monsters_on_good_points_find_the_player_and_fight(self):
        game = play("timer", timer="60,4,8")
        self.assertEqual((game["in_wall"], game["rejected"]), (0, 0))
        self.assertGreater(game["killed"], 0.7 * game["asked"])
        self.assertGreater(game["health_lost"], 100)

    def test_the_weak_bot_pays_more_for_a_monster(self):
        weak, strong = (play("timer", bot, timer="30,4,8") for bot in ("weak", "strong"))
        self.assertGreater(weak["health_lost"] / weak["killed"],
                           1.5 * strong["health_lost"] / strong["killed"])

    def test_a_horde_is_a_flood(self):
        game = play("timer", timer="10,12,36")
        self.assertEqual(game["flood"], 3)
        self.assertGreater(game["deaths"], 3)


class TheDirector(unittest.TestCase):
    def assert_paced(self, game):
        self.assertEqual(game["warnings"], 0)
        self.assertGreaterEqual(game["killed"], 10)
        self.assertGreaterEqual(game["well_paced"], 1)

    def test_with_no_help_it_hits_walls_and_still_makes_fights(self):
        game = play("none")
        self.assertGreater(game["in_wall"], 0)
        self.assert_paced(game)

    def test_points_keep_spawns_out_of_walls(self):
        helped, alone = play("points"), play("none")
        self.assert_paced(helped)
        self.assertLess(helped["in_wall"] / helped["asked"], alone["in_wall"] / alone["asked"])

    def test_a_seed_decides_the_game(self):
        self.assertEqual(play("none", seed=2), play("none", seed=2))
        self.assertNotEqual(play("none", seed=2), play("none", seed=3))


if __name__ == "__main__":
    unittest.main()
