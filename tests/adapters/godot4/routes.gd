## Sends partial frames, waits for a failover, calls the other routes, and closes the world.
extends "program.gd"


func _initialize() -> void:
	director.frame_built.connect(on_frame_built)
	start("routes")
	director.open({"seed": "seven", "difficulty": 1.5})
	await director.online_changed
	director.report_crime("p1", "assault")
	for _i in range(300):  # a burst of events must not push the crime out
		director.report_event({"type": "signal", "name": "bell"})
	director.request_save()
	await director.saved
	print("saved")
	print("epoch_lost ", await director.epoch_lost)
	for route: String in ["why", "/healthz", "nowhere", "/v1/reload", ""]:
		director.ask(route, {"/v1/reload": {}}.get(route))
		print("answered '%s' %d %s" % await director.answered)
	director.close()
	await director.online_changed
	await create_timer(0.5).timeout
	director.open()
	await director.online_changed
	finish()


func on_frame_built(frame: Dictionary, may_be_partial: bool) -> void:
	frame.partial = true
	frame.players = [{"id": "p1", "pos": Vector3i()}]
	if not may_be_partial:
		frame.npcs = [{"id": &"n1", "archetype": "cop", "pos": Vector3(500, 0, 0)}]
