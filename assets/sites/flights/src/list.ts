import { ask, type Query, type SellingWindow, type Trip } from "./api";
import { flightCard } from "./card";
import { spoken } from "./dates";
import { byId, div, h } from "./dom";
import { SearchForm } from "./form";

export async function showList(selling: SellingWindow): Promise<void> {
  const query = Object.fromEntries(new URLSearchParams(location.search));
  const trip = await ask("trip", query);
  byId("search").append(new SearchForm(selling, trip instanceof Error ? undefined : trip).root);
  if (trip instanceof Error) byId("results").append(message("无法查询", trip.message));
  else await showFlights(trip, query);
}

async function showFlights({ from, to, date }: Trip, query: Query): Promise<void> {
  const count = h("span", "count");
  const cards = div("");
  const more = div("more");
  const summary = div(
    "summary",
    h("h1", "", "航班列表"),
    h("span", "", `${from.name} → ${to.name} · ${spoken(date)}`),
    count,
  );
  byId("results").append(summary, cards, more);

  for (;;) {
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

function scrolledTo(element: Element): Promise<void> {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      resolve();
    });
    observer.observe(element);
  });
}

function message(title: string, detail: string): HTMLElement {
  return div("message", h("h2", "", title), h("p", "", detail));
}
