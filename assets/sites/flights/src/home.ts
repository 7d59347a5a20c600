import { listAddress, type SellingWindow } from "./api";
import { byId, div, h } from "./dom";
import { SearchForm } from "./form";
import { isRedesigned } from "./layout";
import { schedulePromotion } from "./promotion";

const POPULAR_ROUTES = [
  { from: "hgh", to: "syx", title: "杭州 → 三亚", blurb: "椰林海风，四季如夏" },
  { from: "szx", to: "ctu", title: "深圳 → 成都", blurb: "看熊猫，喝盖碗茶" },
  { from: "nkg", to: "hrb", title: "南京 → 哈尔滨", blurb: "松花江畔，北国风光" },
  { from: "can", to: "sia", title: "广州 → 西安", blurb: "登古城墙，寻盛唐" },
];

export function showHome(selling: SellingWindow): void {
  const form = new SearchForm(selling).root;
  byId("search").append(isRedesigned() ? behindAStep(form) : form);
  for (const { from, to, title, blurb } of POPULAR_ROUTES) {
    const link = h("a", "route", div("view"), div("pair", title), div("blurb", blurb));
    link.href = listAddress(from, to, selling.tomorrow);
    byId("routes").append(link);
  }
  schedulePromotion();
}

function behindAStep(form: HTMLElement): HTMLElement {
  const begin = h("button", "go", "规划行程");
  const step = div("search invitation", h("b", "", "下一站去哪儿？三步找到合适的航班"), begin);
  begin.addEventListener("click", () => step.replaceWith(form));
  return step;
}
