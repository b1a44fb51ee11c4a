"""The REST API, a thin layer over the services and selectors that the pages use."""
