# Takes the node through saves, overrides and refusals.
extends SceneTree

const PLAYER := "Zoë \"\\\t"

var director: Node = load("res://addons/encounter_director/director.gd").new()


class Actor:
	extends Node
	var report: Dictionary

	func director_report() -> Dictionary:
		return report


func _initialize() -> void:
	add_actor("director_players", {"id": PLAYER, "pos": Vector3(1234.5, -0.25, 3)})
	add_actor("director_npcs", {"id": "lost", "archetype": "cop", "pos": Vector3(NAN, -INF, 0)})
	add_actor("director_npcs", {"id": "far", "archetype": "cop", "pos": Vector2(INF, 0)})
	director.token = OS.get_environment("DIRECTOR_TOKEN")
	director.url = OS.get_environment("DIRECTOR_URL")
	director.world = "scripted"
	director.receive_pushes = false
	var _connected := director.connect("warned", self, "on_warned")
	root.add_child(director)

	director.open({"save": "nonsense"})
	director.report_crime(PLAYER, "assault")
	yield(reach("wanted", "notoriety", 1), "completed")
	paused = true  # a save made in a pause holds what was reported just before it
	director.report_crime(PLAYER, "murder")
	director.report_crime(PLAYER, "murder")
	director.request_save()
	var save: String = yield(director, "saved")
	print("reached saved")
	paused = false
	director.open({"reset": true})
	yield(reach("reset", "notoriety", 0), "completed")
	director.open({"save": save})
	yield(reach("loaded", "notoriety", 2), "completed")
	director.send_override({"action": "dance"})
	director.send_override({"action": "set_phase", "phase": "relax", "duration_s": 600})
	yield(reach("overridden", "phase", "relax"), "completed")
	print("done")
	quit()


func add_actor(group: String, report: Dictionary) -> void:
	var actor := Actor.new()
	actor.report = report
	actor.add_to_group(group)
	root.add_child(actor)


func reach(step: String, meter: String, value) -> void:
	yield(self, "idle_frame")
	while director.get_meters(PLAYER).get(meter) != value:
		yield(self, "idle_frame")
	print("reached ", step)


func on_warned(text: String) -> void:
	print("warned ", text)
