## One kept-alive HTTP connection with one request in flight. Nothing here waits.
extends RefCounted

const TIMEOUT_MS := 3000
const SLOWEST_BYTES_PER_MS := 250.0  # a level's mesh takes a while to send and to load
const POLLS_PER_STEP := 8

## Of the last request that is over. 0 is no answer.
var status := 0
var text := ""

var _client := HTTPClient.new()
var _host := ""
var _port := 0
var _tls: TLSOptions
var _prefix := ""
var _headers := PackedStringArray(["Content-Type: application/json"])
var _path := ""
var _body := ""
var _received := PackedByteArray()
var _is_sent := false
var _deadline_ms := 0


## Returns false if the URL is not one.
func aim(url: String, token: String) -> bool:
	var parts := RegEx.create_from_string("^(https?)://(\\[[^\\]]+\\]|[^:/]+)(?::(\\d+))?(/.*)?$").search(url)
	if not parts:
		return false
	_tls = TLSOptions.client() if parts.get_string(1) == "https" else null
	_host = parts.get_string(2).lstrip("[").rstrip("]")
	_port = int(parts.get_string(3)) if parts.get_string(3) else (443 if _tls else 80)
	_prefix = parts.get_string(4).rstrip("/")
	if token:
		_headers.append("Authorization: Bearer " + token)
	if ":" in _host:  # Godot would leave out the brackets
		_headers.append("Host: [%s]:%d" % [_host, _port])
	return true


func is_loopback() -> bool:
	return _host in ["localhost", "::1"] or (_host.is_valid_ip_address() and _host.begins_with("127."))


## With no body it is a GET.
func send(path: String, body: String) -> void:
	_path = _prefix + path
	_body = body
	_received = PackedByteArray()
	_is_sent = false
	_deadline_ms = Time.get_ticks_msec() + TIMEOUT_MS + int(body.length() / SLOWEST_BYTES_PER_MS)
	if _client.get_status() == HTTPClient.STATUS_CONNECTED:
		_client.poll()  # notices if the daemon has closed an idle connection
	if _client.get_status() != HTTPClient.STATUS_CONNECTED:
		_client.close()
		# HTTPClient refuses a host as short as "::1".
		_client.connect_to_host("0:0:0:0:0:0:0:1" if _host == "::1" else _host, _port, _tls)


## Returns whether the request is over.
func poll() -> bool:
	for _i: int in POLLS_PER_STEP:
		if _advance():
			return true
	return Time.get_ticks_msec() > _deadline_ms and _fail()


func _advance() -> bool:
	match _client.get_status():
		HTTPClient.STATUS_RESOLVING, HTTPClient.STATUS_CONNECTING, HTTPClient.STATUS_REQUESTING:
			return _client.poll() != OK and _fail()
		HTTPClient.STATUS_BODY:
			_received.append_array(_client.read_response_body_chunk())
			return false
		HTTPClient.STATUS_CONNECTED:
			if _is_sent:
				status = _client.get_response_code()
				text = _received.get_string_from_utf8()
				return true
			_is_sent = true
			var method := HTTPClient.METHOD_POST if _body else HTTPClient.METHOD_GET
			return _client.request(method, _path, _headers, _body) != OK and _fail()
	return _fail()


func _fail() -> bool:
	_client.close()
	status = 0
	text = ""
	return true
