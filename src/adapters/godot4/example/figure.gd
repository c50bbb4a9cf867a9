## A coloured capsule that stands on the ground.
extends Node3D

var color := Color.WHITE:
	set(new_color):
		color = new_color
		_paint.albedo_color = new_color

var _paint := StandardMaterial3D.new()


func _ready() -> void:
	var capsule := CapsuleMesh.new()
	capsule.radius = 0.8
	capsule.height = 3.0
	capsule.material = _paint
	var body := MeshInstance3D.new()
	body.mesh = capsule
	body.position.y = capsule.height / 2
	add_child(body)
