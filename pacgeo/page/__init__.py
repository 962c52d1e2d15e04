"""What can be known of a page without running it."""
