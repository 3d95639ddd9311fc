"""Trees to modules: who calls whom, the roots, their variable values and their targets."""
