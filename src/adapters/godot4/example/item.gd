## Lies where it was put. Whatever its name, it heals the player who picks it up.
extends "figure.gd"

const HEALING := 40.0

var id := ""
var item_name := ""


func _init() -> void:
	color = Color.GREEN
	scale = Vector3.ONE / 2
	add_to_group("director_items")


func director_report() -> Dictionary:
	return {"id": id, "name": item_name, "pos": global_position}
