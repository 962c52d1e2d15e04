"""From what a formula shows to what it means. What is in doubt is refused."""
