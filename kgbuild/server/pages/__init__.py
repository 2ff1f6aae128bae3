"""What each page shows. A function here takes the site and the request, and gives a template its values."""
