"""All that a rule may ask of a module or a plan."""
