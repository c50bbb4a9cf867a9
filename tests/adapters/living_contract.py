"""How the Godot addons, the C# client and their example games act out a living world."""
import math

from harness import TOKEN, wait_for
from living_world import ARRIVED_M, LIVING_WORLD, ROUTE_END


class LivingContract:
    """A subclass is a PushContract too."""

    def play_living(self):
        self.connect(LIVING_WORLD)
        self.play()
        self.game.expect("phase calm")
        self.world = self.relay.replies("open")[0]["world"]

    def override(self, action, **arguments):
        self.daemon.call(f"/v1/worlds/{self.world}/override", {"action": action, **arguments})

    def npc(self, archetype):
        return wait_for(archetype, lambda: [
            npc for npc in self.last_frame()["npcs"] if npc["archetype"] == archetype])[0]

    def check_no_warning(self):
        self.assertEqual(self.game.matches("director: |SCRIPT ERROR|^warned"), [])

    def test_the_sides_of_a_scene_fight_each_other_and_spare_the_player(self):
        self.play_living()
        self.override("start_encounter", name="brawl", pos=[30, 0, 0])
        bandit = self.game.expect(r"^spawn (\S+) bandit brawl")[1]
        self.game.expect("^cue encounter_began brawl")
        wait_for("the attack", lambda: self.npc("cop").get("target") == bandit)
        self.game.expect("^cue encounter_ended brawl won")
        kill, = self.relay.events("killed")
        self.assertEqual((kill["npc"], kill.get("player", "")), (bandit, ""))
        self.assertEqual(self.last_frame()["players"][0]["health"], 100)
        self.check_no_warning()

    def test_an_ally_follows_the_player_and_takes_on_a_raider(self):
        self.play_living()
        self.override("start_encounter", name="help")
        self.game.expect(r"^order \S+ follow")
        wait_for("the ally", lambda: math.hypot(*self.npc("ranger")["pos"]) <= 3)
        self.override("start_encounter", name="raid", pos=[1, 0, 0])
        self.game.expect("^cue encounter_incoming raid")
        raider = self.game.expect(r"^spawn (\S+) bandit raid")[1]
        self.game.expect("^cue encounter_ended raid won")
        self.assertIn(raider, [npc.get("target") for frame in self.relay.requests("frames")
                               for npc in frame["npcs"] if npc["archetype"] == "ranger"])
        self.check_no_warning()

    def test_a_caravan_travels_its_route_and_the_status_names_a_track(self):
        self.play_living()
        self.override("start_encounter", name="caravan")
        self.game.expect(r"^order \S+ travel")
        self.game.expect("^cue encounter_ended caravan left")
        wait_for("the last stop", lambda: any(
            math.dist(npc["pos"][::2], ROUTE_END.values()) <= ARRIVED_M
            for frame in self.relay.requests("frames") for npc in frame["npcs"]))
        self.override("set_notoriety", track="kings", value=1)
        self.game.expect("notoriety 1, kings 1$")
        self.check_no_warning()

    def test_a_script_starts_and_ends_encounters_sleeps_and_spectates(self):
        self.connect(LIVING_WORLD)
        self.game = self.start_program("living", DIRECTOR_URL=self.relay.url, DIRECTOR_TOKEN=TOKEN)
        self.game.expect("^done")
        self.assertEqual([match.string for match in self.game.matches(
            "^(spawn|track|cue encounter_ended)")], [
            "spawn bandit camp p1", "cue encounter_ended camp won", "spawn trader stranger -",
            "cue encounter_ended stranger paid", "track kings 1", "track police 0"])
        self.assertEqual(self.relay.requests("override")[0]["pos"], [100.5, 0, 20])
        self.assertEqual([event["seconds"] for event in self.relay.events("time_skipped")], [600])
        self.assertEqual(self.last_frame()["players"][0]["state"], "spectating")
        self.assertEqual(self.relay.replies("frames")[-1]["players"], [])
        self.check_no_warning()
