"""A file taken through the import's pages, with the test standing in for the worker."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile

from tournaments.exchange.worker import run_import
from tournaments.models import FileImport


class Upload:
    def __init__(self, evening, content, name="plays.csv", page="import-plays", actor=None):
        self.client = evening.browser(actor)
        data = content if isinstance(content, bytes) else content.replace("|", "\n").encode()
        file = SimpleUploadedFile(name, data)
        self.url = self.client.post(f"/clubs/{evening.club.slug}/{page}/", {"file": file}).url

    @property
    def pk(self):
        return int(self.url.split("/")[-2])

    @property
    def job(self):
        return FileImport.objects.get(pk=self.pk)

    @property
    def page(self):
        return self.client.get(self.url)

    @property
    def text(self):
        return self.page.content.decode()

    @property
    def counts(self):
        """New plays, those imported before, skipped, and new players: as the page shows them."""
        found = dict(re.findall(r'id="count-(\w+)">(?:<a [^>]+>)?(\d+)', self.text))
        return tuple(int(found.get(name, 0)) for name in ("new", "known", "skipped", "players"))

    def choose(self, **fields):
        reply = self.client.post(self.url, fields)
        assert reply.status_code == 302, reply.context["refusal"]
        return self

    def follow(self, **fields):
        self.url = self.client.post(self.url, fields).url
        return self

    def match(self, name, label):
        """Picks the option with this label beside a person's name."""
        context = self.page.context
        for row in (*context["unclear_people"], *context["clear_people"]):
            if row["match"].person.name == name:
                value = next(value for value, text, _on in row["options"] if text == label)
                return self.choose(**{f"person-{row['match'].key}": value})
        raise AssertionError(f"{name} is not listed")

    def run(self, **fields):
        self.choose(**fields, start="1")
        run_import(self.pk)
        assert (self.job.state, self.job.problem) == ("done", "")
        return self
