"""One widget of each kind, and how to work it in a browser."""

WIDGETS = {  # the button or slider to work, or else the first thing in the picture
    "backup_drill()": "Check",
    "pruning_drill()": "",
    "selection_drill()": "",
    "proving_drill()": "",
    "step_through(mcts, TicTacToe(), playouts=5)": "Forward",
    "step_through(pn_search, random_tree(2, 3, largest=1))": "Forward",
    "exploration_slider(TicTacToe(), playouts=50)": "slider",
    "weight_sliders(WeightedFeatures({middle_stones: 1}), lambda e: show(TicTacToe(), "
    "caption=repr(e)))": "slider",
    "defend(t := TicTacToe(), s := t.parse('XO./.../... x'), "
    "(p := ProofTable(t), dfpn(t, s, proven=p))[0].strategy(s))": "",
    "play(ConnectFour(), mcts)": "",
    "play(TreeGame([[1, 2], [3]]))": "",
}


def work_by_keyboard(cell, control):
    """Work the widget in `cell` once, and wait for its picture to change."""
    canvas = cell.locator(".gamelib")
    canvas.locator("svg").first.wait_for()
    before = canvas.inner_html()
    if control == "slider":  # ipywidgets 7 gives a slider no role
        cell.locator("[role=slider], .ui-slider-handle").first.press("ArrowRight")
    elif control:
        cell.get_by_role("button", name=control, exact=True).press("Enter")
    else:
        canvas.locator("[data-key]").first.press("Enter")
    changed = "([e, html]) => e.innerHTML !== html"
    cell.page.wait_for_function(changed, arg=[canvas.element_handle(), before])
