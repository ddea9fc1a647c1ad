"""`gamelib site`: the course as static web pages."""
