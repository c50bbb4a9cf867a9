"""What engines really send gives the same result as a clean frame, at the real daemon."""
import http.client
import json
import re
import socket
from urllib.parse import quote, quote_plus

from harness import DEADLINE_S, DIRECTORD, Case, Child, Daemon, exchange, main

PLAYER = {"id": "p1", "pos": {"x": 1, "y": 2.5, "z": 3}, "facing": {"x": 1, "y": 0, "z": 0},
          "health": 80, "state": "alive"}
COP = {"id": "7", "archetype": "cop", "pos": {"x": 10, "y": 0, "z": 4}, "health": 0.5,
       "state": "combat", "target": "p1"}
CRIME = {"id": 10, "type": "crime", "player": "p1", "name": "assault", "self_defense": False}
FRAME = {"seq": 5, "time": 12, "players": [PLAYER], "npcs": [COP], "events": [CRIME]}
CLEAN = json.dumps(FRAME)
JSON_TYPE = {"Content-Type": "application/json"}


def changed(old, new, text=CLEAN):
    assert old in text, old
    return text.replace(old, new)


def with_keys(rename):
    return re.sub(r'"(\w+)":', lambda key: f'"{rename(key[1])}":', CLEAN)


def with_player_pos(text):
    return changed(json.dumps(PLAYER["pos"]), text)


def with_cop_pos(text):
    return changed(json.dumps(COP["pos"]), text)


