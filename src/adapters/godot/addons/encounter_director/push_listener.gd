# The smallest HTTP server that takes the daemon's pushes: loopback only, and polled.
extends Reference

const PEERS_MAX := 8
const REQUEST_BYTES_MAX := 4 << 20
const HEAD_BYTES_MAX := 8192
const TIMEOUT_MS := 5000
const FIRST_PRIVATE_PORT := 49152
const PRIVATE_PORTS := 16384
const PORT_TRIES := 32

var callback := ""
var secret := Crypto.new().generate_random_bytes(16).hex_encode()

var _server := TCP_Server.new()
var _visits := []


class Visit:
	var peer: StreamPeerTCP
	var bytes := PoolByteArray()
	var deadline_ms := OS.get_ticks_msec() + TIMEOUT_MS


# Godot 3 cannot tell which port the system picked, so for port 0 random ones are tried.
func listen(port: int) -> bool:
	var random := RandomNumberGenerator.new()
	random.randomize()
	for _i in (1 if port else PORT_TRIES):
		var tried: int = port if port else FIRST_PRIVATE_PORT + random.randi() % PRIVATE_PORTS
		if _server.listen(tried, "127.0.0.1") == OK:
			callback = "http://127.0.0.1:%d/" % tried
			return true
	return false


# Returns the bodies of the pushes that have arrived whole, with the right secret.
func poll() -> Array:
	while _server.is_connection_available():
		var visit := Visit.new()
		visit.peer = _server.take_connection()
		_visits.append(visit)
		if _visits.size() > PEERS_MAX:
			_visits.pop_front()
	var bodies := []
	for visit in _visits.duplicate():
		if _serve(visit, bodies) or OS.get_ticks_msec() > visit.deadline_ms:
			visit.peer.disconnect_from_host()
			_visits.erase(visit)
	return bodies


# Returns whether the visit is over.
func _serve(visit: Visit, bodies: Array) -> bool:
	if visit.peer.get_status() != StreamPeerTCP.STATUS_CONNECTED:
		return true
	var available := visit.peer.get_available_bytes()
	if available <= 0:
		return false
	visit.bytes += visit.peer.get_partial_data(available)[1]
	var start := visit.bytes.subarray(0, int(min(visit.bytes.size(), HEAD_BYTES_MAX)) - 1)
	var text := start.get_string_from_ascii()
	var head_size := text.find("\r\n\r\n") + 4
	if head_size < 4:
		return visit.bytes.size() > HEAD_BYTES_MAX
	var head := text.left(head_size)
	var size := int(_header(head, "Content-Length"))
	if size <= 0 or size > REQUEST_BYTES_MAX:
		return _answer(visit, "400 Bad Request")
	if visit.bytes.size() < head_size + size:
		return false
	if _header(head, "X-Director-Secret") != secret:
		return _answer(visit, "403 Forbidden")
	bodies.append(visit.bytes.subarray(head_size, head_size + size - 1).get_string_from_utf8())
	return _answer(visit, "200 OK")


static func _header(head: String, name: String) -> String:
	for line in head.split("\r\n"):
		if line.to_lower().begins_with(name.to_lower() + ":"):
			return line.right(name.length() + 1).strip_edges()
	return ""


static func _answer(visit: Visit, status: String) -> bool:
	var response := "HTTP/1.1 %s\r\nContent-Length: 0\r\nConnection: close\r\n\r\n" % status
	var _sent := visit.peer.put_partial_data(response.to_ascii())
	return true
