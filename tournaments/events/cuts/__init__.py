"""The cut: who goes on from one stage to the next."""
