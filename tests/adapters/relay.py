"""Stands between a game and the real daemon, to see what they say and to disturb it."""
import http.client
import http.server
import json
import re
import threading

from harness import exchange

GODOT_NON_NUMBER = re.compile(rb"(?<=[\[,:])-?(nan|inf)\b")


class Relay:
    """`exchanges` holds (route, request, reply) for each POST that got 200. The other
    fields are counts and switches."""

    def __init__(self, case, daemon):
        self.daemon = daemon
        self.exchanges = []
        self.arrivals = self.connections = 0
        self.commands = None  # if a list, every reply carries these in place of the daemon's
        self.loses_reply_to = None  # a test of a request; the first that passes gets no reply
        self.rewrites_frame = None  # a function that alters each frame on its way to the daemon
        self.flowing = threading.Event()  # while clear, requests hang
        self.flowing.set()
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.relay = self
        server.handle_error = lambda *_: None  # games hang up when they time out or are stopped
        self.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        for cleanup in (server.server_close, server.shutdown, self.flowing.set):
            case.addCleanup(cleanup)

    def requests(self, route):
        return [request for name, request, _ in self.exchanges if name == route]

    def replies(self, route):
        return [reply for name, _, reply in self.exchanges if name == route]

    def events(self, kind):
        """Each once, however often it was sent."""
        sent = {event["id"]: event for frame in self.requests("frames")
                for event in frame.get("events") or [] if event["type"] == kind}
        return list(sent.values())

    def forward(self, method, path, body, headers):
        """Returns a status and a body, or None to hang up."""
        self.arrivals += 1
        self.flowing.wait()
        if self.rewrites_frame and path.endswith("/frames"):
            frame = json.loads(body)
            self.rewrites_frame(frame)
            body = json.dumps(frame).encode()
            headers = {**headers, "Content-Length": len(body)}
        try:
            status, answer = exchange(self.daemon.port, method, path, body, headers)
        except (OSError, http.client.HTTPException):
            return None
        if status != 200 or method == "GET":
            return status, answer
        request, reply = json.loads(GODOT_NON_NUMBER.sub(b"null", body)), json.loads(answer)
        self.exchanges.append((path.rsplit("/", 1)[1], request, reply))
        if self.loses_reply_to and self.loses_reply_to(request):
            self.loses_reply_to = None
            return None
        if self.commands is not None and "commands" in reply:
            reply = {**reply, "commands": self.commands}
        return status, json.dumps(reply, ensure_ascii=False).encode()


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def setup(self):
        super().setup()
        self.server.relay.connections += 1

    def do_GET(self):
        self.do_POST()

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.relay.forward(self.command, self.path, body, dict(self.headers))
        if answer is None:
            self.close_connection = True
            return
        self.send_response(answer[0])
        self.send_header("Content-Length", len(answer[1]))
        self.end_headers()
        self.wfile.write(answer[1])

    def log_message(self, *_):
        pass
