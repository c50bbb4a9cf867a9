## The smallest HTTP server that takes the daemon's pushes: loopback only, and polled.
extends RefCounted

const PEERS_MAX := 8
const REQUEST_BYTES_MAX := 4 << 20
const HEAD_BYTES_MAX := 8192
const TIMEOUT_MS := 5000

var callback := ""
var secret := Crypto.new().generate_random_bytes(16).hex_encode()

var _server := TCPServer.new()
var _visits: Array[Visit] = []


class Visit:
	var peer: StreamPeerTCP
	var bytes := PackedByteArray()
	var deadline_ms := Time.get_ticks_msec() + TIMEOUT_MS


func listen(port: int) -> bool:
	if _server.listen(port, "127.0.0.1") != OK:
		return false
	callback = "http://127.0.0.1:%d/" % _server.get_local_port()
	return true


## Returns the bodies of the pushes that have arrived whole, with the right secret.
func poll() -> Array[String]:
	while _server.is_connection_available():
		var visit := Visit.new()
		visit.peer = _server.take_connection()
		_visits.append(visit)
		if _visits.size() > PEERS_MAX:
			_visits.pop_front()
	var bodies: Array[String] = []
	for visit: Visit in _visits.duplicate():
		if _serve(visit, bodies) or Time.get_ticks_msec() > visit.deadline_ms:
			visit.peer.disconnect_from_host()
			_visits.erase(visit)
	return bodies


# Returns whether the visit is over.
func _serve(visit: Visit, bodies: Array[String]) -> bool:
	if visit.peer.poll() != OK or visit.peer.get_status() != StreamPeerTCP.STATUS_CONNECTED:
		return true
	var available := visit.peer.get_available_bytes()
	if available <= 0:
		return false
	var arrived: PackedByteArray = visit.peer.get_partial_data(available)[1]
	visit.bytes.append_array(arrived)
	var start := visit.bytes.slice(0, HEAD_BYTES_MAX).get_string_from_ascii()
	var head_size := start.find("\r\n\r\n") + 4
	if head_size < 4:
		return visit.bytes.size() > HEAD_BYTES_MAX
	var head := start.left(head_size)
	var size := int(_header(head, "Content-Length"))
	if size <= 0 or size > REQUEST_BYTES_MAX:
		return _answer(visit, "400 Bad Request")
	if visit.bytes.size() < head_size + size:
		return false
	if _header(head, "X-Director-Secret") != secret:
		return _answer(visit, "403 Forbidden")
	bodies.append(visit.bytes.slice(head_size, head_size + size).get_string_from_utf8())
	return _answer(visit, "200 OK")


static func _header(head: String, header_name: String) -> String:
	for line: String in head.split("\r\n"):
		if line.to_lower().begins_with(header_name.to_lower() + ":"):
			return line.substr(header_name.length() + 1).strip_edges()
	return ""


static func _answer(visit: Visit, status: String) -> bool:
	var response := "HTTP/1.1 %s\r\nContent-Length: 0\r\nConnection: close\r\n\r\n" % status
	visit.peer.put_partial_data(response.to_ascii_buffer())
	return true
