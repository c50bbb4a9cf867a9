## The conversation with the daemon: epochs, acknowledgements, resent events and saves.
extends RefCounted

signal commanded(command: Dictionary)
signal online_changed(is_online: bool)
signal saved(save: String)
signal warned(text: String)
signal epoch_lost(has_save: bool)
signal answered(route: String, status: int, text: String)

enum Purpose { ROUTINE, ERRAND, OWN_SAVE, QUESTION }

const Connection := preload("connection.gd")
const PushListener := preload("push_listener.gd")
const Wire := preload("wire.gd")

const RETRY_MS := 1000
const EVENTS_MAX := 4096
const OFFLINE_EVENTS_MAX := 256
const EVENT_LIFE_S := 60.0  # an old crime is not answered when the daemon comes back

## Takes a frame's bookkeeping and whether it may be partial, and returns the whole frame.
var describe: Callable
var frame_every_s := 0.1
var save_every_s := 0.0
## By player.
var meters := {}
var is_online := false

var _url := ""
var _world_path := ""
var _connection := Connection.new()
var _listener: PushListener
var _time_s := 0.0
var _next_frame_s := 0.0
var _next_save_s := 0.0
var _retry_ms := 0
var _in_flight: Request
var _open_options := {}
var _latest_save := ""
var _is_closed := false
var _epoch := ""
var _seq := 0
var _handled := 0
var _events: Array[QueuedEvent] = []
var _last_event := 0
var _errands: Array[Request] = []
var _follows_frame := false
var _was_frame_taken := false
var _map: Variant = null  # an empty map is one too: it restores the config's
var _is_map_due := false


class Request:
	var route: String
	var body: Variant  # a Dictionary, or null for a GET
	var purpose := Purpose.ROUTINE
	var last_event := 0  # the last that was reported before it
	var is_outdated := false  # open() was called while it was in flight


class QueuedEvent:
	var id: int
	var time_s: float
	var fields: Dictionary


## Returns false if the URL is not one.
func aim(url: String, world: String, token: String) -> bool:
	_url = url
	_world_path = "/v1/worlds/" + world.uri_encode()
	return _connection.aim(url, token)


func listen(port: int) -> void:
	if _connection.is_loopback():
		_listener = PushListener.new()
		if not _listener.listen(port):
			_listener = null
			warned.emit("cannot listen on push_port %d; commands come in replies" % port)


func step(elapsed_s: float) -> void:
	_time_s += elapsed_s
	if _listener:
		for body: String in _listener.poll():
			_take_commands(Wire.parse(body))
	if not _in_flight and not _is_closed and Time.get_ticks_msec() >= _retry_ms:
		_send_next()
	if _in_flight and _connection.poll():
		_take_answer(_connection.status, _connection.text)


func open(options: Dictionary) -> void:
	_open_options = options.duplicate()
	_latest_save = options.save if options.get("save") is String else ""
	if _in_flight:
		_in_flight.is_outdated = true
	_is_closed = false
	_epoch = ""
	_events.clear()
	_errands.clear()
	meters.clear()


func add_errand(route: String, body: Variant, purpose := Purpose.ERRAND) -> void:
	var errand := _new_request(route, body)
	errand.purpose = purpose
	_errands.append(errand)


func add_event(fields: Dictionary) -> void:
	_last_event += 1
	fields.id = _last_event
	var event := QueuedEvent.new()
	event.id = _last_event
	event.time_s = _time_s
	event.fields = fields
	_events.append(event)
	while _events.size() > (EVENTS_MAX if is_online else OFFLINE_EVENTS_MAX):
		_events.pop_front()


func set_map(map: Dictionary) -> void:
	_map = map
	_is_map_due = true


func _new_request(route: String, body: Variant) -> Request:
	var request := Request.new()
	request.route = route
	request.body = body
	request.last_event = _last_event
	return request


func _send_next() -> void:
	if not _epoch:
		var pushes := {"callback": _listener.callback, "secret": _listener.secret} if _listener else {}
		_send(_new_request("open", _open_options.merged(pushes, true)))
	elif _is_map_due:
		_is_map_due = false
		_send(_new_request("map", _map))
	elif _errands and _is_caught_up(_errands[0]):
		_send(_errands[0])
	elif _errands or _time_s >= _next_frame_s:
		_next_frame_s = _time_s + frame_every_s
		_send_frame()


# An errand follows a frame, and every event that was reported before it.
func _is_caught_up(errand: Request) -> bool:
	return _follows_frame and (_events.is_empty() or _events[0].id > errand.last_event)


func _send_frame() -> void:
	while _events and _time_s - _events[0].time_s > EVENT_LIFE_S:
		_events.pop_front()
	var events := []
	for event: QueuedEvent in _events:
		events.append(event.fields)
	_seq += 1
	var request := _new_request("frames", null)  # before the game can report more
	var frame: Dictionary = describe.call(
		{"seq": _seq, "time": _time_s, "ack": _handled, "events": events}, _was_frame_taken)
	if not _was_frame_taken:
		frame.erase("partial")
	_was_frame_taken = false
	request.body = frame
	if _epoch:  # unless the game has called open() meanwhile
		_send(request)


