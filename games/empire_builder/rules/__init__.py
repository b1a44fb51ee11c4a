"""The rules, a module to a subject. Each changes a working copy, or raises a refusal."""
