"""Counts behind the rate limits, which accounts/rates.py keeps."""

from django.db import models


class RateCount(models.Model):
    """`key` is a keyed digest of the limit and its subject, so no address or name is stored."""

    key = models.CharField(max_length=64, unique=True)
    count = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.ends_at}"
