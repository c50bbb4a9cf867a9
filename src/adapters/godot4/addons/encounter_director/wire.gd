## Turns a game's values into the daemon's JSON, and back.
extends RefCounted


## Anything but a JSON object reads as {}.
static func parse(text: String) -> Dictionary:
	var json := JSON.new()
	return json.data if text.begins_with("{") and json.parse(text) == OK else {}


static func position(point: Variant) -> Vector3:
	var pos := Vector3()
	pos.x = point["x"]
	pos.y = point["y"]
	pos.z = point["z"]
	return pos


static func write(body: Dictionary) -> String:
	return JSON.stringify(body, "", false)


## Copies a value with its vectors as arrays; as text they would lose digits.
static func plain(value: Variant) -> Variant:
	match typeof(value):
		TYPE_FLOAT:
			var number: float = value
			# Godot would write null, which says "unchanged". The daemon names an infinite number.
			return INF if is_nan(number) else number
		TYPE_VECTOR3, TYPE_VECTOR3I:
			var solid: Vector3 = value
			return [solid.x, solid.y, solid.z] if solid.is_finite() else [INF, INF, INF]
		TYPE_VECTOR2, TYPE_VECTOR2I:
			var flat: Vector2 = value
			return [flat.x, flat.y] if flat.is_finite() else [INF, INF]
		TYPE_DICTIONARY:
			var members := {}
			for key: Variant in value:
				members[key] = plain(value[key])
			return members
		TYPE_ARRAY, TYPE_PACKED_VECTOR3_ARRAY, TYPE_PACKED_VECTOR2_ARRAY:
			var items := []
			for item: Variant in value:
				items.append(plain(item))
			return items
	return value
