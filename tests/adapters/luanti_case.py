"""Runs a real Luanti server, with a real client joined, against the real daemon."""
import json
import math
import os
import shutil
import socket
from pathlib import Path

from harness import ADAPTERS, TOKEN, Case, Child, Daemon, free_port, need_engine, wait_for
from relay import Relay

if os.environ.get("DIRECTOR_TEST_LUANTI") == "current":
    SERVER = need_engine("tests/adapters/fetch.sh", "luantiserver")
else:
    SERVER = need_engine("Debian's minetest-server", "/usr/lib/minetest/minetestserver",
                         "minetestserver")
CLIENT = need_engine("Debian's minetest", "/usr/games/minetest", "minetest")
MOBS_REDO = need_engine("Debian's minetest-mod-mobs-redo",
                        "/usr/share/games/minetest/mods/mobs_redo")

SHIPPED = {"extends": str(ADAPTERS / "luanti" / "config.json")}
NO_SPAWNERS = {**SHIPPED, "spawners": None,
               "archetypes": {"statue": {"extends": "villager"}, "robot": {"extends": "bandit"},
                              "archer": {"extends": "bandit"}}}
OFFLINE = {"serverlist_url": "", "update_information_url": "", "contentdb_url": ""}
SERVER_SETTINGS = {
    **OFFLINE, "bind_address": "127.0.0.1", "ipv6_server": "false", "server_announce": "false",
    "prometheus_listener_address": "127.0.0.1:0",
    "secure.http_mods": "director", "enable_damage": "true", "mobs_spawn": "false",
    "mg_name": "flat", "mg_flags": "nocaves,nodungeons,light,nodecorations,nobiomes,noores",
    "static_spawnpoint": "0,9,0", "max_block_generate_distance": 4, "max_block_send_distance": 4,
    "director.world": "w", "director.token": TOKEN,
    "director.archetypes": "statue=puppet:statue, robot = puppet:robot, archer=puppet:archer",
    "director.items": "snack = flowers:mushroom_brown 2",
}
CLIENT_SETTINGS = {**OFFLINE, "video_driver": "null", "enable_sound": "false", "fps_max": 10,
                   "fps_max_unfocused": 10, "enable_shaders": "false",
                   "enable_remote_media_server": "false"}


def write_settings(path, settings):
    path.write_text("".join(f"{name} = {value}\n" for name, value in settings.items()))
    return path


def at(x, z, y=9):
    return {"x": x, "y": y, "z": z}


def distance(a, b):
    return math.hypot(a["x"] - b["x"], a["z"] - b["z"])


class LuantiCase(Case):
    def prepare(self, config):
        self.daemon = Daemon(self, config, needs_token=True)
        self.relay = Relay(self, self.daemon)
        self.home = self.new_folder()
        self.world = self.home / "world"
        for mod in (ADAPTERS / "luanti", Path(MOBS_REDO), Path(__file__).parent / "luanti_puppet"):
            shutil.copytree(mod, self.world / "worldmods" / mod.name)
        self.requests = 0

    def serve(self, settings=None, **variables):
        self.port = free_port(socket.SOCK_DGRAM)
        config = write_settings(self.home / "server.conf", {
            **SERVER_SETTINGS, "port": self.port, "director.url": self.relay.url,
            **(settings or {})})
        self.server = Child(self, "server", [
            SERVER, "--config", config, "--world", self.world, "--gameid", "minetest",
            "--logfile", ""], HOME=str(self.home), **variables)

    def play(self, settings=None):
        self.serve(settings)
        self.server.expect("listening on")
        config = write_settings(self.home / "client.conf", CLIENT_SETTINGS)
        Child(self, "client", [
            CLIENT, "--config", config, "--address", "127.0.0.1", "--port", self.port,
            "--name", "bot", "--password", "", "--go", "--logfile", ""], HOME=str(self.home))
        self.until("the player's meters", lambda game: game.get("meters"))

    def do(self, action, *arguments):
        self.requests += 1
        since = len(self.server.lines)
        draft = self.world / "draft.json"
        draft.write_text(
            json.dumps({"id": self.requests, "action": action, "arguments": arguments}))
        draft.rename(self.world / "request.json")
        return json.loads(self.server.expect(rf"answer {self.requests} (.*)", since)[1])

    def until(self, what, condition):
        return wait_for(what, lambda: condition(self.do("look")))

    def entities(self, key, value):
        return [entity for entity in self.do("look")["entities"] or [] if entity[key] == value]

    def reported(self, npc_id):
        npcs = self.relay.requests("frames")[-1]["npcs"] or []
        return next((npc for npc in npcs if npc["id"] == npc_id), {})

    def command(self, kind, **fields):
        """Adds a command to every reply from now on, and waits until it is acknowledged."""
        number = len(self.relay.commands) + 1
        self.relay.commands.append({"id": number, "type": kind, "expires": 1e6, **fields})
        wait_for("the ack", lambda: self.relay.requests("frames")[-1]["ack"] == number)
        return number

    def spawn(self, npc, archetype, pos, **fields):
        self.command("spawn", npc=npc, archetype=archetype, pos=pos, **{"radius": 2, **fields})

    def wait_for_map(self, *places):
        for pos in places:
            wait_for("the map", lambda: self.do("is_active", pos))

    def failures(self):
        return {event["npc"]: event["reason"] for event in self.relay.events("spawn_failed")
                if "npc" in event}

    def warnings(self):
        return [text for reply in self.relay.replies("frames") for text in reply["warnings"]]
