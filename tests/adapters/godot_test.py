"""The addon for Godot 3, in the real engine, against the real daemon."""
from godot_contract import GodotContract
from harness import Case, main, need_engine

GODOT = need_engine("Debian's godot3-server", "godot3-server")


class Godot3Test(GodotContract, Case):
    COMMAND = ["stdbuf", "-oL", GODOT]  # it buffers what it prints into a pipe
    PROJECT, PROGRAMS = "godot", "godot3"
    # Godot's own analysis is the linter for GDScript.
    SETTINGS = """[debug]
gdscript/warnings/treat_warnings_as_errors=true
gdscript/warnings/exclude_addons=false
"""


if __name__ == "__main__":
    main()
