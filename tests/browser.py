"""Headless Chromium, for the page's tests. As a script, it takes a picture of a page."""
import os
import shutil
import sys
from pathlib import Path
from typing import Any

from selenium import webdriver


def open_browser() -> Any:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update", "hide-scrollbars"]:
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    service = webdriver.chrome.service.Service(shutil.which("chromedriver"))
    return webdriver.Chrome(service=service, options=options)


def set_screen(browser: Any, width: int, height: int, scheme: str = "light") -> None:
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
        "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {
        "features": [{"name": "prefers-color-scheme", "value": scheme}]})


if __name__ == "__main__":
    page, width, height, picture = sys.argv[1:]
    with open_browser() as chromium:
        set_screen(chromium, int(width), int(height))
        chromium.get(Path(page).resolve().as_uri())
        chromium.save_screenshot(picture)
