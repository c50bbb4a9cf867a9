class_name EncounterDirector
extends Node
## Reports the game to directord, and emits each of its commands once, as a signal.
##
## A player joins the group "director_players", an NPC "director_npcs", an item that lies in the
## world "director_items", and a place that is good for a spawn "director_spawn_points". Each has a
## method director_report() that returns its entry in a frame. Set the exports before adding the node.
## [br][br]
## A command is a Dictionary as in director-protocol(7), with its pos as a Vector3.

## A spawn always has a strength.
signal spawn(command: Dictionary)
signal despawn(command: Dictionary)
signal transform(command: Dictionary)
signal order(command: Dictionary)
signal cue(command: Dictionary)
signal place_item(command: Dictionary)
signal remove_item(command: Dictionary)
signal online_changed(is_online: bool)
## Answers [method request_save].
signal saved(save: String)
signal warned(text: String)
## The daemon has lost the world's run, as in a failover, and the world is about to be opened again,
## with the latest save if there is one. A listener may call [method open] instead.
signal epoch_lost(has_save: bool)
## Answers [method ask]. The status is 0 if the daemon did not answer.
signal answered(route: String, status: int, text: String)
## A listener may change the frame before it is sent. Its "partial" counts only if may_be_partial.
signal frame_built(frame: Dictionary, may_be_partial: bool)

const Meshes := preload("navigation.gd")
const Session := preload("session.gd")
const Wire := preload("wire.gd")

const WARNINGS_MAX := 64

@export var url := "http://127.0.0.1:7420"
## This game's id at the daemon.
@export var world := "godot"
## For a daemon that has a token file.
@export var token := ""
@export_range(1, 60) var frames_per_second := 10.0
## Has effect only with a daemon on loopback. Replies carry commands too.
@export var receive_pushes := true
## 0 picks a free port.
@export_range(0, 65535) var push_port := 0
## How often a save is fetched and kept against the loss of the daemon. With 0, only those of
## [method request_save] are kept.
@export_range(0, 3600) var save_every_s := 30.0

var _session := Session.new()
var _values := {}
var _warnings: Array[String] = []  # the latest, which are not told again


func _init() -> void:
	_session.describe = _describe
	_session.commanded.connect(_obey)
	_session.warned.connect(_warn)
	_session.online_changed.connect(_on_online_changed)
	_session.saved.connect(saved.emit)
	_session.epoch_lost.connect(epoch_lost.emit)
	_session.answered.connect(answered.emit)


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS  # games save from their pause menus
	if not _session.aim(url, world, token):
		_warn("url must be like http://127.0.0.1:7420, not \"%s\"" % url)
		set_process(false)
	elif receive_pushes:
		_session.listen(push_port)


func _process(delta_s: float) -> void:
	_session.frame_every_s = 1.0 / clampf(frames_per_second, 1, 60)
	_session.save_every_s = save_every_s
	_session.step(0.0 if get_tree().paused else delta_s)


## Begins a new epoch, as after a level load. Options: save, reset, seed, difficulty.
func open(options: Dictionary = {}) -> void:
	_session.open(options)


## Takes the world out of the daemon's memory, as at a return to the main menu. When that is done,
## [signal online_changed] is emitted, and nothing more is sent until [method open].
func close() -> void:
	_session.add_errand("close", {})


## Asks for a string to keep in the game's save file. It comes by [signal saved].
func request_save() -> void:
	_session.add_errand("save", {})


## Calls any other route: one of the world's, such as "why", or "" for the world itself, or a whole
## path such as "/v1/status". With a Dictionary as its body it is a POST.
func ask(route: String, body: Variant = null) -> void:
	_session.add_errand(route, Wire.plain(body), Session.Purpose.QUESTION)


## For example {"action": "suspend", "duration_s": 30} during a cutscene, or
## {"action": "suspend_attacks"} during a mission, which leaves the crowd as it is.
func send_override(override: Dictionary) -> void:
	_session.add_errand("override", Wire.plain(override))


## Gives the world its own map, with the keys of "map" in directord.json(5), in place of the last.
## It is sent again whenever the world is opened, so a daemon that has lost it gets it back.
func send_map(map: Dictionary) -> void:
	var whole: Dictionary = Wire.plain(map)
	_session.set_map(whole)


