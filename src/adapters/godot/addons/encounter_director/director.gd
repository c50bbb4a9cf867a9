# Reports the game to directord, and emits each of its commands once, as a signal.
#
# A player joins the group "director_players", an NPC "director_npcs", an item that lies in the
# world "director_items", and a place that is good for a spawn "director_spawn_points". Each has a
# method director_report() that returns its entry in a frame.
# Set the exports before adding the node.
extends Node

# A command is a Dictionary as in director-protocol(7), with `pos` as a Vector3.
# A spawn always has `strength`.
# warning-ignore-all:unused_signal
signal spawn(command)
signal despawn(command)
signal transform(command)
signal order(command)
signal cue(command)
signal place_item(command)
signal remove_item(command)
signal online_changed(is_online)
signal saved(save)
signal warned(text)
# The daemon has lost the world's run, as in a failover, and the world is about to be opened again,
# with the latest save if there is one. A listener may call open() instead.
signal epoch_lost(has_save)
signal answered(route, status, text)
# A listener may change the frame before it is sent. Its `partial` counts only if may_be_partial.
signal frame_built(frame, may_be_partial)

enum Purpose { ORDINARY, OWN_SAVE, QUESTION }

const Connection := preload("connection.gd")
const Meshes := preload("navigation.gd")
const PushListener := preload("push_listener.gd")

const COMMAND_TYPES := ["spawn", "despawn", "transform", "order", "cue", "place_item", "remove_item"]
const MAP_REFUSALS := [HTTPClient.RESPONSE_BAD_REQUEST, HTTPClient.RESPONSE_REQUEST_ENTITY_TOO_LARGE]
const RETRY_MS := 1000
const EVENTS_MAX := 4096
const OFFLINE_EVENTS_MAX := 256
const WARNINGS_MAX := 64
const EVENT_LIFE_S := 60.0  # an old crime is not answered when the daemon comes back

export var url := "http://127.0.0.1:7420"
export var world := "godot"
export var token := ""
export(float, 1, 60) var frames_per_second := 10.0
export var receive_pushes := true
export(int, 0, 65535) var push_port := 0  # 0 picks a free one
# How often a save is fetched and kept against the loss of the daemon. With 0, only those of
# request_save() are kept.
export(float, 0, 3600) var save_every_s := 30.0

var _connection := Connection.new()
var _listener: PushListener
var _time_s := 0.0
var _next_frame_s := 0.0
var _next_save_s := 0.0
var _retry_ms := 0
var _request := {}  # the one in flight: {route, body}, and more if it is an errand
var _is_outdated := false  # whether open() was called since that request was sent
var _open_options := {}
var _latest_save := ""
var _is_closed := false
var _epoch := ""
var _seq := 0
var _handled := 0
var _events := []  # of {event, time_s}
var _last_event := 0
var _last_event_sent := 0
var _errands := []  # of {route, body, last_event, purpose}
var _follows_frame := false
var _was_frame_taken := false
var _values := {}
var _map := {}
var _has_map := false  # an empty map is one too: it restores the config's
var _is_map_due := false
var _meters := {}
var _is_online := false
var _warnings := []  # the latest, which are not told again


func _ready() -> void:
	pause_mode = PAUSE_MODE_PROCESS  # games save from their pause menus
	frames_per_second = clamp(frames_per_second, 1, 60)
	if not _connection.aim(url, token):
		_warn("url must be like http://127.0.0.1:7420, not \"%s\"" % url)
		set_process(false)
	elif receive_pushes and _connection.is_loopback():
		_listener = PushListener.new()
		if not _listener.listen(push_port):
			_warn("cannot listen on push_port %d; commands come in replies" % push_port)
			_listener = null


func _process(delta_s: float) -> void:
	if not get_tree().paused:
		_time_s += delta_s
	if _listener:
		for body in _listener.poll():
			_take_commands(_parse(body))
	if not _request and not _is_closed and OS.get_ticks_msec() >= _retry_ms:
		_send_next()
	var answer := _connection.poll() if _request else {}
	if answer:
		_take_answer(answer.status, answer.text)


# Begins a new epoch, as after a level load. Options: save, reset, seed, difficulty.
func open(options: Dictionary = {}) -> void:
	_open_options = options.duplicate()
	_latest_save = options.save if options.get("save") is String else ""
	_is_outdated = not _request.empty()
	_is_closed = false
	_epoch = ""
	_events.clear()
	_errands.clear()
	_meters.clear()


