"""After an edit, a root's check skips each declaration that had nothing to report and that the edit cannot affect."""
