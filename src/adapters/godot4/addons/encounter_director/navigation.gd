## Gathers a level's navigation regions into the one mesh that the director takes.
extends RefCounted

## In global coordinates.
var vertices: Array[Array] = []
var polygons: Array[PackedInt32Array] = []


## Adds every enabled region at or under a node.
func gather(node: Node) -> void:
	var solid := node as NavigationRegion3D
	var flat := node as NavigationRegion2D
	var first := vertices.size()
	if solid and solid.enabled and solid.navigation_mesh:
		for vertex: Vector3 in solid.global_transform * solid.navigation_mesh.get_vertices():
			vertices.append([vertex.x, vertex.y, vertex.z])
		for index: int in solid.navigation_mesh.get_polygon_count():
			_add_polygon(solid.navigation_mesh.get_polygon(index), first)
	elif flat and flat.enabled and flat.navigation_polygon:
		for vertex: Vector2 in flat.global_transform * flat.navigation_polygon.get_vertices():
			vertices.append([vertex.x, vertex.y])
		for index: int in flat.navigation_polygon.get_polygon_count():
			_add_polygon(flat.navigation_polygon.get_polygon(index), first)
	for child: Node in node.get_children():
		gather(child)


func _add_polygon(corners: PackedInt32Array, first_vertex: int) -> void:
	var renumbered := PackedInt32Array()
	for corner: int in corners:
		renumbered.append(first_vertex + corner)
	polygons.append(renumbered)
