"""Reading a page that the test client fetched."""

from django.utils.html import strip_tags


def words(reply):
    return " ".join(strip_tags(reply.text.replace("><", "> <")).split())
