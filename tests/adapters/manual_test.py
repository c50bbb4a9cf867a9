"""The curl session of docs/integration.md runs as printed."""
import json
import re
import shutil
import subprocess

from harness import DEADLINE_S, ENVIRONMENT, SOURCE, Case, Daemon, main, skip

if not shutil.which("curl"):
    skip("curl is not installed")


class ManualTest(Case):
    def test_the_loop_in_curl_brings_police(self):
        daemon = Daemon(self, {"extends": "city"})
        page = (SOURCE / "docs" / "integration.md").read_text(encoding="utf-8")
        section = page.split("## The loop in curl")[1].split("\n## ")[0]
        script = "".join(re.findall(r"```sh\n(.*?)```", section, re.DOTALL))
        output = subprocess.run(
            ["sh", "-ec", script.replace("http://127.0.0.1:7420", daemon.url)], env=ENVIRONMENT,
            timeout=DEADLINE_S, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
        replies = [json.loads(line) for line in output.splitlines() if line]
        self.assertEqual([reply for reply in replies if "error" in reply or reply.get("warnings")],
                         [])
        sent = [(command["type"], command.get("archetype"), command.get("player"))
                for reply in replies for command in reply.get("commands", [])]
        self.assertIn(("spawn", "cop", "p1"), sent)
        self.assertIn("granted", [verdict["reason"] for verdict in replies[-1]["verdicts"]])


if __name__ == "__main__":
    main()
