# A wanted player in a corridor that turns a corner. LEVEL says what the director is told of it;
# see level_contract.py. The first spawn finds its place occupied.
extends SceneTree

const SPEED := 5.0
const MANY_POLYGONS := 50000

var director: Node = load("res://addons/encounter_director/director.gd").new()
var level := OS.get_environment("LEVEL")
var spawns := 0


class Actor:
	extends Node
	var report: Dictionary

	func director_report() -> Dictionary:
		return report


func _initialize() -> void:
	Engine.time_scale = SPEED
	Engine.target_fps = 60
	director.token = OS.get_environment("DIRECTOR_TOKEN")
	director.url = OS.get_environment("DIRECTOR_URL")
	director.world = "level"
	var _connected := director.connect("warned", self, "on_warned")
	_connected = director.connect("spawn", self, "on_spawn")
	root.add_child(director)
	var pos = Vector3(1002, 5, 2)
	if level == "flat":
		pos = Vector2(1002, 2)
	add_actor("director_players", {"id": "p1", "pos": pos})
	yield(self, "idle_frame")
	call("describe_" + level)
	while true:
		director.report_crime("p1", "assault")
		yield(create_timer(SPEED), "timeout")


# Both arms are the same resource, so only the transforms make the corner.
func describe_mesh() -> void:
	var arm := NavigationMesh.new()
	arm.set_vertices([Vector3(0, 0, 0), Vector3(40, 0, 0), Vector3(40, 0, 4), Vector3(0, 0, 4)])
	arm.add_polygon([0, 1, 2, 3])
	var corridor := add(root, Navigation.new(), {"translation": Vector3(1000, 5, 0)})
	var first := add(corridor, NavigationMeshInstance.new(), {"navmesh": arm})
	var _node := add(first, NavigationMeshInstance.new(), {
		"navmesh": arm, "translation": Vector3(44, 0, 0), "rotation_degrees": Vector3(0, -90, 0)})
	_node = add(corridor, NavigationMeshInstance.new(), {
		"navmesh": arm, "translation": Vector3(-40, 0, 0), "enabled": false})
	director.send_mesh(corridor, {"mesh": {"step_m": 0.25}, "objectives": {"exit": {"pos": Vector3(1042, 5, 38)}}})
	director.send_mesh(director)


func describe_flat() -> void:
	var floor_plan := NavigationPolygon.new()
	floor_plan.add_outline([
		Vector2(0, 0), Vector2(22, 0), Vector2(22, 20), Vector2(20, 20), Vector2(20, 2), Vector2(0, 2)])
	floor_plan.make_polygons_from_outlines()
	var corridor := add(root, Navigation2D.new(), {"position": Vector2(1000, 0), "scale": Vector2(2, 2)})
	director.send_mesh(add(corridor, NavigationPolygonInstance.new(), {"navpoly": floor_plan}))


func describe_broken() -> void:
	director.send_map({"mesh": {
		"vertices": PoolVector3Array([Vector3(0, 0, 0), Vector3(1, 0, 0), Vector3(0, 0, 1)]),
		"polygons": [[0, 1, 2], [0, 1, 7]]}})


func describe_large() -> void:
	var strip := NavigationMesh.new()
	var vertices := []
	for i in MANY_POLYGONS + 2:
		vertices.append(Vector3(1000 + 0.1 * i, 5, 4 * (i % 2)))
	strip.set_vertices(vertices)
	for i in MANY_POLYGONS:
		strip.add_polygon([i, i + 1, i + 2])
	director.send_mesh(add(root, NavigationMeshInstance.new(), {"navmesh": strip}))


func describe_points() -> void:
	director.send_map({"objectives": {"exit": {"pos": Vector3(1042, 5, 38)}}})
	add_actor("director_spawn_points", {"pos": Vector3(1042, 5, 20), "capacity": 8, "visible": false})


func add(parent: Node, node: Node, properties: Dictionary) -> Node:
	for key in properties:
		node.set(key, properties[key])
	parent.add_child(node)
	return node


func add_actor(group: String, report: Dictionary) -> void:
	add(root, Actor.new(), {"report": report}).add_to_group(group)


func on_spawn(command: Dictionary) -> void:
	print("spawn ", command.pos.x, " ", command.pos.y, " ", command.pos.z)
	spawns += 1
	if spawns == 1:
		director.report_failed(command, "occupied")


func on_warned(text: String) -> void:
	print("warned ", text)
