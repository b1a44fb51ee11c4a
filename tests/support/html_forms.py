"""A page's form as a browser holds it, for tests that let the page go stale before sending it."""

from html.parser import HTMLParser


class OpenForm(HTMLParser):
    def __init__(self, client, path, form_id):
        super().__init__()
        self.client, self.form_id, self.action, self.fields = client, form_id, path, {}
        self._inside, self._select, self._textarea = False, None, None
        self.feed(client.get(path).text)
        assert self.fields, f"{path} has no form #{form_id}"

    def send(self, typed=None, **more):
        """`None` unticks a box."""
        fields = self.fields | (typed or {}) | more
        sent = {name: value for name, value in fields.items() if value is not None}
        return self.client.post(self.action, sent, headers={"X-Requested-With": "roundhouse-form"})

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value, kind = given.get("name"), given.get("value") or "", given.get("type")
        if tag == "form" and given.get("id", "").startswith(self.form_id) and not self.fields:
            self._inside, self.action = True, given.get("action") or self.action
        elif not self._inside:
            return
        elif tag == "select":
            self._select = name
        elif tag == "option" and self._select:
            if "selected" in given or self._select not in self.fields:
                self.fields[self._select] = [value]
        elif tag == "textarea":
            self._textarea, self.fields[name] = name, [""]
        elif tag == "input" and name and (kind not in ("checkbox", "radio") or "checked" in given):
            self.fields.setdefault(name, []).append(value or ("on" if kind == "checkbox" else ""))

    def handle_data(self, data):
        if self._textarea:
            self.fields[self._textarea] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        self._inside &= tag != "form"
        self._select = None if tag == "select" else self._select
        self._textarea = None
