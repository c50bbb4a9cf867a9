"""The Luanti mod on flat ground."""
import json
import signal

from harness import main, wait_for
from luanti_case import NO_SPAWNERS, SHIPPED, LuantiCase, at, distance

SHORT_PURSUIT = {**SHIPPED, "spawners": {
    "ambient": {"encounters": None},
    "notoriety": {
        "levels": [{"points": 20, "roster": ["cop"], "waves": 1}],
        "response_s": 0.5, "warning_s": 2, "lull_s": [1, 1], "chase": None,
        "capstone": {"suspense_s": 1},
    },
}, "arc": {"order": ["build", "relax"], "phases": {"build": {"min_s": 600, "max_s": 600}}}}
GROUND_Y = 8.5
ARROW_DAMAGE = 2  # the puppet's


class LuantiTest(LuantiCase):
    def fight_back(self, game):
        for npc in self.relay.requests("frames")[-1]["npcs"] or []:
            if npc["state"] == "combat":
                self.do("strike", npc["id"], 100)
        return "notoriety_beaten" in game["cues"]

    def test_a_crime_brings_police_and_beating_them_brings_a_rest_across_a_restart(self):
        self.prepare(SHORT_PURSUIT)
        self.play()
        victim = wait_for("a villager", lambda: self.entities("name", "director_mobs:villager"))[0]
        self.assertEqual(self.do("look")["hud"]["director:wanted"], "")

        self.do("strike", victim["id"], 100)
        self.until("the HUD", lambda game: game["hud"]["director:wanted"] == "WANTED *")
        self.until("the warning", lambda game: "on its way" in game["hud"]["director:notice"])
        self.assertEqual([crime["name"] for crime in self.relay.events("crime")],
                         ["assault", "murder"])
        calm = self.do("look")["meters"]["intensity"]
        self.until("the police to do damage", lambda game: game["health"] <= 16)
        self.assertEqual(self.reported(self.relay.events("damage")[0]["source"])["archetype"],
                         "cop")
        self.until("intensity", lambda game: game["meters"]["intensity"] > calm + 0.1)

        self.daemon.child.stop(signal.SIGKILL)
        self.until("offline", lambda game: not game["online"])
        self.server.expect("punched player bot", since=len(self.server.lines))
        self.daemon.start()
        self.until("online", lambda game: game["online"])
        self.assertGreater(self.do("look")["meters"]["notoriety"], 0)

        self.until("victory", self.fight_back)
        # To kill an officer just after the victory is a new crime, so the fight may go on.
        self.until("a rest", lambda game: self.fight_back(game)
                   and game.get("meters", {}).get("phase") == "relax"
                   and game["hud"]["director:wanted"] == "")
        self.assertEqual(self.relay.events("player_died"), [])
        self.assertEqual(self.warnings(), [])

    def test_a_hurt_player_is_sent_food_but_not_while_carrying_some(self):
        self.prepare({**SHIPPED, "spawners": {"ambient": None, "notoriety": None}})
        self.play()
        self.do("fill_pockets", "farming:bread")
        wait_for("the food", lambda: self.carried() > 1)
        self.do("wound", 3)
        wait_for("a veto", lambda: [
            verdict for verdict in self.daemon.call("/v1/worlds/w/why")["verdicts"]
            if ".when" in verdict.get("key", "")])
        self.assertEqual(self.lying(), {})

        self.do("fill_pockets", "")
        item = next(iter(wait_for("supplies", self.lying).values()))
        self.assertRegex(self.do("pick_up", item["pos"]), "default:apple|farming:bread")
        wait_for("the pickup", lambda: item["id"] in
                 [event["item"] for event in self.relay.events("picked_up")])
        wait_for("the food to count", lambda: self.carried() >= 1)
        self.assertEqual(self.warnings(), [])

    def carried(self):
        return self.relay.requests("frames")[-1]["players"][0]["values"]["items_carried"]

    def test_it_obeys_every_command_once_and_reports_what_happens(self):
        self.prepare(NO_SPAWNERS)
        self.relay.commands = []
        self.play()
        self.wait_for_map(at(20, 0), at(0, 20), at(-20, 0), at(0, -20), at(-5, -20), at(-20, -5))
        self.check_spawns()
        self.check_failed_spawns()
        self.check_orders()
        self.check_holding()
        self.check_strength()
        self.check_items()
        self.check_values()
        self.check_plain_entities()
        self.check_cues()
        self.check_crimes()
        self.check_arrows_of_players()
        self.check_arrows_of_mobs()
        self.check_duels()
        self.check_far_base()
        self.check_points_of_mods()
        self.check_chat()
        self.check_hanging_daemon()
        self.check_overkill()

    def check_overkill(self):
        self.spawn("giant", "statue", at(0, 20))
        self.assertEqual(self.do("suffer", "giant", 500, 1), 20)
        wait_for("the death", lambda: self.relay.events("player_died"))
        self.assertEqual([event["amount"] for event in self.relay.events("damage")
                          if event["source"] == "giant"], [20])

    def check_spawns(self):
        self.spawn("d1", "cop", at(20, 0, y=15))
        cop, = self.entities("id", "d1")
        self.assertEqual(cop["name"], "director_mobs:cop")
        self.assertAlmostEqual(cop["pos"]["y"], GROUND_Y, delta=1.5)
        self.do("strike", "d1", 6)
        self.command("transform", npc="d1", archetype="swat")
        self.assertEqual([(entity["id"], entity["name"]) for entity in self.do("look")["entities"]],
                         [("d1", "director_mobs:swat")])
        self.assertEqual((self.reported("d1")["archetype"], self.reported("d1")["health"]),
                         ("swat", 0.5))
        self.command("despawn", npc="d1")
        self.assertIsNone(self.do("look")["entities"])
        self.assertEqual(self.relay.events("killed"), [])

    def check_failed_spawns(self):
        self.do("flood", at(0, -20), 4)
        self.do("protect_west_of", -10)
        self.spawn("wet", "cop", at(0, -20))
        self.spawn("protected", "cop", at(-20, 0))
        self.spawn("unloaded", "cop", at(5000, 0))
        self.spawn("unmapped", "dragon", at(20, 0))
        self.assertIsNone(self.do("look")["entities"])
        self.spawn("first", "statue", at(20, 0), radius=1)
        self.spawn("second", "statue", at(20, 0), radius=1)
        self.command("despawn", npc="first")
        self.assertEqual(self.failures(), {
            "wet": "no dry ground with room", "protected": "the area is protected",
            "unloaded": "the map is not active there", "second": "occupied",
            "unmapped": 'no entity plays the archetype "dragon"; see director.archetypes'})

    def check_orders(self):
        self.spawn("d2", "cop", at(10, 0))
        for name, pos in (("search", at(10, 6)), ("hold", at(10, 0)), ("use", at(10, 5))):
            self.command("order", npc="d2", name=name, pos=pos)
            wait_for(name, lambda: distance(self.reported("d2")["pos"], pos) < 3)
        for name in ("withdraw", "flee"):
            self.command("order", npc="d2", name="engage", player="bot")
            wait_for("the attack", lambda: self.reported("d2").get("target") == "bot")
            self.command("order", npc="d2", name=name)
            before = distance(self.reported("d2")["pos"], at(0, 0))
            wait_for(name, lambda: distance(self.reported("d2")["pos"], at(0, 0)) > before + 2)
            self.assertEqual(self.reported("d2")["state"], "idle")
        self.command("despawn", npc="d2")

    def check_holding(self):
        """The post is well within a bandit's sight, as the one with no order shows."""
        post = at(10, 0)
        self.relay.commands += [
            {"id": len(self.relay.commands) + number, "expires": 1e6, "npc": "guard", "pos": post,
             **fields} for number, fields in (
                (1, {"type": "spawn", "archetype": "bandit", "radius": 1}),
                (2, {"type": "order", "name": "hold"}))]
        self.spawn("free", "bandit", at(0, 10))
        wait_for("the free bandit to attack", lambda: self.reported("free").get("target"))
        self.command("despawn", npc="free")
        steps = self.do("look")["steps"]
        self.until("several of the guard's looks", lambda game: game["steps"] > steps + 50)
        seen = [npc for frame in self.relay.requests("frames") for npc in frame["npcs"] or []
                if npc["id"] == "guard"]
        self.assertEqual({npc["state"] for npc in seen}, {"idle"})
        self.assertLess(max(distance(npc["pos"], post) for npc in seen), 3.5)

        self.command("order", npc="guard", name="engage", player="bot")
        wait_for("the charge", lambda: distance(self.reported("guard")["pos"], at(0, 0)) < 4)
        self.command("despawn", npc="guard")

        for npc, player_pos in (("struck", at(10, 0)), ("crowded", at(20, 1))):
            self.spawn(npc, "bandit", at(20, 0))
            self.command("order", npc=npc, name="hold", pos=at(20, 0))
            self.do("move", player_pos)
            if npc == "struck":
                self.do("strike", npc, 1)
            wait_for(f"the {npc} guard to fight", lambda: self.reported(npc)["state"] == "combat")
            self.command("despawn", npc=npc)
            self.do("move", at(0, 0))

    def check_strength(self):
        for archetype, strength, health_left, suffered in (
                ("cop", None, 6 / 12, 4), ("cop", 1.5, 12 / 18, 6), ("cop", 0.75, 3 / 9, 3),
                ("statue", 2, 14 / 20, 8)):
            npc = f"{archetype}_{strength}"
            self.spawn(npc, archetype, at(0, 20), **({"strength": strength} if strength else {}))
            self.assertEqual(self.do("suffer", npc, 1, 4), suffered)
            self.do("strike", npc, 6)
            wait_for("the wound", lambda: self.reported(npc)["health"] < 1)
            self.assertAlmostEqual(self.reported(npc)["health"], health_left)
            self.command("transform", npc=npc, archetype="swat")
            self.assertEqual(self.do("suffer", npc, 1, 4), suffered)
            self.command("despawn", npc=npc)

    def lying(self):
        return {item["id"]: item for item in self.relay.requests("frames")[-1].get("items", [])}

    def drops(self):
        return sorted(drop["stack"] for drop in self.do("look")["drops"] or [])

    def check_items(self):
        place = at(0, 10)
        for item, name, pos in (("i1", "bread", at(0, 10, y=15)), ("wet", "bread", at(0, -20)),
                                ("odd", "elixir", place), ("i2", "snack", at(10, 0))):
            self.command("place_item", item=item, name=name, pos=pos, radius=1)
        failures = {event["item"]: event["reason"]
                    for event in self.relay.events("spawn_failed") if "item" in event}
        self.assertEqual(list(failures), ["wet", "odd"])
        self.assertIn('"elixir"', failures["odd"])
        self.assertEqual({item: report["name"] for item, report in self.lying().items()},
                         {"i1": "bread", "i2": "snack"})
        self.assertAlmostEqual(self.lying()["i1"]["pos"]["y"], GROUND_Y, delta=1)

        for stack, pos in (("farming:bread 5", place), ("default:dirt", at(-5, 0)),
                           ("default:apple 2", at(-5, 0))):
            self.do("drop", stack, pos)
        self.until("the drops to land", lambda game: all(d["is_still"] for d in game["drops"]))
        own, = wait_for("the game's own bread", lambda: set(self.lying()) - {"i1", "i2"})
        self.assertEqual(self.lying()[own]["name"], "bread")
        self.command("remove_item", item="i1")
        self.assertEqual(self.drops(), ["default:apple 2", "default:dirt", "farming:bread 5",
                                        "flowers:mushroom_brown 2"])

        self.do("fill_pockets", "default:dirt 99")
        self.do("pick_up", place)
        self.do("fill_pockets", "")
        self.assertEqual(self.do("pick_up", at(10, 0)), "flowers:mushroom_brown 2")
        self.do("pick_up", place)
        wait_for("the items to be gone", lambda: not self.lying())
        self.assertEqual([(event["item"], event["player"])
                          for event in self.relay.events("picked_up")],
                         [("i2", "bot"), (own, "bot")])

    def check_values(self):
        self.do("call", "set_value", "progress", 0.5)
        self.do("call", "set_value", "night", False)
        self.do("call", "set_player_value", "bot", "quest", "ring")
        self.assertIn("finite number", self.do("call", "set_value", "list", [1])[1])
        wait_for("the values", lambda: "quest" in json.dumps(self.relay.requests("frames")[-1]))
        frame = self.relay.requests("frames")[-1]
        self.assertEqual(frame["values"], {"progress": 0.5, "night": False})
        self.assertEqual(frame["players"][0]["values"]["quest"], "ring")

    def check_plain_entities(self):
        self.spawn("d3", "statue", at(0, 20))
        self.spawn("d4", "robot", at(0, 20), player="bot")
        self.command("order", npc="d4", name="flee")
        self.assertEqual(self.do("look")["orders"], ["engage", "flee"])
        self.assertEqual(self.reported("d4")["state"], "combat")
        refused = [self.command("order", npc=npc, name="flee") for npc in ("d3", "nobody")]
        self.assertEqual([event["command"] for event in self.relay.events("command_failed")],
                         refused)
        self.do("remove", "d4")
        self.do("strike", "d3", 100)
        wait_for("the kill", lambda: self.relay.events("killed"))
        self.assertEqual([(event["npc"], event["player"]) for event in self.relay.events("killed")],
                         [("d3", "bot")])

    def check_cues(self):
        self.command("of_a_later_version")
        self.command("cue", name="too_late", expires=0)
        self.command("cue", name="drums")
        self.assertEqual(self.do("look")["cues"], ["drums"])
        self.command("cue", name="reinforcements", player="bot")
        self.assertIn("More of them", self.do("look")["hud"]["director:notice"])

    def check_crimes(self):
        earlier = len(self.relay.events("crime"))

        def crimes():
            return [(event["name"], event.get("self_defense", False))
                    for event in self.relay.events("crime")[earlier:]]
        own = self.do("add", "director_mobs:cop", at(8, 0))
        wait_for("the game's own mob", lambda: self.reported(own))
        self.command("order", npc=own, name="engage", player="bot")
        wait_for("the attack", lambda: self.reported(own).get("target"))
        self.do("strike", own, 100)
        wait_for("the kill", lambda: len(crimes()) == 2)
        self.relay.loses_reply_to = lambda frame: "trespass" in json.dumps(frame)
        self.do("trespass")
        self.do("trespass")
        wait_for("the event to be resent",
                 lambda: json.dumps(self.relay.requests("frames")).count("trespass") == 2)
        self.assertEqual(crimes(), [("assault", True), ("murder", True), ("trespass", False)])

    def check_arrows_of_players(self):
        """The first is a real flight. The others differ only in how they name their owner."""
        for npc, field, form, killer in (
                ("flown", "owner_id", "tostring", "bot"), ("a1", "_shooter", "object", "bot"),
                ("a2", "user", "object", "bot"), ("a3", "player", "name", "bot"),
                ("a4", "owner", "name", "bot"), ("stray", "colour", "name", None)):
            crimes = len(self.relay.events("crime"))
            self.spawn(npc, "villager", at(6, 0))
            self.do("shoot", npc, field, form, npc == "flown")
            kill, = wait_for("the kill", lambda: [
                event for event in self.relay.events("killed") if event["npc"] == npc])
            self.assertEqual(kill.get("player"), killer, npc)
            self.assertEqual([crime["name"] for crime in self.relay.events("crime")[crimes:]],
                             ["assault", "murder"] if killer else [])

    def check_arrows_of_mobs(self):
        def wounds():
            return [event["amount"] for event in self.relay.events("damage")
                    if event["source"] == "archer"]
        self.spawn("archer", "archer", at(6, 0), player="bot", strength=2)
        self.assertEqual(wait_for("an arrow to hit", wounds)[0], 2 * ARROW_DAMAGE)
        self.assertEqual(self.do("suffer_last_arrow", "archer"), 2 * ARROW_DAMAGE)

    def check_duels(self):
        """The last blow is an NPC's, so the player's earlier one is no murder."""
        self.spawn("victim", "villager", at(0, 20), label="brawl")
        self.spawn("killer", "statue", at(0, 20), strength=2)
        self.assertEqual(self.do("label_of", "victim"), "brawl")
        self.do("strike", "victim", 2)
        self.do("strike", "victim", 2, "killer")
        wait_for("the wounds", lambda: self.reported("victim")["health"] == 0.4)
        self.do("strike", "victim", 2, "killer")
        kill, = wait_for("the kill", lambda: [
            event for event in self.relay.events("killed") if event["npc"] == "victim"])
        self.assertNotIn("player", kill)
        self.command("order", npc="killer", name="engage", target="victim")
        self.assertEqual(self.relay.events("command_failed")[-1]["reason"], "no such target")
        self.command("despawn", npc="killer")

    def check_far_base(self):
        base = at(408, 8)
        self.do("keep_active", base)
        self.wait_for_map(base)
        self.spawn("raider", "bandit", base, label="raid")
        self.assertLess(distance(self.reported("raider")["pos"], base), 3)
        self.command("despawn", npc="raider")

    def check_points_of_mods(self):
        gate = {"pos": at(3, 30), "capacity": 4, "visible": False, "tags": ["gate"]}
        self.do("call", "set_spawn_points", [gate])
        wait_for("the point", lambda: gate in self.relay.requests("frames")[-1]["spawn_points"])
        self.assertIn("takes a list", self.do("call", "set_spawn_points", [at(3, 30)])[1])

    def check_chat(self):
        self.until("online", lambda game: game["online"])
        self.assertRegex(self.do("chat", "interact"),
                         r"^The director is online\nPhase .*\(target 0\.(?!00)\d\d\).*$")
        self.assertRegex(self.do("chat", "interact,server"), r"World w at http.*\n.*dragon")

    def check_hanging_daemon(self):
        self.relay.flowing.clear()
        self.until("offline", lambda game: not game["online"])
        before = self.relay.arrivals
        wait_for("a request to hang", lambda: self.relay.arrivals > before)
        before, steps = self.relay.arrivals, self.do("look")["steps"]
        self.until("the game to go on", lambda game: game["steps"] > steps + 3)
        self.assertEqual(self.relay.arrivals, before)
        self.relay.flowing.set()
        self.until("online", lambda game: game["online"])

    def test_the_world_keeps_the_save_and_none_of_the_directors_mobs(self):
        self.prepare({**SHIPPED, "spawners": {
            "ambient": None, "notoriety": {"response_s": 600, "lose_s": 600}}})
        self.relay.commands = []
        self.play({"director.save_every_s": 3600, "director.world": ""})
        self.wait_for_map(at(5, 0))
        self.spawn("d1", "villager", at(5, 0))
        self.spawn("d2", "villager", at(5, 0))
        self.spawn("d3", "courier", at(5, 0))
        self.do("tame", "d3")
        wait_for("the taming", lambda: self.reported("d3").get("tags") == ["scripted"])
        self.do("add", "puppet:statue", at(5, 0))
        self.do("strike", "d1", 100)
        self.until("notoriety", lambda game: game["meters"]["notoriety"])
        self.assertEqual(self.server.stop(), 0)

        self.relay.commands = []
        self.daemon.replace()
        self.play({"director.world": ""})
        self.assertEqual(self.do("look")["meters"]["notoriety"], 1)
        self.until("the map", lambda game: len(game["entities"] or []) >= 2)
        self.assertCountEqual([entity["name"] for entity in self.do("look")["entities"]],
                              ["puppet:statue", "director_mobs:courier"])
        world, = {reply["world"] for reply in self.relay.replies("open")}

        self.do("call", "set_map", {"areas": {"a": {"pos": at(0, 0)}}, "links": [{"from": "b"}]})
        self.server.expect("the map was refused: .*links")
        town = {"areas": {"town": {"pos": at(0, 0)}}}
        self.do("call", "set_map", town)
        wait_for("the map", lambda: self.relay.requests("map"))

        self.daemon.replace()
        self.assertEqual(self.notoriety_in_epoch(3), 1)
        self.assertEqual([sent["areas"] for sent in self.relay.requests("map")],
                         [town["areas"]] * 2)

        # A daemon that has only lost the epoch knows more than the stored save does.
        self.assertEqual(self.points_in(world), 50)
        self.do("strike", self.entities("name", "director_mobs:courier")[0]["id"], 100)
        wait_for("more points", lambda: self.points_in(world) > 50)
        self.daemon.call(f"/v1/worlds/{world}/open", {})
        self.notoriety_in_epoch(4)
        self.assertGreater(self.points_in(world), 50)

    def points_in(self, world):
        return self.daemon.call(f"/v1/worlds/{world}")["players"][0]["notoriety_points"]

    def notoriety_in_epoch(self, count):
        wait_for(f"a frame in epoch number {count}", lambda: len(
            {reply["epoch"] for reply in self.relay.replies("frames")}) == count)
        return self.relay.replies("frames")[-1]["players"][0]["notoriety"]

    def test_wrong_settings_are_named(self):
        self.prepare(SHIPPED)
        for name, value, complaint in (
                ("director.archetypes", "cop=nomod:cop", '"nomod:cop", which no mod registers'),
                ("director.archetypes", "cop", "where archetype=mod:entity should be"),
                ("director.items", "bread=nomod:bun", '"nomod:bun", which no mod registers'),
                ("director.items", "bread", "where name=mod:item should be"),
                ("director.world", "a/b", "director.world must be 1 to 64"),
                ("director.token", "guess", "401: the token is not known"),
                ("secure.http_mods", "", 'add "director" to secure.http_mods')):
            with self.subTest(name=name, value=value):
                self.serve({name: value})
                self.assertRegex(self.server.expect(complaint).string, "ERROR|WARNING")
                self.server.stop(signal.SIGKILL)


if __name__ == "__main__":
    main()
