"""Find Chromium and nginx. Run as a module, it installs what is missing or says how to."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def system_chromium():
    if named := os.environ.get("CHROMIUM"):
        return shutil.which(named) or sys.exit(f"CHROMIUM names {named}, which is no program.")
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def nginx():
    return shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


def launch_chromium(playwright):
    """Without a system browser this starts Playwright's own, or fails; it never skips."""
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    return playwright.chromium.launch(executable_path=system_chromium(), args=quiet)


def _from_debian(package):
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        return False
    unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    commands = (["update", "-qq"], ["install", "-y", "-qq", "--no-install-recommends", *package])
    return all(subprocess.run(["apt-get", *c], env=unattended).returncode == 0 for c in commands)


def main():
    if not system_chromium():
        with sync_playwright() as playwright:
            downloaded = Path(playwright.chromium.executable_path).exists()
        if not (
            downloaded or (_from_debian(["chromium", "fonts-dejavu-core"]) and system_chromium())
        ):
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    if not (nginx() or _from_debian(["nginx-light"])):
        print(
            "The proxy tests need nginx and will fail without it. Install it with "
            "`sudo apt-get install nginx-light` or `brew install nginx`.",
            file=sys.stderr,
        )


if __name__ == "__main__":
    main()
