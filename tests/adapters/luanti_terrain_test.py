"""The Luanti mod on generated terrain: a hill above a river, with caves under it."""
import math

from harness import main, wait_for
from luanti_case import NO_SPAWNERS, SHIPPED, LuantiCase, at, distance

# Places in the world of this seed. They were found by looking at its map.
TERRAIN = {"mg_name": "v7", "fixed_map_seed": 7, "static_spawnpoint": "114,14,392",
           "mg_flags": "caves,dungeons,light,decorations,biomes,ores",
           "liquid_update": 3600}  # or the river would flood the cave while the test runs
HILL = at(114, 392, y=13.5)
SLOPE = at(147, 401, y=6.5)
FAR_BANK = at(114, 431, y=7.5)
RIVER = at(114, 413, y=1)
SHALLOW_CAVE = at(102, 377, y=2.5)
PIT = at(153, 387, y=7.5)
CAVE = at(96, 383, y=-16.5)
CAVE_END = at(79, 383, y=-20.5)
ABOVE_CAVE = at(96, 386, y=12.5)

AMBUSHES = {
    **SHIPPED, "arc": {"order": ["calm"]},
    "placement": {"min_distance_m": 10},  # in Luanti 5.15, the cave is passable for only 18 nodes
    "spawners": {"notoriety": None, "supply": None, "ambient": {
        "populations": None, "encounters": {"ambush": {"roster": ["bandit"]}}}}}
GOOD = {"is_firm": True, "is_free": True, "has_path": True}


