"""The C# client, on current .NET, against the real daemon."""
import shutil
import subprocess

from csharp_contract import SOURCES, CSharpContract
from harness import ADAPTERS, ENVIRONMENT, Case, main, need_engine, skip

DOTNET = need_engine("tests/adapters/fetch.sh", "dotnet")
OFFLINE = {"DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
           "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false", "DOTNET_NOLOGO": "1"}
NO_SOURCES = "<configuration><packageSources><clear/></packageSources></configuration>"

if not subprocess.run([DOTNET, "--list-sdks"], capture_output=True, check=False).stdout:
    skip("dotnet has no SDK")


class DotnetTest(CSharpContract, Case):
    @staticmethod
    def build(folder):
        """With the example's project file, and with what "dotnet new" turns on in a game's."""
        project = folder / "project"
        project.mkdir()
        for source in (ADAPTERS / "csharp" / "Example.csproj", *SOURCES):
            shutil.copy(source, project)
        (project / "nuget.config").write_text(NO_SOURCES)
        built = subprocess.run(
            [DOTNET, "build", project, "-c", "Release", "-o", folder / "out",
             "--disable-build-servers", "-p:UseSharedCompilation=false", "-p:RunAnalyzers=false",
             "-p:StartupObject=Programs", "-p:Nullable=enable", "-p:ImplicitUsings=enable"],
            env={**ENVIRONMENT, **OFFLINE, "HOME": str(folder)}, stdout=subprocess.PIPE,
            encoding="utf-8", check=False)
        assert built.returncode == 0 and "DirectorClient.cs(" not in built.stdout, built.stdout
        return [DOTNET, folder / "out" / "Example.dll"]


if __name__ == "__main__":
    main()
