"""The pages that show a stage's picture. The drawing is in static/roundhouse/js/pictures/."""
