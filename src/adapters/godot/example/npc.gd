# As it is told, it attacks the player or another NPC, guards the player, walks to a post and keeps
# to it, or runs away; else it stands.
extends Node

const Player := preload("player.gd")

const RUN_MPS := 6.0
const WALK_MPS := 2.0
const REACH_M := 3.0
const DAMAGE_PER_S := 2.0
const KILLS_PER_S := 0.25

var id := ""
var archetype := ""
var pos := Vector3()
var strength := 1.0
var health := 1.0
var order := ""
var post := Vector3()
var target := ""  # the NPC that it is to engage, in place of the player
var player: Player
var crowd: Dictionary  # every NPC, by id


func _process(delta_s: float) -> void:
	var foe := _foe()
	if foe:
		if _close_in(foe.pos, delta_s):
			foe.health -= KILLS_PER_S * strength * delta_s
	elif is_fighting():
		player.health -= DAMAGE_PER_S * strength * delta_s
	elif hunts_player() or order == "follow":
		var _is_there := _close_in(player.pos, delta_s)
	elif order in ["hold", "travel"]:
		pos = pos.move_toward(post, (RUN_MPS if order == "hold" else WALK_MPS) * delta_s)
	elif order in ["withdraw", "flee"]:
		pos -= pos.direction_to(player.pos) * RUN_MPS * delta_s


func hunts_player() -> bool:
	return order == "engage" and not target


func is_fighting() -> bool:
	return (hunts_player() or order == "hold") and pos.distance_to(player.pos) <= REACH_M


func director_report() -> Dictionary:
	var report := {"id": id, "archetype": archetype, "pos": pos, "health": health, "max_health": strength}
	var foe := _foe()
	if foe:
		report.state = "combat" if pos.distance_to(foe.pos) <= REACH_M else "alert"
		report.target = foe.id
	elif hunts_player() or is_fighting():
		report.state = "combat" if is_fighting() else "alert"
		report.target = Player.ID
	return report


# The NPC that it is fighting, if any.
func _foe() -> Node:
	if order == "follow":
		for npc in crowd.values():
			if npc.is_fighting():
				return npc
	return crowd.get(target) if order == "engage" else null


# Returns whether it is within reach.
func _close_in(goal: Vector3, delta_s: float) -> bool:
	if pos.distance_to(goal) <= REACH_M:
		return true
	pos = pos.move_toward(goal, RUN_MPS * delta_s)
	return false
