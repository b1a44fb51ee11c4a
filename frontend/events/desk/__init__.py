"""The organiser's desk and its print-outs."""
