## Takes the node through tracks, an encounter at a place, outcomes, sleep and spectating.
extends "program.gd"

signal encounter_ended


func _initialize() -> void:
	director.spawn.connect(on_spawn)
	director.cue.connect(on_cue)
	start("living")
	var player := add_actor("director_players", {"id": "p1", "pos": Vector3()})

	director.send_override({"action": "start_encounter", "name": "camp", "pos": Vector3(100.5, 0, 20)})
	var camper: String = (await director.spawn)["npc"]
	await frames_later()
	director.report_neutralized(camper)
	await encounter_ended
	director.send_override({"action": "start_encounter", "name": "stranger"})
	await director.spawn
	director.report_encounter_ended("stranger", "paid")
	await encounter_ended
	director.send_override({"action": "set_notoriety", "track": "kings", "value": 1})
	while director.get_meters("p1").get("notoriety", 0) == 0:
		await process_frame
	for track: Dictionary in director.get_meters("p1").tracks:
		print("track ", track.name, " ", track.level)
	director.report_time_skipped(600)
	player.report.state = "spectating"
	await frames_later()
	finish()


# A save follows a frame, so by then the daemon has seen all that came before.
func frames_later() -> void:
	await process_frame
	director.request_save()
	await director.saved


func on_spawn(command: Dictionary) -> void:
	print("spawn %s %s %s" % [command.archetype, command.get("label", "-"), command.get("player", "-")])
	add_actor("director_npcs", {"id": command.npc, "archetype": command.archetype, "pos": command.pos})


func on_cue(command: Dictionary) -> void:
	print("cue %s %s %s" % [command.name, command.get("label", "-"), command.get("outcome", "-")])
	if command.name == "encounter_ended":
		encounter_ended.emit()
