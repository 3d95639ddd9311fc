"""What the plan of a stack that is already applied does to each instance."""
