## A wanted player in a corridor that turns a corner. LEVEL says what the director is told of it;
## see level_contract.py. The first spawn finds its place occupied.
extends "program.gd"

const SPEED := 5.0
const MANY_POLYGONS := 50000
const EXIT := {"exit": {"pos": Vector3(1042, 5, 38)}}

var spawns := 0


func _initialize() -> void:
	var level := OS.get_environment("LEVEL")
	Engine.time_scale = SPEED
	director.spawn.connect(on_spawn)
	start("level")
	add_actor("director_players", {"id": "p1", "pos": {"flat": Vector2(1002, 2)}.get(level, Vector3(1002, 5, 2))})
	await process_frame
	call("describe_" + level)
	while true:
		director.report_crime("p1", "assault")
		await create_timer(SPEED).timeout


# Both arms are the same resource, so only the transforms make the corner.
func describe_mesh() -> void:
	var arm := NavigationMesh.new()
	arm.set_vertices([Vector3(0, 0, 0), Vector3(40, 0, 0), Vector3(40, 0, 4), Vector3(0, 0, 4)])
	arm.add_polygon([0, 1, 2, 3])
	var corridor := add(root, Node3D.new(), {"position": Vector3(1000, 5, 0)})
	var first := add(corridor, NavigationRegion3D.new(), {"navigation_mesh": arm})
	add(first, NavigationRegion3D.new(), {
		"navigation_mesh": arm, "position": Vector3(44, 0, 0), "rotation_degrees": Vector3(0, -90, 0)})
	add(corridor, NavigationRegion3D.new(), {"navigation_mesh": arm, "position": Vector3(-40, 0, 0), "enabled": false})
	director.send_mesh(corridor, {"mesh": {"step_m": 0.25}, "objectives": EXIT})
	director.send_mesh(director)


func describe_baked() -> void:
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	var region := NavigationRegion3D.new()
	add(root, region, {"navigation_mesh": mesh, "position": Vector3(1002, 5, 2)})
	for box: AABB in [AABB(Vector3(-60, -1, -60), Vector3(120, 1, 120)), AABB(Vector3(10, 0, -60), Vector3(50, 1.2, 120))]:
		var shape := BoxShape3D.new()
		shape.size = box.size
		add(add(region, StaticBody3D.new(), {"position": box.get_center()}), CollisionShape3D.new(), {"shape": shape})
	region.bake_navigation_mesh(false)
	director.send_mesh(region)


func describe_flat() -> void:
	var floor_plan := NavigationPolygon.new()
	floor_plan.agent_radius = 0
	floor_plan.add_outline([
		Vector2(0, 0), Vector2(22, 0), Vector2(22, 20), Vector2(20, 20), Vector2(20, 2), Vector2(0, 2)])
	NavigationServer2D.bake_from_source_geometry_data(floor_plan, NavigationMeshSourceGeometryData2D.new())
	director.send_mesh(add(root, NavigationRegion2D.new(), {
		"navigation_polygon": floor_plan, "position": Vector2(1000, 0), "scale": Vector2(2, 2)}))


func describe_broken() -> void:
	director.send_map({"mesh": {
		"vertices": PackedVector3Array([Vector3(0, 0, 0), Vector3(1, 0, 0), Vector3(0, 0, 1)]),
		"polygons": [[0, 1, 2], [0, 1, 7]]}})


func describe_large() -> void:
	var strip := NavigationMesh.new()
	var vertices := PackedVector3Array()
	for i: int in MANY_POLYGONS + 2:
		vertices.append(Vector3(1000 + 0.1 * i, 5, 4 * (i % 2)))
	strip.set_vertices(vertices)
	for i: int in MANY_POLYGONS:
		strip.add_polygon([i, i + 1, i + 2])
	director.send_mesh(add(root, NavigationRegion3D.new(), {"navigation_mesh": strip}))


func describe_points() -> void:
	director.send_map({"objectives": EXIT})
	add_actor("director_spawn_points", {"pos": Vector3(1042, 5, 20), "capacity": 8, "visible": false})


func add(parent: Node, node: Node, properties: Dictionary) -> Node:
	for key: String in properties:
		node.set(key, properties[key])
	parent.add_child(node)
	return node


func on_spawn(command: Dictionary) -> void:
	var pos: Vector3 = command.pos
	print("spawn ", pos.x, " ", pos.y, " ", pos.z)
	spawns += 1
	if spawns == 1:
		director.report_failed(command, "occupied")
