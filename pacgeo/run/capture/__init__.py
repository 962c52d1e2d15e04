"""What a page's code prints or draws, and what fails out of its sight."""
