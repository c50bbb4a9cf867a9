# Sends partial frames, waits for a failover, calls the other routes, and closes the world.
extends SceneTree

var director: Node = load("res://addons/encounter_director/director.gd").new()


func _initialize() -> void:
	Engine.target_fps = 60
	director.token = OS.get_environment("DIRECTOR_TOKEN")
	director.url = OS.get_environment("DIRECTOR_URL")
	director.world = "routes"
	var _connected := director.connect("frame_built", self, "on_frame_built")
	root.add_child(director)

	director.open({"seed": "seven", "difficulty": 1.5})
	yield(director, "online_changed")
	director.report_crime("p1", "assault")
	for _i in range(300):  # a burst of events must not push the crime out
		director.report_event({"type": "signal", "name": "bell"})
	director.request_save()
	yield(director, "saved")
	print("saved")
	print("epoch_lost ", yield(director, "epoch_lost"))
	for route in ["why", "/healthz", "nowhere", "/v1/reload", ""]:
		director.ask(route, {"/v1/reload": {}}.get(route))
		print("answered '%s' %d %s" % yield(director, "answered"))
	director.close()
	yield(director, "online_changed")
	yield(create_timer(0.5), "timeout")
	director.open()
	yield(director, "online_changed")
	print("done")
	quit()


func on_frame_built(frame: Dictionary, may_be_partial: bool) -> void:
	frame.partial = true
	frame.players = [{"id": "p1", "pos": Vector3()}]
	if not may_be_partial:
		frame.npcs = [{"id": "n1", "archetype": "cop", "pos": Vector3(500, 0, 0)}]