# Asks for a string to keep in the game's save file. It comes by the signal `saved`.
func request_save() -> void:
	_add_errand("save", {})


# Takes the world out of the daemon's memory, as at a return to the main menu. When that is done,
# online_changed is emitted, and nothing more is sent until open().
func close() -> void:
	_add_errand("close", {})


# Calls any other route: one of the world's, such as "why", or "" for the world itself, or a whole
# path such as "/v1/status". With a body it is a POST. The answer comes by the signal `answered`.
func ask(route: String, body = null) -> void:
	_add_errand(route, _plain(body), Purpose.QUESTION)


# For example {"action": "suspend", "duration_s": 30} during a cutscene, or
# {"action": "suspend_attacks"} during a mission, which leaves the crowd as it is.
func send_override(override: Dictionary) -> void:
	_add_errand("override", _plain(override))


# Gives the world its own map, with the keys of `map` in directord.json(5), in place of the last.
# It is sent again whenever the world is opened, so a daemon that has lost it gets it back.
func send_map(map: Dictionary) -> void:
	_set_map(_plain(map))


# Sends the navigation mesh of a NavigationMeshInstance or a NavigationPolygonInstance, or of all
# that are under a node. `map` is the rest of the map, such as links, or {"mesh": {"step_m": 0.3}}.
func send_mesh(root: Node, map: Dictionary = {}) -> void:
	var mesh := Meshes.gather(root) if root.is_inside_tree() else {}
	if not mesh.get("polygons"):
		_warn("no mesh is sent: %s holds no enabled navigation mesh, or is not in the tree" % root.name)
		return
	var whole: Dictionary = _plain(map)
	for key in whole.get("mesh", {}):
		mesh[key] = whole.mesh[key]
	whole.mesh = mesh
	_set_map(whole)


# Queues any event of the protocol. It is sent with each frame until the daemon has taken it.
func report_event(event: Dictionary) -> void:
	_last_event += 1
	var numbered: Dictionary = _plain(event)
	numbered.id = _last_event
	_events.append({"event": numbered, "time_s": _time_s})
	while _events.size() > (EVENTS_MAX if _is_online else OFFLINE_EVENTS_MAX):
		_events.pop_front()


func report_crime(player: String, crime: String) -> void:
	report_event({"type": "crime", "player": player, "name": crime})


func report_killed(npc: String, player: String = "") -> void:
	report_event({"type": "killed", "npc": npc, "player": player})


func report_picked_up(item: String, player: String) -> void:
	report_event({"type": "picked_up", "item": item, "player": player})


# An NPC that is captured, tamed or turned is as good as killed.
func report_neutralized(npc: String) -> void:
	report_event({"type": "neutralized", "npc": npc})


# For sleep or fast travel: long timers, such as cooldowns, move on by this much.
func report_time_skipped(seconds: float) -> void:
	report_event({"type": "time_skipped", "seconds": seconds})


# Ends an encounter with an outcome of the game's own, such as "paid".
func report_encounter_ended(encounter_name: String, outcome: String) -> void:
	report_event({"type": "encounter_ended", "name": encounter_name, "outcome": outcome})


# Sets a number, bool or String for the config to read, such as the progress that a story follows.
# It goes with every frame from now on. A player's own go under "values" in director_report().
func set_value(value_name: String, value) -> void:
	_values[value_name] = value


# Tells the director that a command could not be carried out. For a spawn, the reason "occupied"
# says that the place is good, but that someone stands there just now.
func report_failed(command: Dictionary, reason: String) -> void:
	if command.type == "spawn":
		report_event({"type": "spawn_failed", "npc": command.npc, "reason": reason})
	elif command.type == "place_item":
		report_event({"type": "spawn_failed", "item": command.item, "reason": reason})
	else:
		report_event({"type": "command_failed", "command": command.id, "reason": reason})


# A player's threat, intensity, target_intensity, tension, phase and notoriety, and `tracks`, which
# lists the name and level of each kind of notoriety. It is {} while the daemon is away.
func get_meters(player: String) -> Dictionary:
	return _meters.get(player, {})


func is_online() -> bool:
	return _is_online


func _set_map(map: Dictionary) -> void:
	_map = map
	_has_map = true
	_is_map_due = true