## Sends the baked mesh of a NavigationRegion3D or a NavigationRegion2D, or of all that are under a
## node. [param map] is the rest of the map, such as links, or {"mesh": {"step_m": 0.3}}.
func send_mesh(root: Node, map: Dictionary = {}) -> void:
	var meshes := Meshes.new()
	if root.is_inside_tree():
		meshes.gather(root)
	if meshes.polygons.is_empty():
		_warn("no mesh is sent: %s holds no enabled, baked navigation region, or is not in the tree" % root.name)
		return
	var whole: Dictionary = Wire.plain(map)
	var mesh: Dictionary = whole.get("mesh", {})
	whole.mesh = mesh.merged({"vertices": meshes.vertices, "polygons": meshes.polygons})
	_session.set_map(whole)


## Queues any event of the protocol. It is sent with each frame until the daemon has taken it.
func report_event(event: Dictionary) -> void:
	var copy: Dictionary = Wire.plain(event)
	_session.add_event(copy)


func report_crime(player: String, crime: String) -> void:
	report_event({"type": "crime", "player": player, "name": crime})


func report_killed(npc: String, player: String = "") -> void:
	report_event({"type": "killed", "npc": npc, "player": player})


func report_picked_up(item: String, player: String) -> void:
	report_event({"type": "picked_up", "item": item, "player": player})


## An NPC that is captured, tamed or turned is as good as killed.
func report_neutralized(npc: String) -> void:
	report_event({"type": "neutralized", "npc": npc})


## For sleep or fast travel: long timers, such as cooldowns, move on by this much.
func report_time_skipped(seconds: float) -> void:
	report_event({"type": "time_skipped", "seconds": seconds})


## Ends an encounter with an outcome of the game's own, such as "paid".
func report_encounter_ended(encounter_name: String, outcome: String) -> void:
	report_event({"type": "encounter_ended", "name": encounter_name, "outcome": outcome})


## Tells the director that a command could not be carried out. For a spawn, the reason "occupied"
## says that the place is good, but that someone stands there just now.
func report_failed(command: Dictionary, reason: String) -> void:
	match command.type:
		"spawn":
			report_event({"type": "spawn_failed", "npc": command.npc, "reason": reason})
		"place_item":
			report_event({"type": "spawn_failed", "item": command.item, "reason": reason})
		_:
			report_event({"type": "command_failed", "command": command.id, "reason": reason})


## Sets a number, bool or String for the config to read, such as the progress that a story follows.
## It goes with every frame from now on. A player's own go under "values" in director_report().
func set_value(value_name: String, value: Variant) -> void:
	_values[value_name] = value


## A player's threat, intensity, target_intensity, tension, phase and notoriety, and tracks, which
## lists the name and level of each kind of notoriety. It is {} while the daemon is away.
func get_meters(player: String) -> Dictionary:
	return _session.meters.get(player, {})


func is_online() -> bool:
	return _session.is_online


func _describe(frame: Dictionary, may_be_partial: bool) -> Dictionary:
	frame.values = _values.duplicate()
	for kind: String in ["players", "npcs", "items", "spawn_points"]:
		var reports := _gather("director_" + kind)
		if reports or kind in ["players", "npcs"]:
			frame[kind] = reports
	frame_built.emit(frame, may_be_partial)
	return Wire.plain(frame)


func _gather(group: String) -> Array:
	var reports := []
	for node: Node in get_tree().get_nodes_in_group(group):
		if not node.has_method("director_report"):
			_warn("%s is in the group %s, but has no director_report()" % [node.name, group])
		elif not node.is_queued_for_deletion():
			reports.append(node.call("director_report"))
	return reports


# A type that this version does not know is skipped.
func _obey(command: Dictionary) -> void:
	match command.type:
		"spawn":
			spawn.emit(command.merged({"strength": 1.0}))
		"despawn":
			despawn.emit(command)
		"transform":
			transform.emit(command)
		"order":
			order.emit(command)
		"cue":
			cue.emit(command)
		"place_item" when place_item.get_connections().is_empty():
			_warn("the config has supplies, but nothing is connected to place_item")
			report_failed(command, "the game places no items")
		"place_item":
			place_item.emit(command)
		"remove_item":
			remove_item.emit(command)


func _on_online_changed(has_come_online: bool) -> void:
	if has_come_online:
		_warnings.clear()
	online_changed.emit(has_come_online)


func _warn(text: String) -> void:
	if text not in _warnings:
		_warnings.append(text)
		if _warnings.size() > WARNINGS_MAX:
			_warnings.pop_front()
		push_warning("director: " + text)
		warned.emit(text)
