"""`gamelib site --live`: JupyterLite, with the course inside it."""
