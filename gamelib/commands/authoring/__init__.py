"""An instructor's own sheets: starting one, checking it, and what the students get of it."""
