"""What the C# client promises, on every runtime."""
import tempfile
from pathlib import Path

from harness import ADAPTERS, TOKEN, Child
from level_contract import LevelContract
from living_contract import LivingContract
from push_contract import NO_SPAWNERS, PushContract

SOURCES = [*(ADAPTERS / "csharp").glob("*.cs"), *Path(__file__).with_name("csharp").glob("*.cs")]
FRAME_BYTES_MAX = 4096


class CSharpContract(PushContract, LevelContract, LivingContract):
    """A subclass gives build(folder), which builds SOURCES and returns the command to run them."""

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="director-test-")
        cls.addClassCleanup(folder.cleanup)
        cls.command = cls.build(Path(folder.name))

    def start_program(self, name, **variables):
        return Child(self, "game", [*self.command, name], **variables)

    def start_example(self, **variables):
        return self.start_program("example", **variables)

    def test_indices_that_make_no_triangles_are_named(self):
        self.play_level("mesh")
        self.game.expect("^threw a mesh needs three indices for each triangle, but there are 2")

    def test_it_reaches_a_daemon_on_ipv6(self):
        self.start_example(DIRECTOR_URL=self.start_daemon_on_ipv6()).expect("^cue notoriety")

    def test_a_wrong_url_is_named(self):
        self.start_example(DIRECTOR_URL="127.0.0.1:7420").expect("Url must be like")

    def test_frames_share_a_connection_make_little_garbage_and_keep_their_numbers(self):
        self.connect(NO_SPAWNERS)
        game = self.start_program("crowd", DIRECTOR_URL=self.relay.url, DIRECTOR_TOKEN=TOKEN)
        self.assertLess(int(game.expect(r"^(\d+) bytes a frame")[1]), FRAME_BYTES_MAX)
        self.assertEqual(self.relay.connections, 1 + len(game.matches("^warned no answer")))
        frame = self.last_frame()
        self.assertEqual((len(frame["players"]), len(frame["npcs"])), (4, 75))
        self.assertEqual(frame["players"][0], {"id": "p0", "pos": [100.1, -0.05, 1234567.891],
                                               "facing": [1, 0, -4e-8], "health": 99.9})
        self.assertEqual(frame["values"], {"hour": 22.3, "third": 0.333333333333333, "huge": 1e20,
                                           "id": 2 ** 60 + 1})
        self.assertEqual([round(sent["time"], 1) for sent in self.relay.requests("frames")],
                         [sent["time"] for sent in self.relay.requests("frames")])
        self.assertEqual([npc.get("state") for npc in frame["npcs"]].count("alert"), 1,
                         "a report that is used again keeps nothing")
