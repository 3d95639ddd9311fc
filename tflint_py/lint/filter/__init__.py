"""From all that the rules find to what is reported: comments, levels and the baseline."""
