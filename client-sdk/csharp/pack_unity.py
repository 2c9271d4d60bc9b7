"""Makes the Unity package: the manifest, the source, the protocol's messages, and a .meta for each. Needs protoc."""

import argparse
import shutil
import subprocess
import uuid
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROTO = HERE.parents[1] / "proto"


def write_meta(path: Path, package: Path) -> None:
    """Unity ignores a file without one in a package that it cannot write to. Ids stay the same from pack to pack."""
    guid = uuid.uuid5(uuid.NAMESPACE_URL, f"com.hearsay.client/{path.relative_to(package).as_posix()}").hex
    folder = "folderAsset: yes\n" if path.is_dir() else ""
    path.with_name(path.name + ".meta").write_text(f"fileFormatVersion: 2\nguid: {guid}\n{folder}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new folder, such as GAME/Packages/com.hearsay.client")
    package = parser.parse_args().folder
    if package.exists():
        parser.error(f"{package} exists; remove it first")
    if not shutil.which("protoc"):
        parser.error("protoc is not on the PATH")

    shutil.copytree(HERE / "unity", package)
    messages = package / "Runtime/Messages"
    messages.mkdir()
    for source in HERE.glob("src/*.cs"):
        shutil.copy(source, package / "Runtime")
    subprocess.run(["protoc", f"-I{PROTO}", f"--csharp_out={messages}", *PROTO.glob("hearsay/v1/*.proto")], check=True)
    for path in list(package.rglob("*")):
        write_meta(path, package)


if __name__ == "__main__":
    main()
