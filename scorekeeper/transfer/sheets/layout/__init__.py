"""From rows of text to entries: what each column, row and cell holds."""
