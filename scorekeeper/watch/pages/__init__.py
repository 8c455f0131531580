"""The pages that make a watch link, and the page that it opens."""
