"""The C# client, on Mono, against the real daemon."""
import subprocess

from csharp_contract import SOURCES, CSharpContract
from harness import Case, main, need_engine

COMPILER = need_engine("Debian's mono-mcs", "mcs")
MONO = need_engine("Debian's mono-runtime", "mono")


class MonoTest(CSharpContract, Case):
    @staticmethod
    def build(folder):
        # The language and the one library that the client claims to need.
        subprocess.run([COMPILER, "-langversion:6", "-noconfig", "-r:System.dll", "-warn:4",
                        "-warnaserror", "-main:Programs", f"-out:{folder}/game.exe", *SOURCES],
                       check=True)
        return [MONO, folder / "game.exe"]


if __name__ == "__main__":
    main()