func _send(request: Request) -> void:
	_in_flight = request
	_follows_frame = false
	var text := ""
	if request.body is Dictionary:
		var body: Dictionary = request.body
		if _epoch and request.purpose != Purpose.QUESTION:
			body.epoch = _epoch
		text = Wire.write(body)
	var route := request.route
	_connection.send(route if route.begins_with("/") else (_world_path + "/" + route).trim_suffix("/"), text)


func _take_answer(status: int, text: String) -> void:
	var request := _in_flight
	var is_ok := status == HTTPClient.RESPONSE_OK
	_in_flight = null
	if is_ok or request.purpose != Purpose.ERRAND:
		_errands.erase(request)
	if request.purpose == Purpose.QUESTION:
		answered.emit(request.route, status, text)
		return
	var reply := Wire.parse(text)
	if not request.is_outdated and is_ok:
		_take_reply(request, reply)
	elif not request.is_outdated:
		var error: Dictionary = reply.get("error", {})
		_take_refusal(request, status, error)
	if is_ok and request.route == "save" and request.purpose == Purpose.ERRAND:
		saved.emit(reply.get("save", ""))


func _take_refusal(request: Request, status: int, error: Dictionary) -> void:
	var message: String = error.get("message", "")
	var is_bad := status == HTTPClient.RESPONSE_BAD_REQUEST
	var is_too_large := status == HTTPClient.RESPONSE_REQUEST_ENTITY_TOO_LARGE
	if request.route == "open":
		var option: String = "save" if is_too_large else error.get("path", "")
		if _open_options.erase(option):
			warned.emit("opening without %s: %s" % [option, message])
		else:
			_back_off(status, message)
	elif error.get("code") in ["wrong_epoch", "unknown_world"]:
		_restore_world()
	elif status == HTTPClient.RESPONSE_CONFLICT:
		_epoch = ""  # the daemon has the world still
	elif (request.route == "override" and is_bad) or (request.route == "map" and (is_bad or is_too_large)):
		_errands.erase(request)
		warned.emit("the %s was refused: %s" % [request.route, message])
	elif status and request.purpose == Purpose.OWN_SAVE:
		warned.emit("no recent save is kept: " + message)
	else:
		_is_map_due = _is_map_due or request.route == "map"
		_back_off(status, message)


func _back_off(status: int, message: String) -> void:
	_retry_ms = Time.get_ticks_msec() + RETRY_MS
	meters.clear()
	warned.emit("%s answered %d: %s" % [_url, status, message] if status else "no answer from " + _url)
	_set_online(false)


# Whatever the daemon holds of the world may be hours old, so the save replaces it.
func _restore_world() -> void:
	var has_save := _latest_save != ""
	_epoch = ""
	if has_save:
		_open_options.save = _latest_save
	warned.emit("the daemon has lost the world's run; opening again with "
			+ ("the latest save" if has_save else "no save"))
	epoch_lost.emit(has_save)


func _take_reply(request: Request, reply: Dictionary) -> void:
	match request.route:
		"open":
			_epoch = reply.get("epoch", "")
			_begin_epoch()
		"frames":
			while _events and _events[0].id <= request.last_event:
				_events.pop_front()
			_take_frame_reply(reply)
		"save":
			_latest_save = reply.get("save", "")
		"close":
			_epoch = ""
			_is_closed = true
			meters.clear()
			_set_online(false)
	for text: String in reply.get("warnings", []):
		warned.emit(text)


func _begin_epoch() -> void:
	_seq = 0
	_handled = 0
	_was_frame_taken = false
	_next_save_s = 0.0
	_is_map_due = _map != null
	for once: String in ["save", "reset", "seed"]:
		_open_options.erase(once)
	_events = _events.filter(func(event: QueuedEvent) -> bool: return event.fields.get("type") != "command_failed")


func _take_frame_reply(reply: Dictionary) -> void:
	_follows_frame = true
	_was_frame_taken = true
	if save_every_s > 0 and _time_s >= _next_save_s:
		_next_save_s = _time_s + save_every_s
		add_errand("save", {}, Purpose.OWN_SAVE)
	meters.clear()
	for player: Dictionary in reply.get("players", []):
		player.notoriety = type_convert(player.notoriety, TYPE_INT)
		for track: Dictionary in player.get("tracks", []):
			track.level = type_convert(track.level, TYPE_INT)
		meters[player.id] = player
	_set_online(true)
	_take_commands(reply)


# The epoch is checked for each command, since a listener may call open().
func _take_commands(batch: Dictionary) -> void:
	for command: Dictionary in batch.get("commands", []):
		if not _epoch or batch.get("epoch") != _epoch or command.id <= _handled:
			continue
		_handled = command.id
		command.id = _handled
		if command.has("pos"):
			command.pos = Wire.position(command.pos)
		if command.expires >= _time_s:
			commanded.emit(command)


func _set_online(is_now_online: bool) -> void:
	if is_now_online != is_online:
		is_online = is_now_online
		online_changed.emit(is_online)