class TerrainTest(LuantiCase):
    def check(self, pos, **facts):
        self.assertIsInstance(pos, dict, "the spawn failed")
        found = self.do("inspect", pos)
        self.assertEqual({name: found[name] for name in facts}, facts, pos)

    def ask(self, npc, pos, **fields):
        """Returns where the NPC appeared, or why it did not."""
        self.spawn(npc, "cop", pos, **fields)
        self.command("despawn", npc=npc)
        return self.failures().get(npc) or self.do("births")[npc]

    def wanted_at(self, pos, is_player_in_cave):
        """The cave's far mouth is open to the sky, but like the cave it lies below the river."""
        self.assertEqual(pos["y"] < RIVER["y"], is_player_in_cave, pos)
        return dict(GOOD) if is_player_in_cave else {**GOOD, "is_in_cave": False}

    def offered(self):
        return self.relay.requests("frames")[-1].get("spawn_points", [])

    def go_to(self, pos):
        self.wait_for_map(pos)
        self.do("move", pos)
        wait_for("the move", lambda: abs(
            self.relay.requests("frames")[-1]["players"][0]["pos"]["y"] - pos["y"]) < 1.5)

    def wait_for_way_from(self, pos):
        """The mod's survey stops where the map has not loaded yet, and is renewed in seconds."""
        wait_for("a way to the player", lambda: isinstance(
            self.ask(f"scout{len(self.relay.commands)}", pos, player="bot"), dict))

    def test_mobs_stand_on_the_players_side_of_the_ground(self):
        self.prepare(NO_SPAWNERS)
        self.relay.commands = []
        self.play(TERRAIN)
        self.wait_for_map(SLOPE, FAR_BANK, RIVER, SHALLOW_CAVE, PIT, CAVE, CAVE_END)
        self.go_to(HILL)
        self.wait_for_way_from(SLOPE)
        self.check_hill()
        self.check_caves_from_above()
        self.check_points(is_in_cave=False)
        self.check_travel()
        self.go_to(CAVE)
        self.wait_for_way_from(CAVE_END)
        self.check_cave_from_within()
        self.check_points(is_in_cave=True)
        self.check_tower()
        self.check_flight()
        self.assertEqual(self.warnings(), [])

    def check_hill(self):
        for npc, height in (("high", HILL["y"]), ("buried", SLOPE["y"] - 8)):
            pos = self.ask(npc, {**SLOPE, "y": height}, player="bot")
            self.assertLessEqual(distance(pos, SLOPE), 2)
            self.check(pos, **GOOD, is_in_cave=False)
        self.check(RIVER, is_firm=False, is_free=False)
        self.assertEqual(self.ask("wet", RIVER, player="bot"), "no dry ground with room")
        self.check(FAR_BANK, is_firm=True, is_free=True, has_path=False)
        self.assertEqual(self.ask("cut_off", FAR_BANK, player="bot"), "no way to the player")
        self.check(self.ask("stroller", FAR_BANK), is_firm=True, is_free=True)

    def check_caves_from_above(self):
        for cave in (SHALLOW_CAVE, CAVE):
            self.check(cave, is_firm=True, is_free=True, is_in_cave=True)
        self.check(self.ask("lifted", SHALLOW_CAVE, player="bot"), **GOOD, is_in_cave=False)
        self.assertEqual(self.ask("deep", CAVE, player="bot"), "the ground there is in a cave")
        self.assertEqual(self.ask("hermit", CAVE), "the ground there is in a cave")
        self.check(self.ask("garrison", CAVE, spawner="flashpoint"), is_firm=True, is_in_cave=True)

    def check_travel(self):
        """The straight way leads into a pit."""
        self.check(PIT, is_firm=False, is_free=True)
        self.spawn("carter", "cop", at(PIT["x"] - 8, PIT["z"], y=11))
        goal = at(PIT["x"] + 8, PIT["z"])
        self.command("order", npc="carter", name="travel", pos=goal)
        wait_for("the journey", lambda: distance(self.reported("carter")["pos"], goal) < 3)
        self.command("despawn", npc="carter")

    def check_cave_from_within(self):
        self.check(self.ask("miner", {**CAVE_END, "y": CAVE["y"]}, player="bot"),
                   **GOOD, is_in_cave=True)
        self.check(ABOVE_CAVE, is_firm=True, is_free=True, is_in_cave=False)
        self.assertEqual(self.ask("overhead", ABOVE_CAVE, player="bot"), "no way to the player")
        self.check(self.ask("raider", ABOVE_CAVE, label="raid"), is_firm=True, is_in_cave=False)

    def check_points(self, is_in_cave):
        """A hidden point is one that the engine's own line of sight does not reach."""
        points = wait_for("hidden points", lambda: any(
            "visible" in point for point in self.offered()) and self.offered())
        self.assertGreaterEqual(len(points), 3 if is_in_cave else 20)
        facts = self.do("inspect_all", [point["pos"] for point in points])
        for point, found in zip(points, facts):
            wanted = self.wanted_at(point["pos"], is_in_cave)
            if "visible" in point:
                wanted["is_in_sight"] = point["visible"]
            self.assertEqual({name: found[name] for name in wanted}, wanted, point)

    def check_tower(self):
        """No way leads to a player up there, but that is no refuge."""
        top = {**HILL, "y": HILL["y"] + 7}
        self.do("build", {**top, "y": top["y"] - 0.5})
        self.go_to(top)
        self.check(self.ask("besieger", SLOPE, player="bot"),
                   is_firm=True, is_free=True, is_in_cave=False)

    def check_flight(self):
        def tags():
            return self.relay.requests("frames")[-1]["players"][0].get("tags")
        self.assertIsNone(tags())
        self.do("hover")
        self.do("move", {**HILL, "y": 40})
        wait_for("the tag", lambda: tags() == ["airborne"])

    def test_an_ambush_reaches_a_player_on_a_hill_and_in_a_cave(self):
        self.prepare(AMBUSHES)
        self.play(TERRAIN)
        self.wait_for_map(SLOPE, CAVE, CAVE_END)
        for place in (HILL, CAVE):
            self.go_to(place)
            wait_for("spawn points", self.offered)
            self.check_ambush(place)
        self.assertEqual(self.failures(), {})
        self.assertEqual(self.warnings(), [])

    def check_ambush(self, place):
        earlier = set(self.do("births") or {})
        self.daemon.call("/v1/worlds/w/override", {"action": "start_encounter", "name": "ambush"})
        wave = wait_for("the ambush", lambda: set(self.do("births") or {}) - earlier)
        for npc in wave:
            pos = self.do("births")[npc]
            self.check(pos, **self.wanted_at(pos, place is CAVE))
        wait_for("a blow", lambda: wave & {blow["source"] for blow in self.relay.events("damage")})
        self.until("each of them to arrive", lambda game: self.fight_back(game, place))

    def fight_back(self, game, place):
        """Kills each NPC that has come to the place, and returns whether none was left."""
        for entity in game["entities"] or []:
            if math.dist(*([pos[axis] for axis in "xyz"] for pos in (entity["pos"], place))) < 3:
                self.do("strike", entity["id"], 100)
        return not game["entities"]


if __name__ == "__main__":
    main()
