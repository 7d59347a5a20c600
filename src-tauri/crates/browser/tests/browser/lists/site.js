// Makes the pages of `pagers.txt`. Row n is "K<n>" at "$<n>.50".
const range = (from, to) => Array.from({ length: Math.max(0, to - from) }, (_, at) => from + at);
const row = (n) => `<tr><td>K${n}<td>$${n}.50`;
const card = (n) => `<div class=card style="height:40px"><b>K${n}</b> <span>$${n}.50</span></div>`;
const table = (from, to) => `<table><tr><th>Code<th>Price${range(from, to).map(row).join("")}</table>`;
const cards = (from, to) => range(from, to).map(card).join("");

/** Shows `count` rows in tens, above what `pager` gives. Its controls call `go`. */
function paged(count, pager, { start = 1, delay = 0, rows = table } = {}) {
  const draw = (page) => {
    const shown = rows(page * 10 - 10, Math.min(count, page * 10));
    document.body.innerHTML = `<div class=results>${shown}</div><div>${pager(page, Math.ceil(count / 10))}</div>`;
  };
  globalThis.go = (page) => fetch(`/slow?ms=${delay}`).then(() => draw(page));
  draw(start);
}

const to = (page, name, usable = true) => `<button onclick="go(${page})" ${usable ? "" : "disabled"}>${name}</button>`;

/** Draws only the rows in view of a box. */
function virtual(count, draw = card) {
  document.body.innerHTML = `<div id=box style="height:300px;overflow:auto"><div style="height:${count * 40}px;position:relative"></div></div>`;
  const box = document.getElementById("box");
  box.onscroll = () => {
    const first = Math.floor(box.scrollTop / 40);
    const placed = (n) => draw(n).replace('style="', `style="position:absolute;top:${n * 40}px;`);
    box.firstChild.innerHTML = range(first, Math.min(count, first + 9))
      .map(placed)
      .join("");
  };
  box.onscroll();
}

Object.assign(globalThis, { range, card, table, cards, paged, to, virtual });
