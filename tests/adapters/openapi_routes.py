"""Fails unless config/openapi.json has just the routes of the daemon's table."""
import json
import re
import sys

from harness import SOURCE

table = (SOURCE / "src" / "daemon" / "routes" / "routes.c").read_text()
served = {("post" if posts == "true" else "get", path.replace("ID", "{id}"))
          for path, posts in re.findall(r'\{"(/[^"]*)", (true|false),', table)}
paths = json.loads((SOURCE / "config" / "openapi.json").read_text())["paths"]
described = {(method, path) for path in paths for method in paths[path] if method != "parameters"}

for method, path in sorted(served ^ described):
    lacking = "config/openapi.json" if (method, path) in served else "src/daemon/routes/routes.c"
    print(f"{lacking} lacks {method.upper()} {path}", file=sys.stderr)
sys.exit(served != described)
