"""Installs the programs that the tests drive, with the system's package manager."""

import os
import shutil
import subprocess
import sys

from environment import require, say

# For each package manager, the words that install a package.
MANAGERS = {
    "apt-get": ["install", "--yes", "--no-install-recommends"],
    "dnf": ["install", "--assumeyes"],
    "brew": ["install"],
}
# Debian's package for each program, where their names differ.
DEBIAN_PACKAGES = {"WebKitWebDriver": ["webkit2gtk-driver"], "xvfb-run": ["xvfb", "xauth"]}


def provide(program: str) -> None:
    if shutil.which(program):
        return
    manager = next(filter(shutil.which, MANAGERS), None)
    if manager is None:
        sys.exit(f"The tests need {program} on PATH. Install it: none of {', '.join(MANAGERS)} is here to do so.")
    say(f"{program} is missing: installing it with {manager}")
    packages = debian_packages(program) if manager == "apt-get" else [program.removesuffix("-server")]
    needs_sudo = manager != "brew" and os.geteuid() != 0 and shutil.which("sudo")
    command = ["sudo", manager] if needs_sudo else [manager]
    if manager == "apt-get":
        require(*command, "update")
    require(*command, *MANAGERS[manager], *packages)
    if not shutil.which(program):
        sys.exit(f"The tests need {program} on PATH, and the package {packages[0]} did not put it there.")


def debian_packages(program: str) -> list[str]:
    return DEBIAN_PACKAGES.get(program, [program])


def provide_if_packaged(program: str) -> None:
    """For a program that only Debian packages. Elsewhere the tests do without it, and say what they skip."""
    if shutil.which(program) or not shutil.which("apt-cache"):
        return
    if subprocess.run(["apt-cache", "show", *debian_packages(program)], capture_output=True).stdout:
        provide(program)
