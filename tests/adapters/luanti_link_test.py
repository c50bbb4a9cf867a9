"""The Luanti mod's link to the daemon. No client joins."""
import json
import re
import signal

from harness import main, wait_for
from luanti_case import SHIPPED, LuantiCase, at
from relay import Relay

SLOW_LAW = {**SHIPPED, "spawners": {"ambient": None, "supply": None,
                                    "notoriety": {"response_s": 3600, "lose_s": 3600}}}
IPV6 = {"bind_address": "::1", "ipv6_server": "true"}


class LinkTest(LuantiCase):
    def serve_a_player(self):
        self.prepare(SLOW_LAW)
        self.serve({"director.save_every_s": 3600})
        self.server.expect("directed by")
        self.do("amend_frames")
        wait_for("the player", lambda: self.relay.replies("frames")[-1]["players"])

    def call(self, name, *arguments):
        self.assertEqual(self.do("call", name, *arguments), [True])

    def ask(self, route, is_post=False):
        since = len(self.server.lines)
        self.do("ask", route, is_post or None)
        answer = self.server.expect(rf"answered '{re.escape(route)}' (\d+) (.*)", since)
        return int(answer[1]), json.loads(answer[2])

    def points(self):
        return self.ask("")[1]["players"][0]["notoriety_points"]

    def offend_and_save(self):
        since = len(self.server.lines)
        self.call("report_event", {"type": "crime", "player": "p1", "name": "murder"})
        self.do("request_save")
        return self.server.expect(r"saved (\S+)", since)[1]

    def test_every_route_and_field_is_reached(self):
        self.serve_a_player()
        self.call("report_event", {"type": "crime", "player": "p1", "name": "murder"})
        points = self.points()
        self.assertGreater(points, 0)
        self.call("open", {"difficulty": 1.5, "seed": "seven"})
        self.assertEqual(self.ask("why")[0], 200)
        world = self.ask("")[1]
        self.assertEqual((world["difficulty"], [npc["id"] for npc in world["npcs"]], self.points()),
                         (1.5, ["n1"], points))
        self.assertEqual(self.relay.requests("open")[-1]["seed"], "seven")
        frames = self.relay.requests("frames")
        self.assertEqual((frames[-1]["partial"], frames[-1]["players"][0]["ammo"]), (True, 7))
        self.assertEqual({frame.get("partial") for frame in frames if frame["seq"] == 1}, {None})
        self.assertEqual((self.ask("/healthz")[0], self.ask("/v1/reload", True)[0]), (200, 403))

        save = self.offend_and_save()
        self.call("open", {"reset": True, "difficulty": -1})
        self.server.expect("opening without difficulty")
        self.assertEqual(self.points(), 0)
        self.call("open", {"save": save})
        self.assertEqual(self.points(), 2 * points)

        self.call("close")
        self.until("the closing", lambda game: not game["online"])
        self.assertEqual(self.daemon.call("/v1/worlds")["worlds"], [])
        self.call("open")
        self.assertEqual(self.points(), 2 * points)

        self.do("take_over", "spawn")
        self.relay.commands = []
        self.spawn("d1", "dragon", at(0, 0), delivery="drop")
        self.server.expect("offered spawn drop")
        self.assertEqual(self.failures(), {})

    def test_a_burst_of_events_gets_through_and_a_route_may_have_a_query(self):
        self.serve_a_player()
        self.do("report_burst", 300)
        wait_for("the burst", lambda: self.relay.events("signal"))
        self.assertEqual(len({event["id"] for event in self.relay.events("signal")}), 300)
        self.assertEqual(self.ask("history?before=0-none")[0], 200)

    def test_a_failover_and_the_way_back_lose_nothing_that_was_saved(self):
        self.serve_a_player()
        first = self.daemon.state
        for state in (None, first):
            self.offend_and_save()
            points, since = self.points(), len(self.server.lines)
            self.daemon.replace(state)
            self.server.expect("epoch_lost true", since)
            self.assertEqual(self.points(), points)

    def test_nothing_goes_to_a_proxy(self):
        self.prepare(SHIPPED)
        proxy = Relay(self, self.daemon)
        for variable in ("http_proxy", "ALL_PROXY"):
            self.serve(**{variable: proxy.url, "no_proxy": "localhost"})
            self.server.expect(f"ERROR.*because {variable} .* add 127.0.0.1 to no_proxy")
            self.until("some steps", lambda game: game["steps"] > 10)
            self.server.stop(signal.SIGKILL)
        self.serve(http_proxy=proxy.url, no_proxy="localhost, 127.0.0.1")
        self.server.expect("directed by")
        self.assertEqual(proxy.connections, 0)

    def test_a_server_that_is_bound_to_ipv6_is_told_what_to_do_and_that_works(self):
        url = self.start_daemon_on_ipv6()
        self.prepare(SHIPPED)
        self.serve(IPV6)
        self.server.expect(r"no answer .*bind_address = ::1.* -l '\[::1\]:7420'")
        self.server.stop(signal.SIGKILL)
        self.serve({**IPV6, "director.url": url})
        self.server.expect("directed by")


if __name__ == "__main__":
    main()
