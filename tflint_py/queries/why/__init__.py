"""What a plan knows of one expression, for people: the `why` command and an editor's hover."""
