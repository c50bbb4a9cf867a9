"""What the Godot addons and the C# client all promise, shown by their example games."""
import json
import math
import signal
import socket
from urllib.parse import urlsplit

from harness import ADAPTERS, TOKEN, Daemon, exchange, wait_for
from relay import Relay

SHORT_PURSUIT = {"extends": "city", "spawners": {"ambient": None, "notoriety": {
    "levels": [{"points": 20, "roster": ["cop"], "waves": 1}], "chase": None, "lull_s": [1, 1],
    "capstone": {"suspense_s": 1}}}, "timing": {"command_life_s": 20, "cue_life_s": 60}}
NO_SPAWNERS = {"extends": "city", "spawners": None, "arc": {"order": ["calm"]}}
SLOW_LAW = {"extends": "city", "spawners": {"ambient": None, "notoriety": {
    "response_s": 3600, "lose_s": 3600, "give_up_s": 3600}}}
# Far above the ids that the daemon gives out in a test.
FIRST_ID = 1000
STATUS = r"^health \d+"


def cue(number, name, **fields):
    return {"id": FIRST_ID + number, "type": "cue", "name": name, "expires": 1e9, **fields}


def at(x, z):
    return {"x": x, "y": 0, "z": z}


class PushContract:
    """A subclass gives start_example(**environment) and start_program(name, **environment)."""

    def connect(self, config):
        self.daemon = Daemon(self, config, needs_token=True)
        self.relay = Relay(self, self.daemon)

    def play(self):
        self.game = self.start_example(
            DIRECTOR_URL=self.relay.url, DIRECTOR_TOKEN=TOKEN, EXAMPLE_SPEED="5")

    def push(self, commands, epoch=None, secret=None):
        opening, opened = self.relay.requests("open")[-1], self.relay.replies("open")[-1]
        body = {**opened, "epoch": epoch or opened["epoch"], "commands": commands}
        return exchange(urlsplit(opening["callback"]).port, "POST", "/",
                        json.dumps(body, ensure_ascii=False).encode(),
                        {"X-Director-Secret": secret or opening["secret"]})[0]

    def wait_for_frames(self, count):
        enough = len(self.relay.requests("frames")) + count
        wait_for("frames", lambda: len(self.relay.requests("frames")) >= enough)

    def test_it_plays_an_encounter_by_push_alone(self):
        self.connect(SHORT_PURSUIT)
        self.relay.commands = []
        self.play()
        self.game.expect(r"^spawn \S+ cop")
        self.game.expect(r"^health [1-8]?\d, .*intensity 0\.[1-9]")
        self.game.expect("^cue notoriety_beaten")
        self.game.expect("phase relax.*notoriety 0", since=len(self.game.lines))
        self.assertEqual(self.game.matches("director: |SCRIPT ERROR"), [])

    def test_a_command_that_comes_both_ways_takes_effect_once(self):
        self.connect({"extends": "city"})
        self.play()
        self.game.expect("^cue wave_incoming")
        self.wait_for_frames(5)
        spawned = [match[1] for match in self.game.matches(r"^spawn (\S+)")]
        world = self.daemon.call("/v1/worlds")["worlds"][0]
        self.assertGreater(world["push"]["delivered"], 0)
        self.assertTrue(any(reply["commands"] for reply in self.relay.replies("frames")))
        self.assertTrue(spawned)
        self.assertCountEqual(spawned, set(spawned))

    def test_it_obeys_only_fresh_pushes_of_its_epoch_with_its_secret(self):
        self.connect(NO_SPAWNERS)
        self.play()
        self.game.expect("phase calm")
        since = len(self.game.lines)
        self.assertEqual(self.push([cue(50, "forged")], secret="guess"), 403)
        self.push([cue(50, "from_before")], epoch="other")
        port = urlsplit(self.relay.requests("open")[0]["callback"]).port
        self.assertEqual(exchange(port, "GET", "/")[0], 400)
        with socket.create_connection(("127.0.0.1", port)) as cut_off:
            cut_off.sendall(b"POST / HTTP/1.1\r\nContent-Length: 99\r\n\r\n{")
        batch = [
            cue(1, "", type="spawn", npc="n1", archetype="cop", pos={"x": 90, "y": 0, "z": 0}),
            cue(2, "", type="transform", npc="n1", archetype="swat"),
            cue(3, "hold", type="order", npc="n1"),
            cue(4, "too_late", expires=0),
            cue(5, "", type="of_a_later_version"),
            cue(6, "", type="despawn", npc="n1"),
            cue(7, "flee", type="order", npc="n1"),
            cue(8, "drums", label='a "b" \\ %s'),
        ]
        for commands in (batch, batch, batch[-1:] + [cue(9, "end")]):
            self.assertEqual(self.push(commands), 200)
        wait_for("the ack", lambda: self.relay.requests("frames")[-1]["ack"] == FIRST_ID + 9)
        self.game.expect("^cue end")
        obeyed = self.game.matches(r"^(spawn|despawn|transform|order|cue (?!phase))", since)
        self.assertEqual([match.string.strip() for match in obeyed], [
            "spawn n1 cop", "transform n1 swat", "order n1 hold", "despawn n1", "order n1 flee",
            'cue drums a "b" \\ %s', "cue end"])
        self.assertEqual([event["command"] for event in self.relay.events("command_failed")],
                         [FIRST_ID + 7])

    def last_frame(self):
        return self.relay.requests("frames")[-1]

    def obey(self, kind, **fields):
        """Pushes a command, and waits until a frame acknowledges it."""
        number = max(FIRST_ID, self.last_frame()["ack"]) + 1
        self.push([{"id": number, "type": kind, "expires": 1e9, **fields}])
        wait_for("the ack", lambda: self.last_frame()["ack"] == number)

    def play_undirected(self, **config):
        self.connect({**NO_SPAWNERS, **config})
        self.play()
        self.game.expect("phase calm")

    def test_it_places_reports_removes_and_picks_up_items(self):
        self.play_undirected(items={"medkit": {"restores": {"health": 40}}})
        self.obey("place_item", item="far", name="medkit", pos=at(0, 5000), radius=2)
        self.assertEqual(self.last_frame()["items"],
                         [{"id": "far", "name": "medkit", "pos": [0, 0, 5000]}])
        self.obey("remove_item", item="far")
        self.assertNotIn("items", self.last_frame())
        self.obey("place_item", item="near", name="medkit", pos=at(10, 0), radius=2)
        event, = wait_for("the pickup", lambda: self.relay.events("picked_up"))
        self.assertEqual((event["item"], event["player"]), ("near", "p1"))
        self.assertNotIn("items", self.last_frame())
        self.assertEqual(self.game.matches("director: |SCRIPT ERROR"), [])

    def test_a_hurt_player_is_sent_a_medkit_and_takes_it(self):
        self.connect({"extends": str(ADAPTERS / "example.json"),
                      "spawners": {"ambient": None, "notoriety": None}})
        self.play()
        self.game.expect("phase")
        self.relay.rewrites_frame = lambda frame: frame["players"][0].update(health=15)
        item = self.game.expect(r"^place_item (\S+) medkit")[1]
        self.game.expect(f"^picked_up {item}$")
        self.wait_for_frames(3)
        self.assertEqual(self.game.matches("director: |SCRIPT ERROR"), [])

    def test_a_guard_holds_its_post_until_it_is_told_to_engage(self):
        self.play_undirected()
        self.obey("spawn", npc="n1", archetype="cop", pos=at(30, 0), player="p1")
        self.obey("order", npc="n1", name="hold", pos=at(20, 20))
        wait_for("the post", lambda: math.dist(self.last_frame()["npcs"][0]["pos"],
                                               (20, 0, 20)) < 0.01)
        held = self.last_frame()["npcs"]
        self.wait_for_frames(10)
        self.assertEqual(self.last_frame()["npcs"], held)
        self.assertEqual(held[0].get("state", "idle"), "idle")
        self.obey("order", npc="n1", name="engage", player="p1")
        wait_for("the fight", lambda: self.relay.events("killed"))

    def test_strength_multiplies_health_and_damage(self):
        self.play_undirected()
        self.obey("spawn", npc="plain", archetype="cop", pos=at(90, 0))
        self.obey("spawn", npc="strong", archetype="cop", pos=at(1, 0), strength=3)
        self.assertEqual([(npc["health"], npc["max_health"]) for npc in self.last_frame()["npcs"]],
                         [(1, 1), (3, 3)])
        self.obey("order", npc="strong", name="engage", player="p1")
        wait_for("the kill", lambda: self.relay.events("killed"))
        # It lasts 6 s in place of 2, and deals 6 points a second in place of 2, less 0.5 healed.
        self.assertAlmostEqual(min(frame["players"][0]["health"] for frame in
                                   self.relay.requests("frames")), 100 - 6 * 5.5, delta=6)

    def test_a_story_follows_the_games_progress(self):
        self.play_undirected(story={"follows": "progress", "peaks": [[0, 0.3], [0.02, 0.6]]})
        self.game.expect(r"target 0\.30")
        self.obey("spawn", npc="n1", archetype="cop", pos=at(1, 0), player="p1")
        self.game.expect(r"target 0\.60")
        self.assertEqual(self.last_frame()["values"], {"progress": 0.02})
        self.assertEqual(self.last_frame()["players"][0]["values"], {"kills": 1})

    def test_a_game_that_handles_no_items_says_so_and_plays_on(self):
        self.connect(SLOW_LAW)
        self.relay.commands = [{"id": 1, "type": "place_item", "expires": 1e9, "item": "i1",
                                "name": "medkit", "pos": at(5, 5), "radius": 2},
                               {"id": 2, "type": "remove_item", "expires": 1e9, "item": "i1"}]
        script = self.start_program("scripted", DIRECTOR_URL=self.relay.url, DIRECTOR_TOKEN=TOKEN)
        script.expect("^warned the config has supplies, but nothing")
        script.expect("^reached loaded")
        failures = wait_for("the failure", lambda: self.relay.events("spawn_failed"))
        self.assertEqual({event["item"] for event in failures}, {"i1"})

    def test_it_plays_on_without_the_daemon_and_picks_up_again(self):
        self.connect(SLOW_LAW)
        self.daemon.child.stop()
        self.relay.loses_reply_to = lambda request: request.get("events")
        self.play()
        wait_for("play while offline", lambda: len(self.game.matches("offline")) > 2)
        self.daemon.start()
        self.game.expect("notoriety 1")
        player = self.daemon.call("/v1/worlds")["worlds"][0]["players"][0]
        self.assertEqual(player["notoriety_points"], 20, "a resent crime counts once")

        wait_for("the client's own save", lambda: self.relay.replies("save"))
        self.daemon.child.stop(signal.SIGKILL)
        self.game.expect("offline", since=len(self.game.lines))
        self.relay.commands = []
        since = len(self.game.lines)
        self.daemon.replace()
        self.game.expect("director: the daemon has lost .* with the latest save", since)
        self.game.expect("notoriety 1", since)
        self.daemon.call(f"/v1/worlds/{self.relay.replies('open')[0]['world']}/override",
                         {"action": "set_notoriety", "value": 2})
        self.game.expect("^cue notoriety", since)  # by push, with ids that have begun again

    def test_a_daemon_that_hangs_does_not_hold_up_the_game(self):
        self.connect(NO_SPAWNERS)
        self.play()
        self.game.expect("phase calm")
        self.relay.flowing.clear()
        seen_at = {}

        def game_ran_during_one_request():
            seconds = len(self.game.matches(STATUS))
            return seconds - seen_at.setdefault(self.relay.arrivals, seconds) >= 4
        wait_for("the game to go on", game_ran_during_one_request)
        self.game.expect("offline", since=len(self.game.lines))
        self.relay.flowing.set()
        self.game.expect("phase calm", since=len(self.game.lines))

    def test_every_route_is_reached_and_a_failover_loses_nothing(self):
        self.connect(SLOW_LAW)
        script = self.start_program("routes", DIRECTOR_URL=self.relay.url, DIRECTOR_TOKEN=TOKEN)
        script.expect("^saved")
        self.daemon.replace()
        script.expect("^done")
        self.assertEqual(len(script.matches("(?i)^epoch_lost true")), 1)
        answers = {found[1]: (int(found[2]), found[3])
                   for found in script.matches(r"^answered '(.*?)' (\d+) (.*)")}
        self.assertEqual({route: status for route, (status, _) in answers.items()},
                         {"": 200, "why": 200, "/healthz": 200, "nowhere": 404, "/v1/reload": 403})
        world = json.loads(answers[""][1])
        self.assertEqual((world["players"][0]["notoriety"], world["difficulty"]), (1, 1.5))
        self.assertEqual([npc["id"] for npc in world["npcs"]], ["n1"], "a partial frame keeps it")
        self.assertEqual(self.relay.requests("open")[0]["seed"], "seven")
        frames = self.relay.requests("frames")
        self.assertEqual({bool(frame.get("partial")) for frame in frames if frame["seq"] == 1},
                         {False})
        self.assertTrue([frame for frame in frames if frame.get("partial") and not frame["npcs"]])
        routes = [route for route, _, _ in self.relay.exchanges]
        self.assertEqual(routes[routes.index("close") + 1], "open")

    def test_a_wrong_token_is_named(self):
        self.connect(NO_SPAWNERS)
        game = self.start_example(DIRECTOR_URL=self.daemon.url, DIRECTOR_TOKEN="guess")
        game.expect("401: the token is not known")
        game.expect("offline", since=len(game.lines))

    def test_saves_overrides_odd_text_and_refusals(self):
        self.connect(SLOW_LAW)
        script = self.start_program("scripted", DIRECTOR_URL=self.daemon.url, DIRECTOR_TOKEN=TOKEN)
        script.expect("^done")
        self.assertEqual([match[1] for match in script.matches("^reached (.*)")],
                         ["wanted", "saved", "reset", "loaded", "overridden"])
        for warning in ("opening without save", "the override was refused", "not a finite"):
            self.assertTrue(script.matches(f"^warned .*{warning}"), warning)
        self.assertEqual(len(script.matches('^warned .*"lost"')), 1, "a warning is told once")
        player = self.daemon.call("/v1/worlds/scripted")["players"][0]
        self.assertEqual((player["id"], player["pos"]),
                         ('Zoë "\\\t', {"x": 1234.5, "y": -0.25, "z": 3}))
