"""What `run` and `run.cmd` do once they have found a Python. Only the standard library is there yet."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn, TextIO

ROOT = Path(__file__).resolve().parent.parent
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
INSTALL_SECONDS = 900


def say(message: str) -> None:
    print(f"run: {message}", file=sys.stderr, flush=True)


def fail(message: str) -> NoReturn:
    say(message)
    sys.exit(1)


def succeeds(*command: str | Path, quietly: bool = False, seconds: float | None = None) -> bool:
    """Run a command in the checkout, and tell whether it ended well and in time."""
    # Standard input and output belong to the trainer, which may be in a pipeline.
    output: TextIO | int = sys.stderr
    if quietly:
        output = subprocess.DEVNULL
    try:
        done = subprocess.run(
            command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=output, stderr=output, timeout=seconds
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == 0


@contextmanager
def one_install_at_a_time() -> Iterator[None]:
    """Wait for any other `run` that is installing. The lock is on this very file."""
    with Path(__file__).open("rb") as file:
        if sys.platform != "win32":
            import fcntl

            # Some network file systems have no such locks.
            with suppress(OSError):
                fcntl.flock(file, fcntl.LOCK_EX)
        yield


class Environment:
    """A virtual environment in the checkout, into which the project is installed when it is first needed."""

    def __init__(self, name: str, requirement: str) -> None:
        self.folder = ROOT / name
        self.requirement = requirement
        self.python = self.folder / "bin/python"
        if sys.platform == "win32":
            self.python = self.folder / "Scripts/python.exe"
        # Empty while an install is under way, so that an interrupted one is known for what it is.
        self.stamp = self.folder / "installed.txt"

    def fingerprint(self) -> bytes:
        """A hash of everything whose change calls for a new install."""
        # An environment also breaks when the checkout is moved or the system's Python is replaced.
        parts = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
        parts += [bytes(ROOT), bytes(self.python.resolve())]
        return hashlib.sha256(b"\0".join(parts)).hexdigest().encode()

    def is_ready(self) -> bool:
        return self.python.exists() and self.stamp.exists() and self.stamp.read_bytes() == self.fingerprint()

    def prepare(self) -> Path:
        """The environment's Python, once everything is installed."""
        if not self.is_ready():
            with one_install_at_a_time():
                if not self.is_ready():
                    self.install()
        return self.python

    def install(self) -> None:
        say(f"installing into {self.folder}. This happens once, and needs the internet.")
        interrupted = self.stamp.exists() and not self.stamp.read_bytes()
        if interrupted or not succeeds(self.python, "-m", "pip", "--version", quietly=True):
            self.create()
        self.stamp.write_bytes(b"")
        options = ("--quiet", "--disable-pip-version-check", "-c", "constraints.txt", "-e", self.requirement)
        if not succeeds(*self.pip(), "install", *options):
            fail("the install failed; see above. Check the connection and the free disk space, and run this again.")
        self.stamp.write_bytes(self.fingerprint())

    def create(self) -> None:
        if not succeeds(sys.executable, "-m", "venv", "--clear", "--without-pip", self.folder):
            fail(f"cannot make {self.folder}. It needs a folder that you can write to, and Python's venv module.")

    def pip(self) -> list[str | Path]:
        """The command that runs a pip which installs into this environment."""
        own: list[str | Path] = [self.python, "-m", "pip"]
        bundled: list[str | Path] = [self.python, "-m", "ensurepip", "--default-pip"]
        if succeeds(*own, "--version", quietly=True) or succeeds(*bundled, quietly=True):
            return own
        # Debian and Ubuntu ship Python without ensurepip; a system pip can fill the environment from outside.
        outside: list[str | Path] = [sys.executable, "-m", "pip", "--python", self.python]
        if succeeds(*outside, "--version", quietly=True):
            return outside
        package = f"python3.{sys.version_info.minor}-venv"
        fail(f"this Python has neither ensurepip nor a recent pip. On Debian or Ubuntu: sudo apt install {package}")


def install_from_debian(package: str) -> bool:
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    succeeds("apt-get", "-qq", "update", seconds=INSTALL_SECONDS)
    return succeeds("apt-get", "-qq", "install", "--no-install-recommends", package, seconds=INSTALL_SECONDS)


def find_a_browser(python: Path) -> None:
    """See that the browser tests have a Chromium, by installing one if need be, or warn that they have none."""
    if any(map(shutil.which, BROWSERS)):
        return
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root and shutil.which("apt-get"):
        say("installing Chromium for the browser tests.")
        if install_from_debian("chromium"):
            return
    if not succeeds(python, "-m", "playwright", "install", "chromium", seconds=INSTALL_SECONDS):
        warn_of_no_browser()


def warn_of_no_browser() -> None:
    outcome = "BE SKIPPED"
    if os.environ.get("CI"):
        outcome = "FAIL"
    say("!" * 72)
    say(f"NO BROWSER: Chromium could not be installed. THE BROWSER TESTS WILL {outcome}.")
    say(f"Put one of these on PATH to run them: {', '.join(BROWSERS)}")
    say("!" * 72)


def find_a_spreadsheet() -> None:
    """In CI, install LibreOffice, in which one test opens an export. It is too big to install elsewhere."""
    if os.environ.get("CI") and not shutil.which("soffice") and shutil.which("apt-get"):
        say("installing LibreOffice Calc for the test of exports.")
        install_from_debian("libreoffice-calc-nogui")


def replace_process(*command: str | Path) -> NoReturn:
    if sys.platform == "win32":
        # Windows has no exec. Ctrl-C reaches the whole console, and is the child's to handle.
        signal.signal(signal.SIGINT, lambda *_details: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def main(arguments: list[str]) -> NoReturn:
    # So that stopping an install also stops pip.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if arguments[:1] == ["test"]:
        python = Environment(".venv-test", ".[test]").prepare()
        find_a_browser(python)
        find_a_spreadsheet()
        os.chdir(ROOT)
        replace_process(python, "-m", "pytest", "-n", "auto", *arguments[1:])
    python = Environment(".venv", ".").prepare()
    # -P: a file in the caller's folder must not stand in for a module.
    replace_process(python, "-P", "-m", "trainer", *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        fail(str(error))
