"""config/openapi.json describes what the real daemon takes and sends."""
import http.server
import json
import threading

import jsonschema

from harness import SOURCE, Case, Daemon, exchange, main, wait_for

SPEC = json.loads((SOURCE / "config" / "openapi.json").read_text())
WORLD = "/v1/worlds/{id}"
PLAYER = {"id": "p1", "pos": [0, 0, 0], "health": 100}
SQUARE = {"vertices": [[0, 0, 0], [8, 0, 0], [8, 0, 8], [0, 0, 8]], "polygons": [[0, 1, 2, 3]]}


def resolve(node):
    if "$ref" not in node:
        return node
    found = SPEC
    for key in node["$ref"].split("/")[1:]:
        found = found[key]
    return found


def validate(instance, schema):
    jsonschema.Draft202012Validator({**schema, "components": SPEC["components"]}).validate(instance)


def body_of(operation):
    return operation["requestBody"]["content"]["application/json"]


def names_in(schema):
    return set(SPEC["components"]["schemas"][schema]["properties"])


class OpenApiTest(Case):
    def setUp(self):
        self.daemon = Daemon(self, {"extends": "city"})

    def call(self, route, body=None, expected=200, world="w"):
        """Holds both the request, unless it is meant to be refused, and the reply to the file."""
        method = "get" if body is None else "post"
        operation = SPEC["paths"][route][method]
        if body is not None and expected == 200:
            validate(body, body_of(operation)["schema"])
        status, text = exchange(self.daemon.port, method.upper(), route.replace("{id}", world),
                                None if body is None else json.dumps(body))
        self.assertEqual(status, expected, text)
        responses = operation["responses"]
        content = resolve(responses.get(str(status), responses["default"]))["content"]
        if "application/json" not in content:
            return text
        reply = json.loads(text)
        validate(reply, content["application/json"]["schema"])
        return reply

    def test_every_schema_is_sound(self):
        for schema in SPEC["components"]["schemas"].values():
            jsonschema.Draft202012Validator.check_schema(schema)

    def test_every_operation_takes_its_example_without_a_warning(self):
        self.daemon = Daemon(self, {"extends": "city"}, options=["-w"])
        for route, item in SPEC["paths"].items():
            with self.subTest(route=route):
                self.call(WORLD + "/open", {"reset": True})
                self.call(WORLD + "/frames", {"time": 0, "players": [PLAYER]})
                self.call(WORLD + "/map", {"mesh": SQUARE})
                if route == WORLD + "/delete":
                    self.call(WORLD + "/close", {})
                example = body_of(item["post"])["example"] if "post" in item else None
                reply = self.call(route, example)
                self.assertFalse(isinstance(reply, dict) and reply.get("warnings"))

    def test_a_player_may_have_any_resource_as_a_number(self):
        schema = {"$ref": "#/components/schemas/Player"}
        validate({**PLAYER, "ammo": 30, "max_ammo": 90}, schema)
        with self.assertRaises(jsonschema.ValidationError):
            validate({**PLAYER, "ammo": "full"}, schema)

    def test_the_daemon_knows_every_field_and_word_of_a_frame(self):
        schemas = SPEC["components"]["schemas"]
        where = {"pos": [1, 2, 3], "area": "street", "tags": ["any"]}
        player = {**where, "id": "p1", "facing": [1, 0, 0], "state": "alive", "values": {"a": 1},
                  "health": 80, "max_health": 120, "spent_health": 40}
        npc = {**where, "id": 5, "archetype": "cop", "health": 5, "max_health": 10,
               "state": "alert", "target": "p1", "visible": True}
        point = {"capacity": 2, **where, "pos": [40, 2, 3], "visible": False}
        item = {"id": 6, "name": "medkit", "pos": [1, 2, 3], "area": "street", "visible": True}
        event = {"id": 1, "type": "crime", "player": "p1", "npc": 5, "name": "theft", "amount": 1,
                 "source": "self", "reason": "why", "command": 9, "pos": [1, 2, 3], "open": True,
                 "area": "street", "unwitnessed": False, "self_defense": False, "item": 6,
                 "outcome": "won", "seconds": 5}
        names = {"encounter_ended": "ambush"}
        events = [{**event, "id": number, "type": kind, "name": names.get(kind, "theft")}
                  for number, kind in enumerate(schemas["Event"]["properties"]["type"]["enum"], 1)]
        frame = {"epoch": self.call(WORLD + "/open", {})["epoch"], "seq": 1, "time": 1, "ack": 0,
                 "partial": False, "values": {"hour": 22}, "players": [player], "npcs": [npc],
                 "spawn_points": [point], "items": [item], "events": events}
        for schema, sample in (("Frame", frame), ("Player", player), ("Npc", npc),
                               ("Item", item), ("SpawnPoint", point), ("Event", event)):
            self.assertEqual(names_in(schema), set(sample))
        self.assertEqual(self.call(WORLD + "/frames", frame)["warnings"], [])
        self.assertTrue(self.call(WORLD + "/frames", frame)["duplicate"])

    def test_the_replies_and_pushes_of_a_pursuit(self):
        pushes = []
        self.call(WORLD + "/open", {"callback": self.listen(pushes), "secret": "s", "seed": 1})
        npcs, kinds, ack = {}, set(), 0
        for second in range(90):
            crimes = [{"type": "crime", "player": "p1", "name": "murder"}] * (second == 15)
            player = {**PLAYER, "pos": [0 if second < 60 else 2000, 0, 0], "helth": 1}
            for command in self.call(WORLD + "/frames", {
                    "time": second, "ack": ack, "players": [player], "npcs": list(npcs.values()),
                    "events": crimes})["commands"]:
                ack = command["id"]
                kinds.add(command["type"])
                if command["type"] == "spawn":
                    npcs[command["npc"]] = {"id": command["npc"], "pos": command["pos"],
                                            "archetype": command["archetype"]}
            for route in (WORLD, WORLD + "/why", "/v1/status") * (second % 30 == 25):
                self.call(route)
        self.assertLessEqual({"spawn", "despawn", "order", "cue"}, kinds)
        callback = SPEC["paths"][WORLD + "/open"]["post"]["callbacks"]["push"]
        operation = callback["{$request.body#/callback}"]["post"]
        for headers, push in wait_for("a push", lambda: list(pushes)):
            validate(push, body_of(operation)["schema"])
            self.assertEqual(headers[operation["parameters"][0]["name"]], "s")

    def listen(self, pushes):
        class Handler(http.server.BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                pushes.append((self.headers, json.loads(body)))
                self.send_response(204)
                self.end_headers()
        server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}/"

    def test_refusals(self):
        self.call(WORLD + "/frames", {"seq": 5, "time": 5})
        for route, body, status, code in (
                ("/frames", {"time": 1}, 409, "time_went_backwards"),
                ("/frames", {"time": 5, "seq": 1}, 409, "stale_frame"),
                ("/frames", {"time": 5, "epoch": "other"}, 409, "wrong_epoch"),
                ("/open", {"save": "nonsense"}, 400, "bad_save")):
            self.assertEqual(self.call(WORLD + route, body, status)["error"]["code"], code)
        self.call(WORLD, expected=404, world="nowhere")
        self.daemon.config.write_text('{"extends": "city", "limits": {"npcs": "many"}}')
        self.assertTrue(self.call("/v1/reload", {}, 422)["error"]["errors"])
        self.daemon.config.write_text('{"extends": "city", "limits": {"npcs": 70}}')
        self.assertTrue(self.call("/v1/reload", {})["changed"])

    def test_what_the_file_forbids_the_daemon_refuses(self):
        self.call(WORLD + "/open", {})
        for route, body in (("/frames", {}), ("/frames", {"time": 1, "players": 3}),
                            ("/frames", {"time": 1, "seq": -1}), ("/open", {"difficulty": 101}),
                            ("/override", {"action": "dance"}), ("/map", {"links": [{}]}),
                            ("/map", {"mesh": {**SQUARE, "polygons": [[0, 1]]}}),
                            ("/map", {"mesh": {"file": "level.obj"}})):
            with self.subTest(route=route, body=body):
                with self.assertRaises(jsonschema.ValidationError):
                    validate(body, body_of(SPEC["paths"][WORLD + route]["post"])["schema"])
                self.call(WORLD + route, body, 400)


if __name__ == "__main__":
    main()
