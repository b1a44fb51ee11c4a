"""Every write to an event: one function for each thing that a person does."""
