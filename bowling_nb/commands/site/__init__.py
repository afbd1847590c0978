"""`bowling-site`: the pupil's page as static files, with Python in the browser."""
