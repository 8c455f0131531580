"""A model of Crazy Eights being played, for the checker, the example and the estimates."""
