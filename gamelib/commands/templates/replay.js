// The game is in the address, after the #, as replays.py wrote it. It is only ever shown as text.
const game = new URLSearchParams(location.hash.slice(1));

// Each of these two gives the sides' names, and a frame for each position:
// [the board's rows, a note on the position, the move that led to it, the side to move].
function connectFour() {
  const [diagram, first] = game.get("start").split(" ");
  const stone = (ply) => "XO"[(ply + (first === "o")) % 2];
  const rows = diagram.split("/").map((row) => [...row]);
  const numbers = rows[0].map((_, column) => `#${column + 1}`);
  const frame = (played, ply) => [[...structuredClone(rows), numbers], "", played, stone(ply)];
  const frames = [frame("The random opening.", 0)];
  [...game.get("moves")].forEach((column, ply) => {
    rows.findLast((row) => row[column - 1] === ".")[column - 1] = stone(ply);
    frames.push(frame(`${stone(ply)} played in column ${column}.`, ply + 1));
  });
  return ["XO", frames];
}

function anyOtherGame() {
  const packed = Uint8Array.from(atob(game.get("frames")), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function draw(rows, before) {
  const board = document.querySelector("table");
  board.replaceChildren();
  rows.forEach((marks, r) => {
    const row = board.insertRow();
    marks.forEach((mark, c) => {
      const textContent = mark.replace(/^[#!]/, "");
      if (mark[0] === "#") return row.append(Object.assign(document.createElement("th"), { textContent }));
      const cell = Object.assign(row.insertCell(), { className: mark === before[r][c] ? "" : "last" });
      const className = mark[0] === "!" ? "ringed" : mark;
      if (mark !== ".") cell.append(Object.assign(document.createElement("span"), { className, textContent }));
    });
  });
}

async function replay() {
  const [sides, frames] = await (game.has("frames") ? anyOtherGame() : connectFour());
  const last = frames.length - 1;
  let shown = 0;

  function go(plies) {
    shown = Math.max(0, Math.min(last, plies));
    const [rows, note, played, mover] = frames[shown];
    draw(rows, frames[Math.max(0, shown - 1)][0]);
    document.getElementById("note").textContent = note;
    document.getElementById("words").textContent = `${played} ${shown === last ? game.get("end") : `${mover} to move.`}`;
  }

  document.querySelector("h1").textContent = `${game.get("x")} (${sides[0]}) against ${game.get("o")} (${sides[1]})`;
  const steps = { start: -last, back: -1, forward: 1, end: last };
  for (const id in steps) document.getElementById(id).onclick = () => go(shown + steps[id]);
  onkeydown = (event) => go(shown + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0));
  go(0);
}

onhashchange = () => location.reload();
replay();
