"""Repeat-free schedules for numbered points, from algebra and from a catalogue."""
