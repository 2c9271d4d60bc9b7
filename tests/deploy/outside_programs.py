"""Fetches and runs the programs that read deploy/: Kubernetes, Compose, Prometheus and HAProxy."""

import functools
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from program import HEARSAY, ROOT, environment
from served import wait_for

DEPLOY = ROOT / "deploy"


@functools.cache
def fetched(script, *packages):
    result = subprocess.run([ROOT / "scripts" / script, *packages], capture_output=True, text=True)
    if result.returncode == 77:
        raise unittest.SkipTest(result.stderr.strip())
    if result.returncode != 0:
        raise RuntimeError(result.stderr)
    return Path(result.stdout.strip())


def cluster_program(name):
    packages = ("kubernetes-server=1.34", "kubernetes-client=1.34", "etcd", "docker-compose")
    return fetched("install_conda.sh", *packages) / "bin" / name


def prometheus_program(name):
    return fetched("unpack_debian.sh", "prometheus") / "usr/bin" / name


def haproxy_command():
    folder = fetched("unpack_debian.sh", "haproxy", "liblua5.3-0", "libopentracing-c-wrapper0", "libopentracing1")
    return ["env", f"LD_LIBRARY_PATH={next(folder.glob('usr/lib/*-linux-*'))}", folder / "usr/sbin/haproxy"]


def run(*command, **options):
    """Its standard output. A failure shows all that it printed."""
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    if result.returncode != 0:
        raise AssertionError(f"{command} exited {result.returncode}\n{result.stdout}{result.stderr}")
    return result.stdout


class Daemon:
    """A program that runs for the length of a `with`."""

    def __init__(self, *command, **options):
        self._log = tempfile.NamedTemporaryFile()
        self.process = subprocess.Popen(list(map(str, command)), stdin=subprocess.DEVNULL, stdout=self._log,
                                        stderr=self._log, **options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._log.close()

    def log(self):
        return Path(self._log.name).read_text()

    def wait_until(self, condition, what):
        def holds():
            if self.process.poll() is not None:
                raise AssertionError(f"{self.process.args} exited {self.process.returncode}\n{self.log()}")
            return condition()
        return wait_for(holds, what, timeout_s=180)


def unknown_settings(arguments, variables):
    """The flags and HEARSAY_ variables that the command which `arguments` starts with does not have."""
    flags = set(re.findall(r"--[a-z][\w-]+", run(HEARSAY, arguments[0], "--help", env=environment())))
    known = {"HEARSAY_" + flag[2:].upper().replace("-", "_") for flag in flags} | flags | {"HEARSAY_WORLD"}
    return [name for name in [*arguments, *variables] if name.startswith(("--", "HEARSAY_")) and name not in known]


def skip_unless(condition, reason):
    """CI must skip nothing."""
    if not condition:
        raise AssertionError(reason) if os.environ.get("CI") else unittest.SkipTest(reason)
