from tests.browser.conftest import browser, device  # noqa: F401
