## As it is told, it attacks the player or another NPC, guards the player, walks to a post and keeps
## to it, or runs away; else it stands.
extends "figure.gd"

const Npc := preload("npc.gd")
const Player := preload("player.gd")

const RUN_MPS := 6.0
const WALK_MPS := 2.0
const REACH_M := 3.0
const DAMAGE_PER_S := 2.0
const KILLS_PER_S := 0.25
const ORDER_COLORS := {"engage": Color.RED, "follow": Color.CYAN, "travel": Color.YELLOW}

var id := ""
var archetype := ""
var strength := 1.0
var health := 1.0
var order := ""
var post := Vector3()
var target := ""  # the NPC that it is to engage, in place of the player
var player: Player
var crowd: Dictionary  # every NPC, by id


func _init() -> void:
	add_to_group("director_npcs")


func _process(delta_s: float) -> void:
	color = ORDER_COLORS.get(order, Color.GRAY)
	var foe := _foe()
	if foe and _reaches(foe):
		foe.health -= KILLS_PER_S * strength * delta_s
	elif foe:
		position = position.move_toward(foe.position, RUN_MPS * delta_s)
	elif is_fighting():
		player.health -= DAMAGE_PER_S * strength * delta_s
	elif (_hunts_player() or order == "follow") and not _reaches(player):
		position = position.move_toward(player.position, RUN_MPS * delta_s)
	elif order in ["hold", "travel"]:
		position = position.move_toward(post, (RUN_MPS if order == "hold" else WALK_MPS) * delta_s)
	elif order in ["withdraw", "flee"]:
		position -= position.direction_to(player.position) * RUN_MPS * delta_s


func is_fighting() -> bool:
	return (_hunts_player() or order == "hold") and _reaches(player)


func director_report() -> Dictionary:
	var report := {
		"id": id, "archetype": archetype, "pos": global_position, "health": health, "max_health": strength,
	}
	var foe := _foe()
	if foe:
		report.merge({"target": foe.id, "state": "combat" if _reaches(foe) else "alert"})
	elif _hunts_player() or is_fighting():
		report.merge({"target": Player.ID, "state": "combat" if is_fighting() else "alert"})
	return report


func _hunts_player() -> bool:
	return order == "engage" and not target


func _reaches(other: Node3D) -> bool:
	return position.distance_to(other.position) <= REACH_M


# The NPC that it is fighting, if any.
func _foe() -> Npc:
	if order == "follow":
		for npc: Npc in crowd.values():
			if npc.is_fighting():
				return npc
	return crowd.get(target) if order == "engage" else null
