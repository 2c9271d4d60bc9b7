"""Where the SDKs' test programs are built. ctest sets BUILD_FOLDER, and builds the C# first."""

import os
import subprocess
import sys
from pathlib import Path

from program import ROOT

BUILD = Path(os.environ.get("BUILD_FOLDER", ROOT / "build"))
DOTNET = ROOT / "scripts/dotnet.sh"
CSHARP_PROGRAMS = BUILD / "csharp/bin/Hearsay.Tests/debug"
SKIPPED = 77


def has_dotnet():
    status = subprocess.run([DOTNET, "--list-runtimes"], stdout=subprocess.DEVNULL).returncode
    if status not in (0, SKIPPED):
        sys.exit(status)
    return status == 0
