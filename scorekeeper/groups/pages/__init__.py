"""The pages for joining and looking after a group."""
