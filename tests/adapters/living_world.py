"""A config with factions and authored encounters, each of which starts only by an override."""

ROUTE_END = {"x": 12, "z": 22}
ARRIVED_M = 8  # the director ends a journey this near to its last stop
NEVER = [{"input": "value", "name": "progress", "min": 2}]
ENCOUNTERS = {
    "camp": {"cast": {"bandit": 1}},
    "raid": {"cast": {"bandit": 1}, "warning_s": 2},
    "stranger": {"cast": {"trader": 1}, "attacks": False},
    "brawl": {"sides": [{"cop": 2}, {"bandit": 1}]},
    "help": {"cast": {"ranger": 1}},
    "caravan": {"cast": {"trader": 1}, "attacks": False, "route": ["east", "north"]},
}
LIVING_WORLD = {
    "version": 1,
    "values": {"progress": 0},
    "resources": {"health": {"kind": "defensive", "max": 100}},
    "factions": {"police": {"stance": "law", "enemies": ["outlaws"]}, "kings": {"stance": "law"},
                 "outlaws": {"stance": "hostile"}, "rangers": {"stance": "ally"},
                 "village": {"stance": "neutral"}},
    "archetypes": {"cop": {"faction": "police", "threat": 1},
                   "king": {"faction": "kings", "threat": 1},
                   "bandit": {"faction": "outlaws", "threat": 1},
                   "ranger": {"faction": "rangers", "threat": 1},
                   "trader": {"faction": "village", "threat": 0}},
    "regions": {"east": {"box": {"min": [10, 9, -2], "max": [14, 9, 2]}},
                "north": {"box": {"min": [10, 9, 20], "max": [14, 9, 24]}}},
    "arc": {"order": ["calm"]},
    "placement": {"min_distance_m": 10, "max_distance_m": 24, "despawn_distance_m": 120},
    "spawners": {
        "ambient": {"encounters": {name: {**keys, "when": NEVER}
                                   for name, keys in ENCOUNTERS.items()}},
        "notoriety": {"tracks": {
            name: {"faction": name, "crimes": crimes, "response_s": 3600, "lose_s": 3600,
                   "levels": [{"points": 20, "roster": [archetype]}]}
            for name, archetype, crimes in (
                ("police", "cop", {"assault": 1, "murder": 1}),
                ("kings", "king", {"hit_king": 1, "kill_king": 30}))}}},
}
