# Gathers a level's navigation meshes into the one mesh that the director takes.
extends Reference


# Returns {vertices, polygons} of every enabled instance at or under a node, in global coordinates.
static func gather(root: Node) -> Dictionary:
	var mesh := {"vertices": [], "polygons": []}
	var pending := [root]
	while pending:
		var node: Node = pending.pop_back()
		for child in node.get_children():
			pending.append(child)
		if node is NavigationMeshInstance and node.enabled and node.navmesh:
			_add(mesh, node.navmesh, node.global_transform)
		elif node is NavigationPolygonInstance and node.enabled and node.navpoly:
			_add(mesh, node.navpoly, node.global_transform)
	return mesh


# `part` is a NavigationMesh with a Transform, or a NavigationPolygon with a Transform2D.
static func _add(mesh: Dictionary, part: Resource, to_global) -> void:
	var first: int = mesh.vertices.size()
	for vertex in part.get_vertices():
		var pos = to_global.xform(vertex)
		mesh.vertices.append([pos.x, pos.y, pos.z] if pos is Vector3 else [pos.x, pos.y])
	for index in part.get_polygon_count():
		var corners := []
		for corner in part.get_polygon(index):
			corners.append(first + corner)
		mesh.polygons.append(corners)
