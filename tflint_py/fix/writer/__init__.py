"""The HCL writer: edits in the syntax and the indentation of the file that they change."""
