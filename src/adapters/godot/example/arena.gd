# A city seen from above, for directord's built-in config. The player begins with a crime, and
# hits back unaided. DIRECTOR_URL and DIRECTOR_TOKEN name the daemon; EXAMPLE_SPEED hurries time.
extends Node2D

const Director := preload("res://addons/encounter_director/director.gd")
const Npc := preload("npc.gd")
const Player := preload("player.gd")

const PIXELS_PER_M := 4.0
const KILLS_PER_S := 0.5

var _npcs := {}
var _time_s := 0.0

onready var _director: Director = $Director
onready var _player: Player = $Player


func _enter_tree() -> void:
	if OS.has_environment("DIRECTOR_URL"):
		$Director.url = OS.get_environment("DIRECTOR_URL")
	$Director.token = OS.get_environment("DIRECTOR_TOKEN")
	Engine.time_scale = max(1, float(OS.get_environment("EXAMPLE_SPEED")))
	Engine.target_fps = 60


func _ready() -> void:
	_director.report_crime(Player.ID, "assault")


func _process(delta_s: float) -> void:
	if Input.is_action_just_pressed("ui_accept"):
		_director.report_crime(Player.ID, "assault")
	_hit_back(delta_s)
	if floor(_time_s + delta_s) > floor(_time_s):
		_show_status()
	_time_s += delta_s
	update()


func _draw() -> void:
	var center := get_viewport_rect().size / 2
	draw_circle(center, 6, Color.white)
	for npc in _npcs.values():
		var offset: Vector3 = (npc.pos - _player.pos) * PIXELS_PER_M
		draw_circle(center + Vector2(offset.x, offset.z), 5, Color.red if npc.order == "engage" else Color.gray)


func _hit_back(delta_s: float) -> void:
	for npc in _npcs.values():
		if npc.is_fighting():
			npc.health -= KILLS_PER_S * delta_s
			if npc.health <= 0:
				_director.report_killed(npc.id, Player.ID)
				_remove(npc.id)
			return


func _remove(id: String) -> void:
	var npc: Npc = _npcs.get(id)
	if _npcs.erase(id):
		npc.queue_free()


func _show_status() -> void:
	var meters := _director.get_meters(Player.ID)
	var status := "health %d, offline" % _player.health
	if meters:
		status = "health %d, phase %s, intensity %.2f, notoriety %d" % [
			_player.health, meters.phase, meters.intensity, meters.notoriety]
	print(status)
	$Status.text = status + "\nArrows walk. Space commits a crime."


func _on_spawn(command: Dictionary) -> void:
	print("spawn %s %s" % [command.npc, command.archetype])
	var npc := Npc.new()
	npc.id = command.npc
	npc.archetype = command.archetype
	npc.pos = command.pos
	npc.order = "engage" if command.has("player") else ""
	npc.player = _player
	npc.add_to_group("director_npcs")
	add_child(npc)
	_npcs[npc.id] = npc


func _on_despawn(command: Dictionary) -> void:
	print("despawn %s" % command.npc)
	_remove(command.npc)


func _on_transform(command: Dictionary) -> void:
	print("transform %s %s" % [command.npc, command.archetype])
	if _is_about_someone(command):
		_npcs[command.npc].archetype = command.archetype


func _on_order(command: Dictionary) -> void:
	print("order %s %s" % [command.npc, command.name])
	if _is_about_someone(command):
		_npcs[command.npc].order = command.name


func _on_cue(command: Dictionary) -> void:
	print("cue %s %s" % [command.name, command.get("label", "")])


func _is_about_someone(command: Dictionary) -> bool:
	if not _npcs.has(command.npc):
		_director.report_failed(command, "no such NPC")
	return _npcs.has(command.npc)
