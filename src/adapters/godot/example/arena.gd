# A city seen from above, for directord's built-in config or example.json. The player begins with a
# crime, and hits back and fetches items unaided. DIRECTOR_URL and DIRECTOR_TOKEN name the daemon;
# EXAMPLE_SPEED hurries time.
extends Node2D

const Director := preload("res://addons/encounter_director/director.gd")
const Item := preload("item.gd")
const Npc := preload("npc.gd")
const Player := preload("player.gd")

const PIXELS_PER_M := 4.0
const KILLS_PER_S := 0.5
const KILLS_TO_WIN := 50.0
const PICKUP_M := 1.0
const ORDER_COLORS := {"engage": Color.red, "follow": Color.cyan, "travel": Color.yellow}

var _npcs := {}
var _items := {}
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
	_clear_the_fallen()
	_fetch_items()
	_director.set_value("progress", min(1, _player.kills / KILLS_TO_WIN))
	if floor(_time_s + delta_s) > floor(_time_s):
		_show_status()
	_time_s += delta_s
	update()


func _draw() -> void:
	_draw_dot(_player.pos, 6, Color.white)
	for item in _items.values():
		_draw_dot(item.pos, 3, Color.green)
	for npc in _npcs.values():
		_draw_dot(npc.pos, 5 * sqrt(npc.strength), ORDER_COLORS.get(npc.order, Color.gray))


func _draw_dot(pos: Vector3, radius_px: float, color: Color) -> void:
	var offset := (pos - _player.pos) * PIXELS_PER_M
	draw_circle(get_viewport_rect().size / 2 + Vector2(offset.x, offset.z), radius_px, color)


func _hit_back(delta_s: float) -> void:
	for npc in _npcs.values():
		if npc.is_fighting():
			npc.health -= KILLS_PER_S * delta_s
			if npc.health <= 0:
				_director.report_killed(npc.id, Player.ID)
				_player.kills += 1
				_remove(_npcs, npc.id)
			return


# Those whom other NPCs have killed.
func _clear_the_fallen() -> void:
	for npc in _npcs.values():
		if npc.health <= 0:
			_director.report_killed(npc.id)
			_remove(_npcs, npc.id)


func _fetch_items() -> void:
	for item in _items.values():
		if item.pos.distance_to(_player.pos) <= PICKUP_M:
			print("picked_up %s" % item.id)
			_player.heal(Item.HEALING)
			_director.report_picked_up(item.id, Player.ID)
			_remove(_items, item.id)
	_player.errand = _items.values()[0].pos if _items else _player.pos


func _remove(nodes: Dictionary, id: String) -> void:
	var node: Node = nodes.get(id)
	if nodes.erase(id):
		node.queue_free()


func _show_status() -> void:
	var meters := _director.get_meters(Player.ID)
	var status := "health %d, offline" % _player.health
	if meters:
		status = "health %d, phase %s, intensity %.2f, target %.2f, notoriety %d" % [
			_player.health, meters.phase, meters.intensity, meters.get("target_intensity", 0),
			meters.notoriety]
		for track in meters.get("tracks", []):
			status += ", %s %d" % [track.name, track.level] if track.level > 0 else ""
	print(status)
	$Status.text = status + "\nArrows walk. Space commits a crime."


func _on_spawn(command: Dictionary) -> void:
	print("spawn %s %s %s" % [command.npc, command.archetype, command.get("label", "")])
	var npc := Npc.new()
	npc.id = command.npc
	npc.archetype = command.archetype
	npc.pos = command.pos
	npc.strength = command.strength
	npc.health = command.strength
	npc.order = "engage" if command.has("player") else ""
	npc.player = _player
	npc.crowd = _npcs
	npc.add_to_group("director_npcs")
	add_child(npc)
	_npcs[npc.id] = npc


func _on_despawn(command: Dictionary) -> void:
	print("despawn %s" % command.npc)
	_remove(_npcs, command.npc)


func _on_transform(command: Dictionary) -> void:
	print("transform %s %s" % [command.npc, command.archetype])
	if _is_about_someone(command):
		_npcs[command.npc].archetype = command.archetype


func _on_order(command: Dictionary) -> void:
	print("order %s %s" % [command.npc, command.name])
	if _is_about_someone(command):
		var npc: Npc = _npcs[command.npc]
		npc.order = command.name
		npc.post = command.get("pos", npc.pos)
		npc.target = command.get("target", "")
		if command.name == "engage" and command.has("pos") and not (command.has("player") or npc.target):
			npc.order = "hold"  # a raid: it takes the place, and fights whoever is there


func _on_cue(command: Dictionary) -> void:
	print("cue %s %s %s" % [command.name, command.get("label", ""), command.get("outcome", "")])


func _on_place_item(command: Dictionary) -> void:
	print("place_item %s %s" % [command.item, command.name])
	var item := Item.new()
	item.id = command.item
	item.item_name = command.name
	item.pos = command.pos
	item.add_to_group("director_items")
	add_child(item)
	_items[item.id] = item


func _on_remove_item(command: Dictionary) -> void:
	print("remove_item %s" % command.item)
	_remove(_items, command.item)


func _is_about_someone(command: Dictionary) -> bool:
	if not _npcs.has(command.npc):
		_director.report_failed(command, "no such NPC")
	return _npcs.has(command.npc)
