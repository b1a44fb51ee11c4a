"""From a committed change to every open page: publish, relay, consumer."""
