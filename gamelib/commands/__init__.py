"""The command line: opening the course, handing it out, quizzes, grading and the tournament."""
