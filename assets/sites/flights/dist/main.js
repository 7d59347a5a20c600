// Built from assets/sites/flights/src/main.ts by `npm run bundle`. Do not edit.
"use strict";
(() => {
  // assets/sites/flights/src/api.ts
  async function ask(call, query = {}) {
    try {
      const reply = await fetch(`/flights/api/${call}?${new URLSearchParams(query)}`);
      const body = await reply.json();
      return reply.ok ? body : new Error(body.error);
    } catch {
      return new Error("网络异常，请稍后重试。");
    }
  }
  function listAddress(from, to, depdate) {
    return `/flights/list?${new URLSearchParams({ from, to, depdate })}`;
  }

  // assets/sites/flights/src/dom.ts
  function h(tag, className, ...children) {
    const element = document.createElement(tag);
    if (className) element.className = className;
    element.append(...children);
    return element;
  }
  function div(className, ...children) {
    return h("div", className, ...children);
  }
  function byId(id) {
    const element = document.getElementById(id);
    if (!element) throw new Error(`The page has no #${id}`);
    return element;
  }
  function field(id, name, dropClass) {
    const label = Object.assign(h("label", "", name), { htmlFor: id });
    const input = Object.assign(h("input", ""), { id, type: "text", autocomplete: "off" });
    const drop = div(`drop ${dropClass}`);
    drop.addEventListener("mousedown", (event) => event.preventDefault());
    return { root: div("field", label, input, drop), input, drop };
  }

  // assets/sites/flights/src/city-box.ts
  var DEBOUNCE_MS = 150;
  var CityBox = class {
    constructor(id, name) {
      this.name = name;
      this.field = field(id, name, "hints");
      const { input } = this.field;
      input.placeholder = "中文 / 拼音 / 三字码";
      input.maxLength = 40;
      input.addEventListener("input", () => {
        this.place = void 0;
        this.suggestSoon();
      });
      input.addEventListener("focus", () => {
        if (this.place) input.select();
        else this.suggestSoon();
      });
      input.addEventListener("blur", () => this.close());
      input.addEventListener("keydown", (event) => this.onKey(event));
    }
    name;
    field;
    place;
    suggestions = [];
    highlighted = 0;
    /** Rises whenever suggestions on their way stop being wanted. */
    turn = 0;
    choose(place) {
      this.place = place;
      this.field.input.value = place?.name ?? "";
      this.close();
    }
    close() {
      this.turn += 1;
      this.suggestions = [];
      this.field.drop.replaceChildren();
    }
    suggestSoon() {
      this.close();
      const turn = this.turn;
      const q = this.field.input.value.trim();
      if (!q) return;
      setTimeout(async () => {
        if (turn !== this.turn) return;
        const found = await ask("suggest", { q });
        if (turn !== this.turn) return;
        if (found instanceof Error) this.field.drop.replaceChildren(div("nothing", found.message));
        else if (found.length === 0) this.field.drop.replaceChildren(div("nothing", `找不到“${q}”，请换个写法`));
        else this.show(found, 0);
      }, DEBOUNCE_MS);
    }
    show(suggestions, highlighted) {
      this.suggestions = suggestions;
      this.highlighted = highlighted;
      const rows = suggestions.map((place, index) => {
        const row = div("hint", h("span", "", place.label), " ", h("span", "code", place.iata));
        row.classList.toggle("sub", place.is_airport);
        row.classList.toggle("on", index === highlighted);
        row.addEventListener("click", () => this.choose(place));
        return row;
      });
      this.field.drop.replaceChildren(...rows);
    }
    onKey(event) {
      const count = this.suggestions.length;
      if (event.isComposing || count === 0) return;
      if (event.key === "ArrowDown") this.show(this.suggestions, (this.highlighted + 1) % count);
      else if (event.key === "ArrowUp") this.show(this.suggestions, (this.highlighted + count - 1) % count);
      else if (event.key === "Enter") this.choose(this.suggestions[this.highlighted]);
      else if (event.key === "Escape") this.close();
      else return;
      event.preventDefault();
    }
  };

  // assets/sites/flights/src/dates.ts
  var WEEKDAYS = "日一二三四五六";
  function monthOf(date, months = 0) {
    const first = /* @__PURE__ */ new Date(`${date.slice(0, 7)}-01`);
    first.setUTCMonth(first.getUTCMonth() + months);
    return first.toISOString().slice(0, 7);
  }
  function spoken(date) {
    const day = new Date(date);
    return `${day.getUTCFullYear()}年${day.getUTCMonth() + 1}月${day.getUTCDate()}日 周${WEEKDAYS[day.getUTCDay()]}`;
  }

  // assets/sites/flights/src/date-box.ts
  var DateBox = class {
    constructor(selling, pricedRoute) {
      this.selling = selling;
      this.pricedRoute = pricedRoute;
      const { input } = this.field;
      input.readOnly = true;
      input.value = selling.tomorrow;
      input.addEventListener("click", () => this.open());
      input.addEventListener("blur", () => this.close());
      input.addEventListener("keydown", (event) => {
        if (event.key === "Escape") this.close();
        if (event.key === "ArrowDown") this.open();
      });
    }
    selling;
    pricedRoute;
    field = field("depdate", "出发日期", "picker");
    /** The left-hand month, while the picker is open. */
    month;
    open() {
      if (this.month) return;
      const chosen = monthOf(this.field.input.value);
      void this.turnTo(this.canShow(chosen) ? chosen : monthOf(chosen, -1));
    }
    close() {
      this.month = void 0;
      this.field.drop.replaceChildren();
    }
    canShow(month) {
      return month >= monthOf(this.selling.today) && month < monthOf(this.selling.last);
    }
    async turnTo(month) {
      this.month = month;
      const months = await ask("calendar", { ...this.pricedRoute(), month });
      if (this.month !== month) return;
      if (months instanceof Error) this.field.drop.replaceChildren(div("nothing", months.message));
      else
        this.field.drop.replaceChildren(
          this.arrow("prev", month, -1),
          ...months.map((each) => this.panel(each)),
          this.arrow("next", month, 1)
        );
    }
    arrow(side, shown, step) {
      const arrow = div(`arrow ${side}`);
      arrow.classList.toggle("disabled", !this.canShow(monthOf(shown, step)));
      arrow.addEventListener("click", () => {
        const next = monthOf(this.month ?? shown, step);
        if (this.canShow(next)) void this.turnTo(next);
      });
      return arrow;
    }
    panel({ title, blanks, days }) {
      const lowest = Math.min(...days.map((day) => day.price ?? Infinity));
      return div(
        "panel",
        div("caption", title),
        div("week", ...[...WEEKDAYS].map((name) => div("", name))),
        div("grid", ...Array.from({ length: blanks }, () => div("")), ...days.map((day) => this.cell(day, lowest)))
      );
    }
    cell(day, lowest) {
      const { input } = this.field;
      const cell = div("cell", div("", day.name ?? String(Number(day.date.slice(8)))));
      if (day.price !== null) cell.append(div(day.price === lowest ? "fare low" : "fare", `¥${day.price}`));
      cell.classList.toggle("named", day.name !== null);
      cell.classList.toggle("on", day.date === input.value);
      cell.classList.toggle("disabled", !day.on_sale);
      cell.addEventListener("click", () => {
        if (!day.on_sale) return;
        input.value = day.date;
        this.close();
      });
      return cell;
    }
  };

  // assets/sites/flights/src/form.ts
  var SHOWCASE_ROUTE = { from: "sha", to: "bjs" };
  var SearchForm = class {
    root;
    from = new CityBox("from", "出发城市");
    to = new CityBox("to", "到达城市");
    date;
    complaint = h("span", "complaint");
    constructor(selling, trip) {
      this.date = new DateBox(selling, () => this.pricedRoute());
      this.from.choose(trip?.from);
      this.to.choose(trip?.to);
      if (trip) this.date.field.input.value = trip.date;
      const swap = div("swap");
      swap.addEventListener("click", () => this.swap());
      this.root = h(
        "form",
        "search",
        div("kind", h("b", "", "单程"), h("span", "", "经济舱 · 1 位成人"), this.complaint),
        div("fields", this.from.field.root, swap, this.to.field.root, this.date.field.root, h("button", "go", "搜索"))
      );
      this.root.addEventListener("focusin", () => this.complaint.replaceChildren());
      this.root.addEventListener("submit", (event) => {
        event.preventDefault();
        void this.submit();
      });
    }
    pricedRoute() {
      const [from, to] = [this.from.place, this.to.place];
      return from && to && from.city !== to.city ? { from: from.code, to: to.code } : SHOWCASE_ROUTE;
    }
    swap() {
      const from = this.from.place;
      this.from.choose(this.to.place);
      this.to.choose(from);
    }
    async submit() {
      const [from, to, depdate] = [this.from.place, this.to.place, this.date.field.input.value];
      if (!from || !to) {
        this.complaint.textContent = `请输入${(from ? this.to : this.from).name}，并从下拉列表中选择`;
        return;
      }
      const trip = await ask("trip", { from: from.code, to: to.code, depdate });
      if (trip instanceof Error) this.complaint.textContent = trip.message;
      else location.assign(listAddress(from.code, to.code, depdate));
    }
  };

  // assets/sites/flights/src/promotion.ts
  var DELAY_MS = 400;
  var DISMISSED = "promotion=closed";
  function schedulePromotion() {
    if (!document.cookie.split("; ").includes(DISMISSED)) setTimeout(show, DELAY_MS);
  }
  function show() {
    const close = div("shut", "×");
    const coupon = div("coupon", div("amount", "¥80"), div("", "国内机票满 600 元可用"));
    const veil = div(
      "veil",
      div("promo", close, div("promo-title", "新客专享 出行礼包"), coupon, div("", "限时放送，下单自动抵扣"))
    );
    close.addEventListener("click", () => {
      document.cookie = `${DISMISSED}; path=/flights; SameSite=Lax`;
      veil.remove();
    });
    document.body.append(veil);
  }

  // assets/sites/flights/src/home.ts
  var POPULAR_ROUTES = [
    { from: "hgh", to: "syx", title: "杭州 → 三亚", blurb: "椰林海风，四季如夏" },
    { from: "szx", to: "ctu", title: "深圳 → 成都", blurb: "看熊猫，喝盖碗茶" },
    { from: "nkg", to: "hrb", title: "南京 → 哈尔滨", blurb: "松花江畔，北国风光" },
    { from: "can", to: "sia", title: "广州 → 西安", blurb: "登古城墙，寻盛唐" }
  ];
  function showHome(selling) {
    byId("search").append(new SearchForm(selling).root);
    for (const { from, to, title, blurb } of POPULAR_ROUTES) {
      const link = h("a", "route", div("view"), div("pair", title), div("blurb", blurb));
      link.href = listAddress(from, to, selling.tomorrow);
      byId("routes").append(link);
    }
    schedulePromotion();
  }

  // assets/sites/flights/src/card.ts
  var LIVERY_HUES = { QL: 188, YF: 214, XL: 262, ZL: 352, SF: 158, JY: 30 };
  function flightCard(flight) {
    const book = h("button", "", "订票");
    book.addEventListener(
      "click",
      () => location.assign(`/flights/book?${new URLSearchParams({ flight: flight.number })}`)
    );
    return div(
      "flight",
      carrier(flight),
      stop(flight.depart),
      div("span", duration(flight.minutes)),
      stop(flight.arrive),
      div("offer", div("price", `¥${flight.price.toLocaleString("en-US")}`), div("minor", "经济舱")),
      book
    );
  }
  function carrier({ airline, number, aircraft }) {
    const tail = div("tail");
    tail.style.setProperty("--hue", String(LIVERY_HUES[number.slice(0, 2)] ?? 214));
    const details = div("minor", h("span", "", number), " ", h("span", "", aircraft));
    return div("carrier", tail, div("", div("airline", airline), details));
  }
  function stop({ time, airport, next_day }) {
    return div("stop", div("time", time, next_day ? h("sup", "", " +1天") : ""), div("", airport));
  }
  function duration(minutes) {
    return `${Math.floor(minutes / 60)}小时${minutes % 60 ? `${minutes % 60}分` : ""}`;
  }

  // assets/sites/flights/src/list.ts
  async function showList(selling) {
    const query = Object.fromEntries(new URLSearchParams(location.search));
    const trip = await ask("trip", query);
    byId("search").append(new SearchForm(selling, trip instanceof Error ? void 0 : trip).root);
    if (trip instanceof Error) byId("results").append(message("无法查询", trip.message));
    else await showFlights(trip, query);
  }
  async function showFlights({ from, to, date }, query) {
    const count = h("span", "count");
    const cards = div("");
    const more = div("more");
    const summary = div(
      "summary",
      h("h1", "", "航班列表"),
      h("span", "", `${from.name} → ${to.name} · ${spoken(date)}`),
      count
    );
    byId("results").append(summary, cards, more);
    for (; ; ) {
      more.textContent = "正在加载航班…";
      const page = await ask("flights", { ...query, offset: String(cards.childElementCount) });
      if (page instanceof Error) return more.replaceWith(message("加载失败", page.message));
      if (page.total === 0) return more.replaceWith(message("暂无航班", "这条航线没有直飞航班，请更换城市。"));
      count.textContent = `共 ${page.total} 个航班，按起飞时间排序`;
      cards.append(...page.flights.map(flightCard));
      if (cards.childElementCount >= page.total) return more.replaceChildren("没有更多航班了");
      more.textContent = "向下滚动加载更多";
      await scrolledTo(more);
    }
  }
  function scrolledTo(element) {
    return new Promise((resolve) => {
      const observer = new IntersectionObserver((entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        observer.disconnect();
        resolve();
      });
      observer.observe(element);
    });
  }
  function message(title, detail) {
    return div("message", h("h2", "", title), h("p", "", detail));
  }

  // assets/sites/flights/src/main.ts
  void ask("window").then(async (selling) => {
    if (selling instanceof Error) byId("search").append(div("search", selling.message));
    else if (document.body.dataset.page === "list") await showList(selling);
    else showHome(selling);
  });
})();
