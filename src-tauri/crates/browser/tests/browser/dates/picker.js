// A date picker in many guises. Nothing in its markup gives a date away.

const iso = (day) => day.toISOString().slice(0, 10);
const utc = (year, month, day = 1) => new Date(Date.UTC(year, month, day));

function add(parent, html, css = "", onclick = null) {
  const el = Object.assign(document.createElement("div"), { innerHTML: html, onclick });
  el.style.cssText = css + (onclick ? ";cursor:pointer" : "");
  return parent.appendChild(el);
}

function spell(day, options, parts) {
  return day.toLocaleDateString(options.locale ?? "en", {
    ...parts,
    timeZone: "UTC",
    calendar: options.era ?? "gregory",
  });
}

function drawMonth(parent, first, options, pick) {
  const { start = 0, weekNumbers, label = (_, number) => number } = options;
  const panel = add(parent, "", "position:relative;margin:4px");
  const title = spell(first, options, { month: "long", year: options.noYear ? undefined : "numeric" });
  const heading = add(panel, options.heading ?? (options.capitals ? title.toLocaleUpperCase(options.locale) : title));
  const grid = add(
    panel,
    "",
    `display:grid;grid-template-columns:repeat(${weekNumbers ? 8 : 7},44px);grid-auto-rows:36px`,
  );
  if (options.watermark) add(grid, first.getUTCMonth() + 1, "position:absolute;left:45%;top:48%;color:#ddd;z-index:-1");
  if (weekNumbers) add(grid, "Wk");
  for (let at = 0; at < 7; at++)
    add(grid, spell(utc(2023, 0, 1 + start + at), options, { weekday: options.weekday ?? "short" }));
  const lead = (first.getUTCDay() - start + 7) % 7;
  for (let at = 0; at < 42; at++) {
    if (weekNumbers && at % 7 === 0) add(grid, 5 + at / 7);
    const day = utc(first.getUTCFullYear(), first.getUTCMonth(), at - lead + 1);
    const isBlank =
      (day.getUTCMonth() !== first.getUTCMonth() && !options.neighbours) || iso(day) < options.blankBefore;
    const text = isBlank ? "" : label(iso(day), day.getUTCDate().toLocaleString(options.locale ?? "en"));
    add(grid, text, "", isBlank || options.off?.includes(iso(day)) ? null : () => pick(day));
  }
  return heading;
}

function drawDropdowns(bar, shown, go) {
  const years = Array.from({ length: 100 }, (_, at) => `<option>${1940 + at}`);
  const months = Array.from({ length: 12 }, (_, at) => `<option>${spell(utc(2000, at), {}, { month: "short" })}`);
  const [month, year] = add(bar, `<select>${months.join("")}</select><select>${years.join("")}</select>`).children;
  [month.selectedIndex, year.value] = [shown.getUTCMonth(), shown.getUTCFullYear()];
  month.onchange = year.onchange = () => go(utc(year.value, month.selectedIndex));
}

/** A view of twelve months, whose title opens one of twelve years. */
function drawOverview(box, year, ofYears, go) {
  box.replaceChildren();
  const bar = add(box, "", "display:flex;justify-content:space-between;width:316px");
  const step = ofYears ? 12 : 1;
  add(bar, "‹", "width:24px", () => drawOverview(box, year - step, ofYears, go));
  add(bar, ofYears ? `${year}–${year + 11}` : year, "", () => drawOverview(box, year, true, go));
  add(bar, "›", "width:24px", () => drawOverview(box, year + step, ofYears, go));
  const grid = add(box, "", "display:grid;grid-template-columns:repeat(4,79px);grid-auto-rows:60px");
  for (let at = 0; at < 12; at++) {
    if (ofYears) add(grid, year + at, "", () => drawOverview(box, year + at, false, go));
    else add(grid, spell(utc(year, at), {}, { month: "short" }), "", () => go(utc(year, at)));
  }
}

function calendar(box, options, pick = (day) => (document.title = iso(day))) {
  const { arrows = { "‹": -1, "›": 1 }, panels = 1, min = "0", max = "9" } = options;
  function go(month) {
    if (iso(month) < min || iso(month) > max) return;
    if (!options.delay) return draw(month);
    box.replaceChildren();
    setTimeout(draw, options.delay, month);
  }
  function draw(shown) {
    box.replaceChildren();
    const after = (months) => utc(shown.getUTCFullYear(), shown.getUTCMonth() + months);
    const bar = add(
      box,
      "",
      `display:flex;justify-content:${options.align ?? "space-between"};width:${316 * panels}px`,
    );
    for (const [text, step] of Object.entries(arrows))
      add(bar, text.trim(), "width:24px;height:20px", () => go(after(step)));
    if (options.dropdowns) drawDropdowns(bar, shown, go);
    if (options.shared) bar.firstChild.after(options.shared);
    const months = add(box, "", options.list ? "height:330px;overflow:auto" : "display:flex");
    const headings = Array.from({ length: options.list ?? panels }, (_, at) =>
      drawMonth(months, after(at), options, choose),
    );
    if (options.overview) {
      bar.firstChild.after(headings[0]);
      headings[0].style.cursor = "pointer";
      headings[0].onclick = () => drawOverview(box, shown.getUTCFullYear(), false, go);
    }
    if (options.ok) add(box, "<button>OK</button>").firstChild.onclick = () => pick(box.chosen);
  }
  const choose = options.ok ? (chosen) => Object.assign(box, { chosen }) : pick;
  draw(new Date(`${options.month ?? "2031-01"}-01`));
}

function inline(options) {
  calendar(add(document.body, "", "width:fit-content"), options);
}

function popup(field, options = {}, opener = field) {
  const box = add(field.parentNode, "", "position:absolute;z-index:5;background:white");
  const write = (day) => {
    field["value" in field ? "value" : "textContent"] = options.write?.(day) ?? iso(day);
    if (!options.staysOpen) box.replaceChildren();
  };
  opener.onclick = () => (box.firstChild ? box.replaceChildren() : calendar(box, options, write));
  addEventListener("keydown", ({ key }) => key === "Escape" && box.replaceChildren());
}

Object.assign(window, { inline, popup });
