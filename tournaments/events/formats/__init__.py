"""The formats that a stage can have, one module for each."""
