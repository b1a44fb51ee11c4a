"""How the browser tests and the benchmarks start Chromium."""

import os
import shutil

_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
# With no graphics card, Chromium would spend a fifth of its time imitating one.
_WITHOUT_GPU = ["--disable-gpu", "--disable-gpu-compositing", "--disable-software-rasterizer"]
# Otherwise each navigation builds its frame and compositor anew, for a third more work. Pages
# cannot tell. This switch replaces Playwright's, so it repeats those of its features that matter.
_FEATURES_OFF = """
    RenderDocument ProactivelySwapBrowsingInstance SpareRendererForSitePerProcess
    AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
    DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades MediaRouter
    NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch
    ThirdPartyStoragePartitioning
"""
_FEWER_FRAMES = [
    "--disable-site-isolation-trials",
    f"--disable-features={','.join(_FEATURES_OFF.split())}",
]
# The shell is the same engine without the browser's own windows, for half the work.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
ARGUMENTS = _QUIET + _WITHOUT_GPU + _FEWER_FRAMES


def find_chromium() -> str | None:
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else _PROGRAMS
    return next(filter(None, map(shutil.which, names)), None)
