"""The C# client, on Mono, against the real daemon."""
import subprocess
from pathlib import Path

from harness import ADAPTERS, Case, Child, main, need_engine
from level_contract import LevelContract
from living_contract import LivingContract
from push_contract import PushContract

COMPILER = need_engine("mono-mcs", "mcs")
MONO = need_engine("mono-runtime", "mono")


class CSharpTest(PushContract, LevelContract, LivingContract, Case):
    def start(self, source, variables):
        program = self.new_folder() / "game.exe"
        # The language and the one library that the client claims to need.
        subprocess.run([COMPILER, "-langversion:6", "-noconfig", "-r:System.dll", "-warn:4",
                        "-warnaserror", f"-out:{program}", source,
                        ADAPTERS / "csharp" / "DirectorClient.cs"], check=True)
        return Child(self, "mono", [MONO, program], **variables)

    def start_example(self, **variables):
        return self.start(ADAPTERS / "csharp" / "Example.cs", variables)

    def start_scripted(self, **variables):
        return self.start(Path(__file__).with_name("Scripted.cs"), variables)

    def start_level(self, **variables):
        return self.start(Path(__file__).with_name("Level.cs"), variables)

    def start_living(self, **variables):
        return self.start(Path(__file__).with_name("Living.cs"), variables)

    def test_indices_that_make_no_triangles_are_named(self):
        self.play_level("mesh")
        self.game.expect("^threw a mesh needs three indices for each triangle, but there are 2")

    def test_a_wrong_url_is_named(self):
        self.start_example(DIRECTOR_URL="127.0.0.1:7420").expect("Url must be like")


if __name__ == "__main__":
    main()
