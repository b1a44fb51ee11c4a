"""Actions that draw, publish, time and close a round."""
