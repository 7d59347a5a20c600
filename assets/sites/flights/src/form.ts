import { ask, listAddress, type Query, type SellingWindow, type Trip } from "./api";
import { canvasPicker } from "./canvas-picker";
import { cellPicker } from "./cell-picker";
import { CityBox } from "./city-box";
import { DateBox } from "./date-box";
import { div, h } from "./dom";

/** The calendar shows this route's fares until the visitor has chosen one. */
const SHOWCASE_ROUTE: Query = { from: "sha", to: "bjs" };

export class SearchForm {
  readonly root: HTMLFormElement;
  private readonly from = new CityBox("from", "出发城市");
  private readonly to = new CityBox("to", "到达城市");
  private readonly date: DateBox;
  private readonly complaint = h("span", "complaint");

  constructor(selling: SellingWindow, trip?: Trip) {
    const drawn = new URLSearchParams(location.search).get("calendar") === "canvas";
    this.date = new DateBox(selling, () => this.pricedRoute(), drawn ? canvasPicker : cellPicker);
    this.from.choose(trip?.from);
    this.to.choose(trip?.to);
    if (trip) this.date.field.input.value = trip.date;

    const swap = div("swap");
    swap.addEventListener("click", () => this.swap());
    this.root = h(
      "form",
      "search",
      div("kind", h("b", "", "单程"), h("span", "", "经济舱 · 1 位成人"), this.complaint),
      div("fields", this.from.field.root, swap, this.to.field.root, this.date.field.root, h("button", "go", "搜索")),
    );
    this.root.addEventListener("focusin", () => this.complaint.replaceChildren());
    this.root.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.submit();
    });
  }

  private pricedRoute(): Query {
    const [from, to] = [this.from.place, this.to.place];
    return from && to && from.city !== to.city ? { from: from.code, to: to.code } : SHOWCASE_ROUTE;
  }

  private swap(): void {
    const from = this.from.place;
    this.from.choose(this.to.place);
    this.to.choose(from);
  }

  private async submit(): Promise<void> {
    const [from, to, depdate] = [this.from.place, this.to.place, this.date.field.input.value];
    if (!from || !to) {
      this.complaint.textContent = `请输入${(from ? this.to : this.from).name}，并从下拉列表中选择`;
      return;
    }
    const trip = await ask("trip", { from: from.code, to: to.code, depdate });
    if (trip instanceof Error) this.complaint.textContent = trip.message;
    else location.assign(listAddress(from.code, to.code, depdate));
  }
}