func _add_errand(route: String, body, purpose: int = Purpose.ORDINARY) -> void:
	_errands.append({"route": route, "body": body, "last_event": _last_event, "purpose": purpose})


func _send_next() -> void:
	if not _epoch:
		var options := _open_options.duplicate()
		if _listener:
			options.callback = _listener.callback
			options.secret = _listener.secret
		_send({"route": "open", "body": options})
	elif _is_map_due:
		_is_map_due = false
		_send({"route": "map", "body": _map})
	elif _errands and _is_caught_up(_errands[0]):
		_send(_errands[0])
	elif _errands or _time_s >= _next_frame_s:
		_next_frame_s = _time_s + 1.0 / frames_per_second
		var frame := _build_frame()
		if _epoch:  # unless a listener has called open()
			_send({"route": "frames", "body": frame})


# An errand follows a frame, and every event that was reported before it.
func _is_caught_up(errand: Dictionary) -> bool:
	return _follows_frame and (_events.empty() or _events[0].event.id > errand.last_event)


func _send(request: Dictionary) -> void:
	_request = request
	_follows_frame = false
	if _epoch and request.get("purpose") != Purpose.QUESTION:
		request.body.epoch = _epoch
	var path: String = request.route
	if not path.begins_with("/"):
		path = ("/v1/worlds/%s/%s" % [world.percent_encode(), path]).trim_suffix("/")
	_connection.send(path, "" if request.body == null else to_json(request.body))


func _build_frame() -> Dictionary:
	while _events and _time_s - _events[0].time_s > EVENT_LIFE_S:
		_events.pop_front()
	var events := []
	for queued in _events:
		events.append(queued.event)
	_last_event_sent = _last_event
	_seq += 1
	var frame := {
		"seq": _seq, "time": _time_s, "ack": _handled, "events": events,
		"players": _gather("director_players"), "npcs": _gather("director_npcs"),
		"values": _values.duplicate(),
	}
	var items := _gather("director_items")
	if items:
		frame.items = items
	var spawn_points := _gather("director_spawn_points")
	if spawn_points:
		frame.spawn_points = spawn_points
	if get_signal_connection_list("frame_built"):
		emit_signal("frame_built", frame, _was_frame_taken)
		frame = _plain(frame)
	if not _was_frame_taken:
		var _was_partial := frame.erase("partial")
	_was_frame_taken = false
	return frame


func _gather(group: String) -> Array:
	var reports := []
	for node in get_tree().get_nodes_in_group(group):
		if not node.has_method("director_report"):
			_warn("%s is in the group %s, but has no director_report()" % [node.name, group])
		elif not node.is_queued_for_deletion():
			reports.append(_plain(node.director_report()))
	return reports


func _take_answer(status: int, text: String) -> void:
	var request := _request
	var reply := _parse(text)
	var is_ok := status == HTTPClient.RESPONSE_OK
	var is_current := not _is_outdated
	var purpose: int = request.get("purpose", Purpose.ORDINARY)
	_request = {}
	_is_outdated = false
	if is_current and request.has("purpose") and (is_ok or purpose != Purpose.ORDINARY):
		_errands.pop_front()
	if purpose == Purpose.QUESTION:
		emit_signal("answered", request.route, status, text)
		return
	if is_current and is_ok:
		_take_reply(request.route, reply)
	elif is_current:
		_take_refusal(request, status, reply.get("error", {}))
	if is_ok and request.route == "save" and purpose == Purpose.ORDINARY:
		emit_signal("saved", reply.get("save", ""))


func _take_refusal(request: Dictionary, status: int, error: Dictionary) -> void:
	var route: String = request.route
	var message: String = error.get("message", "")
	if route == "open":
		var option: String = "save" if status == HTTPClient.RESPONSE_REQUEST_ENTITY_TOO_LARGE else error.get("path", "")
		if _open_options.erase(option):
			_warn("opening without %s: %s" % [option, message])
		else:
			_back_off(status, message)
	elif error.get("code") in ["wrong_epoch", "unknown_world"]:
		_restore_world()
	elif status == HTTPClient.RESPONSE_CONFLICT:
		_epoch = ""  # the daemon has the world still
	elif route == "override" and status == HTTPClient.RESPONSE_BAD_REQUEST:
		_errands.pop_front()
		_warn("the override was refused: " + message)
	elif route == "map" and status in MAP_REFUSALS:
		_warn("the map was refused: " + message)
	elif status and request.get("purpose") == Purpose.OWN_SAVE:
		_warn("no recent save is kept: " + message)
	else:
		_is_map_due = _is_map_due or route == "map"
		_back_off(status, message)


