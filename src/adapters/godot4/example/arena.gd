## An open square, for directord's built-in config or example.json. The player begins with a crime,
## and hits back and fetches items unaided. DIRECTOR_URL and DIRECTOR_TOKEN name the daemon;
## EXAMPLE_SPEED hurries time.
extends Node3D

# Once the editor has imported a project, the name EncounterDirector serves in place of this.
const Director := preload("res://addons/encounter_director/director.gd")
const Item := preload("item.gd")
const Npc := preload("npc.gd")
const Player := preload("player.gd")

const KILLS_PER_S := 0.5
const KILLS_TO_WIN := 50.0
const PICKUP_M := 1.0

var _npcs := {}
var _items := {}
var _time_s := 0.0

@onready var _director: Director = $Director
@onready var _player: Player = $Player
@onready var _status: Label = $Status


func _enter_tree() -> void:
	var director: Director = $Director
	if OS.has_environment("DIRECTOR_URL"):
		director.url = OS.get_environment("DIRECTOR_URL")
	director.token = OS.get_environment("DIRECTOR_TOKEN")
	Engine.time_scale = maxf(1, float(OS.get_environment("EXAMPLE_SPEED")))
	Engine.max_fps = 60


func _ready() -> void:
	_director.report_crime(Player.ID, "assault")


func _process(delta_s: float) -> void:
	if Input.is_action_just_pressed("ui_accept"):
		_director.report_crime(Player.ID, "assault")
	_hit_back(delta_s)
	_clear_the_fallen()
	_fetch_items()
	_director.set_value("progress", minf(1, _player.kills / KILLS_TO_WIN))
	if floorf(_time_s + delta_s) > floorf(_time_s):
		_show_status()
	_time_s += delta_s


func _hit_back(delta_s: float) -> void:
	for npc: Npc in _npcs.values():
		if npc.is_fighting():
			npc.health -= KILLS_PER_S * delta_s
			if npc.health <= 0:
				_director.report_killed(npc.id, Player.ID)
				_player.kills += 1
				_remove(_npcs, npc.id)
			return


# Those whom other NPCs have killed.
func _clear_the_fallen() -> void:
	for npc: Npc in _npcs.values():
		if npc.health <= 0:
			_director.report_killed(npc.id)
			_remove(_npcs, npc.id)


func _fetch_items() -> void:
	_player.errand = _player.position
	if _items.is_empty():
		return
	var item: Item = _items.values()[0]
	if item.position.distance_to(_player.position) > PICKUP_M:
		_player.errand = item.position
		return
	print("picked_up %s" % item.id)
	_player.heal(Item.HEALING)
	_director.report_picked_up(item.id, Player.ID)
	_remove(_items, item.id)


func _remove(nodes: Dictionary, id: Variant) -> void:
	var node: Node = nodes.get(id)
	if nodes.erase(id):
		node.queue_free()


func _show_status() -> void:
	var meters := _director.get_meters(Player.ID)
	var status := "health %d, offline" % _player.health
	if meters:
		status = "health %d, phase %s, intensity %.2f, target %.2f, notoriety %d" % [
			_player.health, meters.phase, meters.intensity, meters.target_intensity, meters.notoriety]
		for track: Dictionary in meters.tracks:
			status += ", %s %d" % [track.name, track.level] if track.level > 0 else ""
	print(status)
	_status.text = status + "\nArrows walk. Space commits a crime."


func _on_spawn(command: Dictionary) -> void:
	print("spawn %s %s %s" % [command.npc, command.archetype, command.get("label", "")])
	var npc := Npc.new()
	npc.id = command.npc
	npc.archetype = command.archetype
	npc.position = command.pos
	npc.strength = command.strength
	npc.health = command.strength
	npc.order = "engage" if command.has("player") else ""
	npc.player = _player
	npc.crowd = _npcs
	add_child(npc)
	_npcs[npc.id] = npc


func _on_despawn(command: Dictionary) -> void:
	print("despawn %s" % command.npc)
	_remove(_npcs, command.npc)


func _on_transform(command: Dictionary) -> void:
	print("transform %s %s" % [command.npc, command.archetype])
	var npc := _subject_of(command)
	if npc:
		npc.archetype = command.archetype
		npc.order = "engage" if command.has("player") else npc.order


func _on_order(command: Dictionary) -> void:
	print("order %s %s" % [command.npc, command.name])
	var npc := _subject_of(command)
	if npc:
		npc.order = command.name
		npc.post = command.get("pos", npc.position)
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
	item.position = command.pos
	add_child(item)
	_items[item.id] = item


func _on_remove_item(command: Dictionary) -> void:
	print("remove_item %s" % command.item)
	_remove(_items, command.item)


func _subject_of(command: Dictionary) -> Npc:
	if not _npcs.has(command.npc):
		_director.report_failed(command, "no such NPC")
	return _npcs.get(command.npc)
