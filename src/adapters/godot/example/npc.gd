# Runs at the player and hits, if it is told to; runs away, if it is told to; else stands.
extends Node

const Player := preload("player.gd")

const SPEED_MPS := 6.0
const REACH_M := 3.0
const DAMAGE_PER_S := 2.0

var id := ""
var archetype := ""
var pos := Vector3()
var health := 1.0
var order := ""
var player: Player


func _process(delta_s: float) -> void:
	var stride := pos.direction_to(player.pos) * SPEED_MPS * delta_s
	if is_fighting():
		player.health -= DAMAGE_PER_S * delta_s
	elif order == "engage":
		pos += stride
	elif order in ["withdraw", "flee"]:
		pos -= stride


func is_fighting() -> bool:
	return order == "engage" and pos.distance_to(player.pos) <= REACH_M


func director_report() -> Dictionary:
	var report := {"id": id, "archetype": archetype, "pos": pos, "health": health}
	if order == "engage":
		report.state = "combat" if is_fighting() else "alert"
		report.target = Player.ID
	return report
