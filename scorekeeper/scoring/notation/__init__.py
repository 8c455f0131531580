"""Cards as people type, paste and dictate them."""
