"""The container image, and two ways to run it that need no container engine."""

import functools
import json
import os
import shlex
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from outside_programs import DEPLOY, run, skip_unless
from program import HEARSAY, ROOT


@dataclass
class Image:
    root: Path
    user: str = "0:0"
    workdir: str = "/"
    variables: dict = field(default_factory=dict)
    volumes: list = field(default_factory=list)
    entrypoint: list = field(default_factory=list)
    arguments: list = field(default_factory=list)
    health_check: list = field(default_factory=list)


def assemble(root):
    """What the Dockerfile's last stage would make of the program that is already built."""
    run(DEPLOY / "image/make_root.sh", HEARSAY, root)
    image = Image(root)
    for line in (ROOT / "Dockerfile").read_text().rpartition("\nFROM ")[2].splitlines():
        match line.split(" ", 1):
            case ["USER", user]:
                image.user = user
            case ["WORKDIR", folder]:
                image.workdir = folder
            case ["ENV", pairs]:
                image.variables.update(pair.split("=", 1) for pair in pairs.split())
            case ["VOLUME", folder]:
                image.volumes.append(folder)
            case ["ENTRYPOINT", words]:
                image.entrypoint = json.loads(words)
            case ["CMD", words]:
                image.arguments = json.loads(words)
            case ["HEALTHCHECK", check]:
                image.health_check = json.loads(check.partition("CMD")[2])
    return image


def buildah(*arguments):
    """With the storage options that scripts/check_image.sh built under."""
    return [*shlex.split(os.environ["HEARSAY_BUILDAH"]), *arguments]


@functools.cache
def open_container(container):
    config = json.loads(run(*buildah("inspect", container)))["Docker"]["config"]
    # Where a volume is both declared and given, buildah 1.28 mounts either one at random.
    run(*buildah("config", *(f"--volume={volume}-" for volume in config["Volumes"]), container))
    return Image(Path(run(*buildah("mount", container)).strip()), config["User"], config["WorkingDir"],
                 dict(pair.split("=", 1) for pair in config["Env"]), list(config["Volumes"]), config["Entrypoint"],
                 config["Cmd"], config["Healthcheck"]["Test"][1:])


def under_buildah(container, mounts, variables):
    """The start of a command that runs something in the image, as its real user."""
    return buildah("run", "--isolation=chroot", *(f"--volume={outer}:{inner}" for inner, outer in mounts.items()),
                   *(f"--env={name}={value}" for name, value in variables.items()), container, "--")


def under_bubblewrap(image, mounts, variables):
    """The start of a command that runs something in the image, as process 1 on a read-only root."""
    user, group = image.user.split(":")
    command = ["bwrap", "--unshare-user", "--uid", user, "--gid", group, "--cap-drop", "ALL", "--unshare-pid",
               "--as-pid-1", "--die-with-parent", "--ro-bind", image.root, "/", "--proc", "/proc", "--dev", "/dev",
               "--tmpfs", "/run", "--tmpfs", "/sys", "--chdir", image.workdir, "--clearenv"]
    for inner, outer in mounts.items():
        command += ["--bind", outer, inner]
    for name, value in (image.variables | variables).items():
        command += ["--setenv", name, value]
    return command + ["--remount-ro", "/run", "--"]


def require_bubblewrap():
    trial = subprocess.run(["sh", "-c", "bwrap --unshare-user --unshare-pid --ro-bind / / --proc /proc true"],
                           capture_output=True, text=True)
    skip_unless(trial.returncode == 0, f"bubblewrap cannot make a sandbox here: {trial.stderr}")


def innermost_process(pid):
    """The process that a launcher with this id is running."""
    children = [child for file in Path(f"/proc/{pid}/task").glob("*/children") for child in file.read_text().split()]
    return innermost_process(int(children[0])) if children else pid
