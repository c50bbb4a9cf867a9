# One kept-alive HTTP connection with one request in flight. Nothing here waits.
extends Reference

const TIMEOUT_MS := 3000
const SLOWEST_BYTES_PER_MS := 250.0  # a level's mesh takes a while to send and to load
const POLLS_PER_STEP := 8

var _client := HTTPClient.new()
var _host := ""
var _port := 0
var _uses_tls := false
var _prefix := ""
var _headers := PoolStringArray(["Content-Type: application/json"])
var _path := ""
var _body := ""
var _received := PoolByteArray()
var _is_sent := false
var _deadline_ms := 0


# Returns false if the URL is not one.
func aim(url: String, token: String) -> bool:
	var pattern := RegEx.new()
	var compiled := pattern.compile("^(https?)://(\\[[^\\]]+\\]|[^:/]+)(?::(\\d+))?(/.*)?$") == OK
	var parts: RegExMatch = pattern.search(url) if compiled else null
	if not parts:
		return false
	_uses_tls = parts.get_string(1) == "https"
	_host = parts.get_string(2).lstrip("[").rstrip("]")
	_port = int(parts.get_string(3)) if parts.get_string(3) else (443 if _uses_tls else 80)
	_prefix = parts.get_string(4).rstrip("/")
	if token:
		_headers.append("Authorization: Bearer " + token)
	return true


func is_loopback() -> bool:
	return _host in ["localhost", "::1"] or (_host.is_valid_ip_address() and _host.begins_with("127."))


# With no body it is a GET.
func send(path: String, body: String) -> void:
	_path = _prefix + path
	_body = body
	_received = PoolByteArray()
	_is_sent = false
	_deadline_ms = OS.get_ticks_msec() + TIMEOUT_MS + int(body.length() / SLOWEST_BYTES_PER_MS)
	if _client.get_status() != HTTPClient.STATUS_CONNECTED:
		_client.close()
		if _client.connect_to_host(_host, _port, _uses_tls) != OK:
			_deadline_ms = 0


# Returns {} until the request is over, and then {status, text}. Status 0 is no answer.
func poll() -> Dictionary:
	for _i in POLLS_PER_STEP:
		var answer := _advance()
		if answer:
			return answer
	return _fail() if OS.get_ticks_msec() > _deadline_ms else {}


func _advance() -> Dictionary:
	match _client.get_status():
		HTTPClient.STATUS_RESOLVING, HTTPClient.STATUS_CONNECTING, HTTPClient.STATUS_REQUESTING:
			return {} if _client.poll() == OK else _fail()
		HTTPClient.STATUS_BODY:
			_received.append_array(_client.read_response_body_chunk())
			return {}
		HTTPClient.STATUS_CONNECTED:
			if _is_sent:
				return {"status": _client.get_response_code(), "text": _received.get_string_from_utf8()}
			_is_sent = true
			var method := HTTPClient.METHOD_POST if _body else HTTPClient.METHOD_GET
			return {} if _client.request(method, _path, _headers, _body) == OK else _fail()
	return _fail()


func _fail() -> Dictionary:
	_client.close()
	return {"status": 0, "text": ""}
