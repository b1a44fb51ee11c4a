"""What every other package uses: limits, text, checks on input and translation."""
