"""axe-core's verdict on a page, against WCAG 2.2 AA."""

import pytest

from tests.support.shared import PROJECT

_SCRIPT = PROJECT / "node_modules/axe-core/axe.min.js"
_CHECK = """async () => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    const found = violations.map((each) => `${each.id}: ${each.nodes[0].html}`);
    return document.documentElement.scrollWidth > innerWidth ? [...found, "too wide"] : found;
}"""


def load_axe(page):
    """Into each document that the page opens from now on."""
    if not _SCRIPT.exists():
        pytest.skip("axe-core is not installed; run npm ci")
    page.add_init_script(path=_SCRIPT)


def faults_of(page):
    return page.evaluate(_CHECK)
