## Takes the node through saves, overrides and refusals.
extends "program.gd"

const PLAYER := "Zoë \"\\\t"


func _initialize() -> void:
	add_actor("director_players", {"id": PLAYER, "pos": Vector3(1234.5, -0.25, 3)})
	add_actor("director_npcs", {"id": "lost", "archetype": "cop", "pos": Vector3(NAN, -INF, 0)})
	add_actor("director_npcs", {"id": "far", "archetype": "cop", "pos": Vector2(INF, 0)})
	director.receive_pushes = false
	start("scripted")

	director.open({"save": "nonsense"})
	director.report_crime(PLAYER, "assault")
	await reach("wanted", "notoriety", 1)
	paused = true  # a save made in a pause holds what was reported just before it
	director.report_crime(PLAYER, "murder")
	director.report_crime(PLAYER, "murder")
	director.request_save()
	var save: String = await director.saved
	print("reached saved")
	paused = false
	director.open({"reset": true})
	await reach("reset", "notoriety", 0)
	director.open({"save": save})
	await reach("loaded", "notoriety", 2)
	director.send_override({"action": "dance"})
	director.send_override({"action": "set_phase", "phase": "relax", "duration_s": 600})
	await reach("overridden", "phase", "relax")
	finish()


func reach(step: String, meter: String, value: Variant) -> void:
	while not is_same(director.get_meters(PLAYER).get(meter), value):
		await process_frame
	print("reached ", step)
