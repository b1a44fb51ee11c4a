"""When and where each round is played, and who has signed up for each heat."""
