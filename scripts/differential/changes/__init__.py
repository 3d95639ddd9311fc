"""Apply a generated stack with a real engine, edit it, plan again, and compare the linter's prediction."""
