## Walks by the arrow keys, or else to an errand. Heals slowly, and cannot die.
extends "figure.gd"

const ID := "p1"
const SPEED_MPS := 7.0
const HEALING_PER_S := 0.5

var health := 100.0
var kills := 0
var errand := Vector3()


func _process(delta_s: float) -> void:
	var keys := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	var goal := position + Vector3(keys.x, 0, keys.y) * SPEED_MPS if keys else errand
	position = position.move_toward(goal, SPEED_MPS * delta_s)
	heal(HEALING_PER_S * delta_s)


func heal(points: float) -> void:
	health = clampf(health + points, 1, 100)


func director_report() -> Dictionary:
	return {"id": ID, "pos": global_position, "health": health, "values": {"kills": kills}}
