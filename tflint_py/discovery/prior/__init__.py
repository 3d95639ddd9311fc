"""What is already applied: an earlier commit, or a state file."""
