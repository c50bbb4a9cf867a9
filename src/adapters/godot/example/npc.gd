# As it is told, runs at the player and hits, keeps to a post, or runs away; else stands.
extends Node

const Player := preload("player.gd")

const SPEED_MPS := 6.0
const REACH_M := 3.0
const DAMAGE_PER_S := 2.0

var id := ""
var archetype := ""
var pos := Vector3()
var strength := 1.0
var health := 1.0
var order := ""
var post := Vector3()
var player: Player


func _process(delta_s: float) -> void:
	var stride := pos.direction_to(player.pos) * SPEED_MPS * delta_s
	if is_fighting():
		player.health -= DAMAGE_PER_S * strength * delta_s
	elif order == "engage":
		pos += stride
	elif order == "hold":
		pos = pos.move_toward(post, SPEED_MPS * delta_s)
	elif order in ["withdraw", "flee"]:
		pos -= stride


func is_fighting() -> bool:
	return order in ["engage", "hold"] and pos.distance_to(player.pos) <= REACH_M


func director_report() -> Dictionary:
	var report := {"id": id, "archetype": archetype, "pos": pos, "health": health, "max_health": strength}
	if order == "engage" or is_fighting():
		report.state = "combat" if is_fighting() else "alert"
		report.target = Player.ID
	return report
