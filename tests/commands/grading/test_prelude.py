"""What a grading kernel is told before it runs a student's cells."""

import threading
from contextlib import closing

from gamelib.commands.grading.kernel import Kernel
from gamelib.commands.processes import Allowance


def test_the_line_that_installs_the_course_on_colab_does_not_replace_the_grader():
    cells = [
        '%pip install --help "game-search-course @ git+ADDRESS"\nprint("ran")',
        'if True:\n    !pip install --help game_search_course\n    print("ran")',
        '# pip install game-search-course\nprint("ran")',
    ]
    with closing(Kernel(Allowance(120, 2000), threading.Event())) as kernel:
        for cell in cells:
            assert "".join(output.text for output in kernel.run(cell)) == "ran\n"
