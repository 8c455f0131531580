"""Runs Python in a copy of a process that has already imported the app, which saves a second."""

import multiprocessing
import os
import runpy
import subprocess
import sys
from multiprocessing.connection import wait
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from tests.support.shortcuts import take_shortcuts

# Windows cannot fork, and on macOS the system's own libraries may crash in a forked process.
CAN_FORK = sys.platform == "linux"
# Starting one process polls all the others, and an exit status can be read only once.
_polling = Lock()


class Forked:
    """As much of `subprocess.Popen` as the tests use, for `python -m` and `python -c`."""

    templates = None
    """The folder of compiled templates, which lasts as long as the test run."""

    def __init__(self, command, env, stdout, stderr):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.support.preloaded"])
        arguments = ([*map(str, command[1:])], env, stdout, stderr, self.templates)
        process = self._process = context.Process(target=_run, args=arguments, daemon=True)
        with _polling:
            process.start()
        self.pid, self.kill, self.terminate = process.pid, process.kill, process.terminate

    def poll(self):
        with _polling:
            return self._process.exitcode

    def wait(self, timeout=None):
        assert wait([self._process.sentinel], timeout), f"still running after {timeout} s"
        return self.poll()


def run_python(command, env):
    """Like `subprocess.run` with the output captured as text, and forked where that is safe."""
    if not CAN_FORK:
        return subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=120)
    with TemporaryDirectory() as folder:
        out, err = Path(folder, "out"), Path(folder, "err")
        process = Forked(command, env, out, err)
        try:
            status = process.wait(120)
        finally:
            process.kill()
        printed = out.read_text("utf-8"), err.read_text("utf-8")
        return subprocess.CompletedProcess(command, status, *printed)


def _run(arguments, env, stdout, stderr, templates):
    os.environ.clear()
    os.environ.update(env)
    for number, path in enumerate((stdout, stderr), 1):
        with path.open("a") as file:
            os.dup2(file.fileno(), number)
    # This Python started before it was given its environment.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding=env.get("PYTHONIOENCODING"), errors=stream.errors)
    take_shortcuts(templates)
    flag, program, *sys.argv[1:] = arguments
    if flag == "-m":
        runpy.run_module(program, run_name="__main__")
    else:
        exec(program, {"__name__": "__main__"})
