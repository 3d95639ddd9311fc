"""The shape of a parse table."""

# Each state's moves by symbol (a state to enter, or ~rule to reduce), and each rule's action, length and result.
Table = tuple[list[dict[str, int]], list[tuple[str, int, str]]]
