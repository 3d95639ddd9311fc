"""Rules and findings: choosing the rules, running them and filtering what they report."""
