"""The C# SDK as a game gets it: the example, and the Unity package."""

import json
import re
import subprocess
import sys
import unittest

from built import CSHARP_PROGRAMS, DOTNET, SKIPPED, has_dotnet
from program import ROOT, ProgramTest
from served import Server

# As Unity compiles a package: C# 9 against .NET Standard 2.1, with the options in its csc.rsp.
AS_UNITY = """<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>netstandard2.1</TargetFramework>
    <LangVersion>9</LangVersion>
    <CompilerResponseFile>package/Runtime/csc.rsp</CompilerResponseFile>
    <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
    <RunAnalyzers>false</RunAnalyzers>
  </PropertyGroup>
  <ItemGroup><Reference Include="$(GoogleProtobufDll)" /></ItemGroup>
</Project>"""


class CSharpPackage(ProgramTest):
    def succeed(self, *command):
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=600)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def test_the_example_sees_the_world_and_walks(self):
        world = "{format: 1, map: {size: [20, 9]}, kinds: {hero: {speed: 9}}, players: {kind: hero, at: [4, 4]}}"
        with Server(self.folder / self.write("field.yaml", world)) as server:
            said = self.succeed(DOTNET, CSHARP_PROGRAMS / "Stroll.dll", server.listen)
        self.assertRegex(said, r"hero 1 comes into view at \(4, 4, 0\)\nDone at \((6\.|7)")

    def test_the_unity_package_compiles_alone_and_every_file_has_an_id_of_its_own(self):
        package = self.folder / "package"
        self.succeed(sys.executable, ROOT / "client-sdk/csharp/pack_unity.py", package)
        assets = [path for path in package.rglob("*") if path.suffix != ".meta"]
        metas = [path.with_name(path.name + ".meta").read_text() for path in assets]
        self.assertEqual(len({re.search(r"^guid: (\w{32})$", meta, re.M)[1] for meta in metas}), len(assets))
        self.assertIn(json.loads((package / "package.json").read_text())["version"], self.hearsay("--version").stdout)
        self.succeed(DOTNET, "build", self.write("AsUnity.csproj", AS_UNITY), "-m:1", "-v:quiet")


if __name__ == "__main__":
    unittest.main() if has_dotnet() else sys.exit(SKIPPED)
