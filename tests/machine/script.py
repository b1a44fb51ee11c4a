"""An organiser's script, which says yes to every question."""

from hypothesis import note

from tests.support.evening import Evening


class Script:
    def __init__(self, evening: Evening, prefix):
        self._client, self._prefix, self.refusal = evening.api(), prefix, None

    def get(self, path):
        reply = self._client.get(self._prefix + path)
        assert reply.status_code == 200, (path, reply.status_code, reply.content)
        return reply.json()

    def rows(self, path):
        return self.get(f"{path}{'&' if '?' in path else '?'}limit=1000")["results"]

    def send(self, method, path, **body):
        """The reply, or None if it was refused. The refusal's code is then in `refusal`."""
        url, confirmed = self._prefix + path, []
        while True:
            if method == "DELETE":
                reply = self._client.delete(url, QUERY_STRING="&".join(confirmed))
            else:
                reply = getattr(self._client, method.lower())(url, body, format="json")
            data = reply.json() if reply.content else {}
            if reply.status_code != 422:
                break
            assert data["code"] not in body.get("confirm", ()), f"{url} asks twice: {data}"
            body["confirm"] = [*body.get("confirm", ()), data["code"]]
            confirmed.append(f"confirm={data['code']}")
        self.refusal = data["code"] if reply.status_code >= 400 else None
        note(f"{method} {url} {body} -> {data['detail'] if self.refusal else reply.status_code}")
        assert reply.status_code < 500, data
        return None if self.refusal else data

    def must(self, method, path, **body):
        data = self.send(method, path, **body)
        assert data is not None, f"{method} {path} was refused: {self.refusal}"
        return data
