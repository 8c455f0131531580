"""One function for each way of looking back, or of tidying the history."""
