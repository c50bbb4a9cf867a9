"""The addon for Godot 4, in the real engine, against the real daemon."""
from godot_contract import GodotContract
from harness import Case, main, need_engine

GODOT = need_engine("tests/adapters/fetch.sh", "godot4")
# Godot's own analysis is the linter for GDScript. The first five hold the code to its types.
ERRORS = """untyped_declaration unsafe_property_access unsafe_method_access unsafe_call_argument
    unsafe_cast unassigned_variable unused_variable unused_local_constant unused_parameter
    unused_private_class_variable unused_signal shadowed_variable shadowed_variable_base_class
    shadowed_global_identifier unreachable_code unreachable_pattern standalone_expression
    incompatible_ternary integer_division narrowing_conversion int_as_enum_without_cast
    redundant_await static_called_on_instance confusable_local_declaration""".split()


class Godot4Test(GodotContract, Case):
    COMMAND = [GODOT, "--headless"]
    PROJECT = PROGRAMS = "godot4"
    SETTINGS = "[debug]\ngdscript/warnings/directory_rules={}\n" + "".join(
        f"gdscript/warnings/{name}=2\n" for name in ERRORS)

    def test_it_reaches_a_daemon_on_ipv6(self):
        self.start_example(DIRECTOR_URL=self.start_daemon_on_ipv6()).expect("^cue notoriety")

    def test_a_mesh_that_the_engine_has_baked_keeps_spawns_out_of_a_building(self):
        """The square is 120 m wide, and the building fills it from 10 m east of the player."""
        self.play_level("baked")
        for x, y, z in self.spawns(6):
            self.assertTrue(942 < x < 1012 and abs(y - 5) <= 0.5 and -58 < z < 62, (x, y, z))


if __name__ == "__main__":
    main()