class QuirksTest(Case):
    def setUp(self):
        self.daemon = Daemon(self, {"extends": "city"})
        self.worlds = 0

    def open_world(self):
        self.worlds += 1
        self.path = f"/v1/worlds/w{self.worlds}"
        self.daemon.call(self.path + "/open", {"seed": 1})

    def send(self, body, method="POST", headers=JSON_TYPE):
        body = body.encode() if isinstance(body, str) else body
        status, reply = exchange(self.daemon.port, method, self.path + "/frames", body, headers)
        return status, json.loads(reply)

    def result_of(self, answer):
        """The reply, and all that the daemon then knows, less what names the world."""
        status, reply = answer
        self.assertEqual(status, 200, reply)
        world = self.daemon.call(self.path)
        kept = {key: reply[key] for key in ("time", "players", "commands", "warnings")}
        return {**kept, "known": {key: world[key] for key in ("players", "npcs", "warnings")}}

    def result(self, body, **request):
        self.open_world()
        return self.result_of(self.send(body, **request))

    def assert_like_clean(self, *bodies, clean=CLEAN, **request):
        expected = self.result(clean)
        self.assertEqual(expected["warnings"], [])
        for body in bodies:
            with self.subTest(body=body, **request):
                self.assertEqual(self.result(body, **request), expected)

    def assert_warns(self, pattern):
        in_status, = [world for world in self.daemon.call("/v1/status")["worlds"]
                      if self.path.endswith("/" + world["id"])]
        for report in (in_status, self.daemon.call(self.path + "/why")):
            self.assertRegex("\n".join(each["message"] for each in report["warnings"]), pattern)

    def test_the_clean_frame_has_effects_to_compare(self):
        known = self.result(CLEAN)["known"]
        player, = known["players"]
        self.assertEqual((player["pos"], player["notoriety"]), (PLAYER["pos"], 1))
        self.assertGreater(player["threat"], 0)
        self.assertIn(("7", "combat"), [(npc["id"], npc["state"]) for npc in known["npcs"]])

    def test_any_content_type_or_none(self):
        self.assert_like_clean(CLEAN, headers={})
        for kind in ("text/plain; charset=utf-8", "application/x-www-form-urlencoded",
                     "application/octet-stream", "multipart/form-data"):
            self.assert_like_clean(CLEAN, headers={"Content-Type": kind})

    def test_put_for_post(self):
        self.assert_like_clean(CLEAN, method="PUT")

    def test_a_chunked_body(self):
        self.assert_like_clean([CLEAN[at:at + 7].encode() for at in range(0, len(CLEAN), 7)])

    def test_expect_is_answered_before_the_body_is_sent(self):
        expected = self.result(CLEAN)
        self.open_world()
        with socket.create_connection(("127.0.0.1", self.daemon.port), DEADLINE_S) as peer:
            peer.sendall(f"POST {self.path}/frames HTTP/1.1\r\nHost: 127.0.0.1\r\nExpect: "
                         f"100-continue\r\nContent-Length: {len(CLEAN)}\r\n\r\n".encode())
            self.assertIn(b" 100 ", peer.recv(64, socket.MSG_PEEK))
            peer.sendall(CLEAN.encode())
            with http.client.HTTPResponse(peer) as response:
                response.begin()
                answer = response.status, json.load(response)
        self.assertEqual(self.result_of(answer), expected)

    def test_a_byte_order_mark_or_a_trailing_nul(self):
        self.assert_like_clean("\ufeff" + CLEAN, CLEAN + "\0", "\ufeff" + CLEAN + "\r\n\0")

    def test_a_percent_encoded_body(self):
        lower_hex = re.sub("%..", lambda escape: escape[0].lower(), quote(CLEAN))
        self.assert_like_clean(quote(CLEAN), quote_plus(CLEAN), lower_hex)

    def test_pretty_printing_and_sorted_keys(self):
        self.assert_like_clean(json.dumps(FRAME, indent="\t", sort_keys=True).replace("\n", "\r\n"))

    def test_keys_and_enumerated_values_in_any_case(self):
        self.assert_like_clean(
            with_keys(str.upper), with_keys(lambda key: key.title().replace("_", "")),
            changed('"id"', '"iD"'), changed("combat", "Combat"), changed("alive", "ALIVE"),
            changed('"crime"', '"Crime"'))

    def test_integers_written_as_reals(self):
        for seq, event, npc in (("5.0", "10.0", "7.0"), ("5e0", "1E+1", "0.7e1")):
            body = changed('"seq": 5', f'"seq": {seq}', changed('"id": 10', f'"id": {event}'))
            self.assert_like_clean(changed('"7"', npc, body))
            self.assertTrue(self.send(CLEAN)[1]["duplicate"])

    def test_null_and_empty_containers_are_empty(self):
        bare = {"time": 1, "players": [{"id": "p1", "pos": [1, 2, 3]}]}
        for empty in (None, [], {}):
            player = {**bare["players"][0], "tags": empty, "facing": empty, "values": empty}
            frame = {**bare, "players": [player], "npcs": empty, "events": empty,
                     "spawn_points": empty, "values": empty}
            self.assert_like_clean(json.dumps(frame), clean=json.dumps(bare))
            for route in ("open", "save", "close"):
                status, reply = exchange(self.daemon.port, "POST", f"{self.path}/{route}",
                                         json.dumps(empty))
                self.assertEqual(status, 200, reply)

    def test_a_position_as_text_or_as_a_list(self):
        self.assert_like_clean(with_player_pos('"(1, 2.5, 3)"'), with_player_pos("[1, 2.5, 3]"),
                               with_player_pos('"(1.00, 2.50, 3.00)"'))

    def test_raw_control_characters_in_a_string(self):
        clean = changed("p1", r"p\t\n\u0001\u000b1")
        self.assert_like_clean(changed("p1", "p\t\n\x01\x0b1"), changed("p1", "p\t\n\x01\\v1"),
                               clean=clean)
        self.assertEqual(self.result(clean)["players"][0]["id"], "p\t\n\x01\x0b1")

    def test_64_bit_ids_are_not_rounded(self):
        for number in ("76561198000000001", "18446744073709551615", "-9223372036854775807"):
            self.assert_like_clean(changed('"p1"', number), clean=changed("p1", number))
            self.assertEqual(self.daemon.call(self.path)["players"][0]["id"], number)

    def test_a_number_that_is_not_finite_costs_one_entity(self):
        without_cop = self.result(json.dumps({**FRAME, "npcs": []}))
        for number in ("nan", "-nan", "NaN", "inf", "-inf", "Infinity", "1e+9999", "1e99999"):
            for pos in (f'{{"x": {number}, "y": 0, "z": 4}}', f'"({number}, 0, 4)"'):
                with self.subTest(pos=pos):
                    result = self.result(with_cop_pos(pos))
                    self.assertEqual(result["players"], without_cop["players"])
                    self.assertEqual(len(result["warnings"]), 1)
                    self.assert_warns(r'npcs\[0\]\.pos .*finite.*"7"')

    def test_luantis_null_for_nan_costs_one_entity(self):
        result = self.result(with_cop_pos('{"x": null, "y": 0, "z": 4}'))
        self.assertEqual(result["players"][0]["notoriety"], 1)
        self.assert_warns(r"npcs\[0\]\.pos .*finite")

    def test_a_decimal_comma_that_breaks_the_json_is_named(self):
        for body in (with_cop_pos('{"x":1,5,"y":0,"z":4}'), changed('"time": 12', '"time": 12,5'),
                     changed('"health": 0.5', '"health": 0,5')):
            with self.subTest(body=body):
                self.open_world()
                status, reply = self.send(body)
                self.assertEqual(status, 400)
                self.assertIn("decimal comma", reply["error"]["message"])

    def test_a_decimal_comma_that_lengthens_a_position_is_named(self):
        for pos in ("[1,5,0,4]", "[1,5,0,5,4]", "[1,5,0,5,4,5]", "[1,05,0,4]", '"(1,5, 0, 4)"',
                    '"(1,50, 0,00, 4,25)"'):
            with self.subTest(pos=pos):
                self.assertEqual(self.result(with_cop_pos(pos))["players"][0]["notoriety"], 1)
                self.assert_warns(r"npcs\[0\]\.pos .*decimal comma")

    def test_a_misspelling_shows_in_status_and_why(self):
        for right, wrong in (('"health": 80', '"helth": 80'), ('"cop"', '"copp"'),
                             ('"assault"', '"asault"'), ('"crime"', '"crme"'),
                             ('"npcs"', '"npc"'), ('"combat"', '"combatt"')):
            with self.subTest(wrong=wrong):
                self.result(changed(right, wrong))
                self.assert_warns(wrong.split(":")[0])

    def walk(self, step):
        self.open_world()
        for second in range(60):
            player = {"id": "p1", "pos": [second * stride for stride in step]}
            self.daemon.call(self.path + "/frames", {"time": second, "players": [player]})

    def test_wrong_units_or_a_wrong_axis_show_in_status_and_why(self):
        self.walk([3, 0, 4])
        self.assertEqual(self.daemon.call(self.path + "/why")["warnings"], [])
        self.walk([300, 0, 400])  # centimetres
        self.assert_warns("space.units_per_meter")
        self.walk([3, 4, 0])  # z is up
        self.assert_warns("space.up_axis")

    def test_directorctl_prints_the_warnings(self):
        self.result(changed('"health": 80', '"helth": 80'))
        for command in ("status", "why"):
            Child(self, "directorctl", [DIRECTORD.with_name("directorctl"), "--url",
                                        self.daemon.url, command]).expect('"helth"')


if __name__ == "__main__":
    main()