func _back_off(status: int, message: String) -> void:
	_retry_ms = OS.get_ticks_msec() + RETRY_MS
	_meters.clear()
	_warn("%s answered %d: %s" % [url, status, message] if status else "no answer from " + url)
	_set_online(false)


# Whatever the daemon holds of the world may be hours old, so the save replaces it.
func _restore_world() -> void:
	var has_save := _latest_save != ""
	_epoch = ""
	if has_save:
		_open_options.save = _latest_save
	_warn("the daemon has lost the world's run; opening again with " + ("the latest save" if has_save else "no save"))
	emit_signal("epoch_lost", has_save)


func _take_reply(route: String, reply: Dictionary) -> void:
	match route:
		"open":
			_begin_epoch(reply.get("epoch", ""))
		"frames":
			_take_frame_reply(reply)
		"save":
			_latest_save = reply.get("save", "")
		"close":
			_epoch = ""
			_is_closed = true
			_meters.clear()
			_set_online(false)
	for text in reply.get("warnings", []):
		_warn(text)


func _begin_epoch(epoch: String) -> void:
	_epoch = epoch
	_seq = 0
	_handled = 0
	_was_frame_taken = false
	_next_save_s = 0.0
	_is_map_due = _has_map
	for once in ["save", "reset", "seed"]:
		var _was_given := _open_options.erase(once)
	for queued in _events.duplicate():
		if queued.event.get("type") == "command_failed":
			_events.erase(queued)


func _take_frame_reply(reply: Dictionary) -> void:
	while _events and _events[0].event.id <= _last_event_sent:
		_events.pop_front()
	_follows_frame = true
	_was_frame_taken = true
	if save_every_s > 0 and _time_s >= _next_save_s:
		_next_save_s = _time_s + save_every_s
		_add_errand("save", {}, Purpose.OWN_SAVE)
	_meters.clear()
	for player in reply.get("players", []):
		player.notoriety = int(player.notoriety)
		for track in player.get("tracks", []):
			track.level = int(track.level)
		_meters[player.id] = player
	_set_online(true)
	_take_commands(reply)


# The epoch is checked for each command, since a listener may call open().
func _take_commands(batch: Dictionary) -> void:
	for command in batch.get("commands", []):
		if not _epoch or batch.get("epoch") != _epoch or command.id <= _handled:
			continue
		command.id = int(command.id)
		_handled = command.id
		if command.has("pos"):
			command.pos = Vector3(command.pos.x, command.pos.y, command.pos.z)
		if command.expires >= _time_s and command.type in COMMAND_TYPES:
			_obey(command)


func _obey(command: Dictionary) -> void:
	if command.type == "spawn":
		command.strength = command.get("strength", 1.0)
	if command.type == "place_item" and get_signal_connection_list("place_item").empty():
		_warn("the config has supplies, but nothing is connected to place_item")
		report_failed(command, "the game places no items")
	else:
		emit_signal(command.type, command)


func _set_online(is_online: bool) -> void:
	if is_online != _is_online:
		_is_online = is_online
		if is_online:
			_warnings.clear()
		emit_signal("online_changed", is_online)


func _warn(text: String) -> void:
	if not text in _warnings:
		_warnings.append(text)
		if _warnings.size() > WARNINGS_MAX:
			_warnings.pop_front()
		push_warning("director: " + text)
		emit_signal("warned", text)


static func _parse(text: String) -> Dictionary:
	var is_object := text.begins_with("{") and validate_json(text) == ""
	return parse_json(text) if is_object else {}


# Copies a value with its vectors as arrays; as text they would lose digits.
static func _plain(value):
	match typeof(value):
		TYPE_VECTOR3:
			return [value.x, value.y, value.z]
		TYPE_VECTOR2:
			return [value.x, value.y]
		TYPE_DICTIONARY:
			var members := {}
			for key in value:
				members[key] = _plain(value[key])
			return members
		TYPE_ARRAY, TYPE_VECTOR3_ARRAY, TYPE_VECTOR2_ARRAY:
			var items := []
			for item in value:
				items.append(_plain(item))
			return items
	return value
