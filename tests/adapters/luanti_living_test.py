"""The Luanti mod's mobs act out authored encounters."""
from harness import main, wait_for
from living_world import ARRIVED_M, LIVING_WORLD, ROUTE_END
from luanti_case import LuantiCase, at, distance

NIGHT_S = 0.33 * 24 * 60 * 60 / 72  # from 0.9 of a day to 0.23, at the usual time_speed


class LivingTest(LuantiCase):
    def override(self, action, **arguments):
        self.assertEqual(self.do("call", "send_override", {"action": action, **arguments}), [True])

    def npc(self, archetype):
        return wait_for(archetype, lambda: [
            npc for npc in self.relay.requests("frames")[-1]["npcs"] or []
            if npc["archetype"] == archetype])[0]

    def cue(self, name, label):
        return wait_for(f"{name} {label}", lambda: [
            command for reply in self.relay.replies("frames") for command in reply["commands"]
            if (command.get("name"), command.get("label")) == (name, label)])[0]

    def notice(self, text):
        self.until(text, lambda game: game["hud"]["director:notice"] == text)

    def test_mobs_act_out_a_living_world(self):
        self.prepare(LIVING_WORLD)
        self.play()
        self.wait_for_map(at(24, 24), at(-24, 24), at(24, -24), at(-24, -24))
        self.check_sides_and_caravan()
        self.check_ally_and_raid()
        self.check_outcomes_by_the_game()
        self.check_tracks()
        self.check_sleep_and_spectating()
        self.assertEqual(self.warnings(), [])
        self.override("dance")
        self.server.expect("the override was refused")

    def check_sides_and_caravan(self):
        self.override("start_encounter", name="brawl", pos=at(-20, -20))
        self.override("start_encounter", name="caravan")
        bandit = self.npc("bandit")["id"]
        self.assertEqual(self.do("label_of", bandit), "brawl")
        wait_for("the attack", lambda: self.npc("cop").get("target") == bandit)
        self.assertEqual(self.cue("encounter_ended", "brawl")["outcome"], "won")
        self.assertEqual([(kill["npc"], kill.get("player"))
                          for kill in self.relay.events("killed")], [(bandit, None)])
        self.assertEqual(self.cue("encounter_ended", "caravan")["outcome"], "left")
        self.assertLessEqual(min(
            distance(npc["pos"], ROUTE_END) for frame in self.relay.requests("frames")
            for npc in frame["npcs"] or [] if npc["archetype"] == "trader"), ARRIVED_M)
        self.assertEqual(self.relay.events("damage"), [])
        self.clear()

    def clear(self):
        for entity in self.do("look")["entities"] or []:
            self.do("remove", entity["id"])
        wait_for("nobody", lambda: not self.relay.requests("frames")[-1]["npcs"])

    def check_ally_and_raid(self):
        self.override("start_encounter", name="help")
        for pos in (at(0, 0), at(0, -10)):
            self.do("move", pos)
            wait_for("the ally", lambda: distance(self.npc("ranger")["pos"], pos) < 4)
        self.override("start_encounter", name="raid", pos=at(0, -10))
        self.notice("Trouble is on its way")
        self.notice("The fight is won")
        self.server.expect('"director_mobs:ranger" .* punched .*"director_mobs:bandit"')
        self.assertNotIn(self.npc("ranger")["id"],
                         [event["source"] for event in self.relay.events("damage")])

    def check_outcomes_by_the_game(self):
        self.override("start_encounter", name="camp", pos=at(24, 24))
        self.do("tame", self.npc("bandit")["id"])
        self.assertEqual(self.cue("encounter_ended", "camp")["outcome"], "won")
        self.override("start_encounter", name="stranger", pos=at(-20, 10))
        self.cue("encounter_began", "stranger")
        self.do("call", "report_event",
                {"type": "encounter_ended", "name": "stranger", "outcome": "paid"})
        self.assertEqual(self.cue("encounter_ended", "stranger")["outcome"], "paid")

    def check_tracks(self):
        self.do("strike", self.do("add", "puppet:king", at(5, 0)), 100)
        self.until("the HUD", lambda game: game["hud"]["director:wanted"] == "WANTED by kings *")
        self.assertEqual([crime["name"] for crime in self.relay.events("crime")],
                         ["hit_king", "kill_king"])
        self.override("set_notoriety", track="police", value=1)
        self.until("the HUD",
                   lambda game: game["hud"]["director:wanted"] == "WANTED by kings *, police *")

    def check_sleep_and_spectating(self):
        self.do("sleep", 0.9)
        night, = wait_for("the night", lambda: self.relay.events("time_skipped"))
        self.assertAlmostEqual(night["seconds"], NIGHT_S, delta=1)
        for spectates, count in ((True, 0), (False, 1)):
            self.do("call", "set_spectating", "bot", spectates)
            wait_for("the reply to follow",
                     lambda: len(self.relay.replies("frames")[-1]["players"]) == count)


if __name__ == "__main__":
    main()
