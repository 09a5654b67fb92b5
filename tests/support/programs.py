"""Find browsers and nginx. Run as a module, it installs what is missing or says how to."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
GECKODRIVER_HOME = Path(sys.prefix) / "geckodriver"
HOW_TO_GET = {
    "firefox": "Install Firefox, as with `sudo apt-get install firefox-esr`, and put geckodriver "
    "on PATH: conda-forge, Homebrew and Mozilla's releases have it.",
    "webkit": "On Debian or Ubuntu, `sudo apt-get install webkit2gtk-driver xvfb`. On a system "
    "without WebKitGTK, leave these tests out: `PYTEST_ADDOPTS='-k \"not webkit\"' make test`.",
}


def system_chromium():
    if named := os.environ.get("CHROMIUM"):
        return shutil.which(named) or sys.exit(f"CHROMIUM names {named}, which is no program.")
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def nginx():
    return shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


def firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


def geckodriver():
    return shutil.which("geckodriver") or shutil.which("geckodriver", path=GECKODRIVER_HOME / "bin")


def webkit_driver():
    return shutil.which("Xvfb") and shutil.which("WebKitWebDriver")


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


def _other_browsers():
    if not firefox():
        _from_debian(["firefox-esr"])
    if not geckodriver() and shutil.which("micromamba"):  # Debian has no package of it
        create = ["micromamba", "create", "-q", "-y", "-p", GECKODRIVER_HOME]
        subprocess.run([*create, "-c", "conda-forge", "geckodriver"])
    if not webkit_driver():
        _from_debian(["webkit2gtk-driver", "xvfb"])
    for name, found in (("firefox", firefox() and geckodriver()), ("webkit", webkit_driver())):
        if not found:
            print(f"The {name} tests will fail. {HOW_TO_GET[name]}", file=sys.stderr)


def main():
    if "--every-browser" in sys.argv:
        _other_browsers()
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
