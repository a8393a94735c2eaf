"""The Sphinx extensions that the site, the slides and the PDF share."""
