"""Runs programs in short turns, one at a time, so that a machine's slow spells fall on all of them alike.

On a shared host a program's speed swings by half within seconds, and a few whole runs do not even that out.
"""

import json
import os
import select
import signal
import statistics
import subprocess
import sys
import tempfile
import time

TURN_S = 0.25  # Long beside the time that the caches take to fill again.


class Contender:
    """A program that prints one JSON object with `agents`, `ticks` and `cpu_seconds`.

    Its own clocks go on while it is stopped, so of its times only those in CPU seconds hold. Each of `runs` gains
    `running_seconds`: the wall time of its turns.
    """

    def __init__(self, command, least_runs=1, turn_s=TURN_S):
        self.command = [str(word) for word in command]
        self.least_runs, self.turn_s = least_runs, turn_s
        self.runs = []
        self.process = None

    def take_turn(self):
        started = time.monotonic()
        if self.process is None:
            self.output = tempfile.TemporaryFile()
            self.process = subprocess.Popen(self.command, stdout=self.output)
            self.running_seconds = 0
        self.process.send_signal(signal.SIGCONT)
        self.wait_out_turn()
        self.process.send_signal(signal.SIGSTOP)
        self.running_seconds += time.monotonic() - started
        if self.process.poll() is not None:
            self.record()

    def wait_out_turn(self):
        if self.process.poll() is None:
            ending = os.pidfd_open(self.process.pid)
            select.select([ending], [], [], self.turn_s)
            os.close(ending)

    def record(self):
        with self.output:
            if self.process.returncode != 0:
                sys.exit(f"{' '.join(self.command)} failed")
            self.output.seek(0)
            self.runs.append(json.load(self.output) | {"running_seconds": self.running_seconds})
        self.process = None

    def abandon(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            self.output.close()
            self.process = None

    def mean(self, key):
        return statistics.fmean(run[key] for run in self.runs)

    def agents(self):
        """The mean over the ticks. The yardsticks' agents never die, so they do not count `agent_ticks`."""
        return self.mean("agent_ticks") / self.mean("ticks") if "agent_ticks" in self.runs[0] else self.mean("agents")

    def ns(self):
        """CPU time for an agent-tick."""
        return 1e9 * self.mean("cpu_seconds") / (self.agents() * self.mean("ticks"))

    def sightings_per_think(self):
        return self.mean("sightings") / self.mean("thinks")


def interleave_once(contenders):
    """Runs each once, for long runs. Give each turns in proportion to its length, so that they end about together."""
    try:
        while running := [one for one in contenders if not one.runs]:
            for one in running:
                one.take_turn()
    finally:
        for one in contenders:
            one.abandon()


def interleave_runs(contenders):
    """One that ends is started again, until all have run often enough. So that their runs cover the same span as nearly
    as can be, one that is then over half way goes on to its end, and the rest are dropped."""
    try:
        while any(len(one.runs) < one.least_runs for one in contenders):
            for one in contenders:
                one.take_turn()
        last = [one for one in contenders if one.process and one.running_seconds > one.mean("running_seconds") / 2]
        while last := [one for one in last if one.process]:
            for one in last:
                one.take_turn()
    finally:
        for one in contenders:
            one.abandon()
