# Takes the node through tracks, an encounter at a place, outcomes, sleep and spectating.
extends SceneTree

var director: Node = load("res://addons/encounter_director/director.gd").new()


class Actor:
	extends Node
	var report: Dictionary

	func director_report() -> Dictionary:
		return report


func _initialize() -> void:
	Engine.target_fps = 60
	director.token = OS.get_environment("DIRECTOR_TOKEN")
	director.url = OS.get_environment("DIRECTOR_URL")
	director.world = "living"
	for signal_name in ["warned", "spawn", "cue"]:
		var _connected := director.connect(signal_name, self, "on_" + signal_name)
	root.add_child(director)
	var player := add_actor("director_players", {"id": "p1", "pos": Vector3()})

	director.send_override({"action": "start_encounter", "name": "camp", "pos": Vector3(100.5, 0, 20)})
	var command: Dictionary = yield(director, "spawn")
	yield(frames_later(), "completed")
	director.report_neutralized(command.npc)
	while yield(director, "cue").name != "encounter_ended":
		pass
	director.send_override({"action": "start_encounter", "name": "stranger"})
	yield(director, "spawn")
	director.report_encounter_ended("stranger", "paid")
	while yield(director, "cue").name != "encounter_ended":
		pass
	director.send_override({"action": "set_notoriety", "track": "kings", "value": 1})
	while director.get_meters("p1").notoriety == 0:
		yield(self, "idle_frame")
	for track in director.get_meters("p1").tracks:
		print("track ", track.name, " ", track.level)
	director.report_time_skipped(600)
	player.report.state = "spectating"
	yield(frames_later(), "completed")
	print("done")
	quit()


# A save follows a frame, so by then the daemon has seen all that came before.
func frames_later() -> void:
	yield(self, "idle_frame")
	director.request_save()
	yield(director, "saved")


func add_actor(group: String, report: Dictionary) -> Actor:
	var actor := Actor.new()
	actor.report = report
	actor.add_to_group(group)
	root.add_child(actor)
	return actor


func on_spawn(command: Dictionary) -> void:
	print("spawn %s %s %s" % [command.archetype, command.get("label", "-"), command.get("player", "-")])
	var _npc := add_actor("director_npcs", {"id": command.npc, "archetype": command.archetype, "pos": command.pos})


func on_cue(command: Dictionary) -> void:
	print("cue %s %s %s" % [command.name, command.get("label", "-"), command.get("outcome", "-")])


func on_warned(text: String) -> void:
	print("warned ", text)
