# Walks by the arrow keys, or else to an errand. Heals slowly, and cannot die.
extends Node

const ID := "p1"
const SPEED_MPS := 7.0
const HEALING_PER_S := 0.5

var pos := Vector3()
var health := 100.0
var kills := 0
var errand := Vector3()


func _process(delta_s: float) -> void:
	var east := Input.get_action_strength("ui_right") - Input.get_action_strength("ui_left")
	var south := Input.get_action_strength("ui_down") - Input.get_action_strength("ui_up")
	if east or south:
		pos += Vector3(east, 0, south).normalized() * SPEED_MPS * delta_s
	else:
		pos = pos.move_toward(errand, SPEED_MPS * delta_s)
	heal(HEALING_PER_S * delta_s)


func heal(points: float) -> void:
	health = clamp(health + points, 1, 100)


func director_report() -> Dictionary:
	return {"id": ID, "pos": pos, "health": health, "values": {"kills": kills}}
