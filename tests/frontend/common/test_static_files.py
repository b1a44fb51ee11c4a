import pytest

from tests.support.shared import PROJECT

FILE = "roundhouse/css/base.css"


@pytest.mark.parametrize("debug", [False, True])
def test_a_file_is_served_whole_in_part_or_not_again(db, client, settings, debug):
    settings.DEBUG = debug
    url, content = settings.STATIC_URL + FILE, (PROJECT / "frontend/static" / FILE).read_bytes()
    whole = client.get(url)
    assert (whole.content, int(whole["Content-Length"])) == (content, len(content))
    assert whole["Content-Type"].startswith("text/css")
    assert "max-age=31536000" in whole["Cache-Control"]

    part = client.get(url, headers={"Range": "bytes=5-14"})
    assert (part.status_code, part.content) == (206, content[5:15])
    unchanged = client.get(url, headers={"If-None-Match": whole["ETag"]})
    assert (unchanged.status_code, unchanged.content) == (304, b"")
    assert client.head(url)["Content-Length"] == whole["Content-Length"]
    assert client.post(url).status_code == 405
    for absent in ("absent.css", "../../config/settings.py"):
        assert client.get(settings.STATIC_URL + absent).status_code == 404
