import { ask, type Day, type Month, type Query, type SellingWindow } from "./api";
import { monthOf, WEEKDAYS } from "./dates";
import { div, field } from "./dom";

/** A read-only date box with a two-month picker. As on real sites, no cell says which date it is. */
export class DateBox {
  readonly field = field("depdate", "出发日期", "picker");
  /** The left-hand month, while the picker is open. */
  private month: string | undefined;

  constructor(
    private readonly selling: SellingWindow,
    private readonly pricedRoute: () => Query,
  ) {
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

  private open(): void {
    if (this.month) return;
    const chosen = monthOf(this.field.input.value);
    void this.turnTo(this.canShow(chosen) ? chosen : monthOf(chosen, -1));
  }

  private close(): void {
    this.month = undefined;
    this.field.drop.replaceChildren();
  }

  private canShow(month: string): boolean {
    return month >= monthOf(this.selling.today) && month < monthOf(this.selling.last);
  }

  private async turnTo(month: string): Promise<void> {
    this.month = month;
    const months = await ask("calendar", { ...this.pricedRoute(), month });
    if (this.month !== month) return;
    if (months instanceof Error) this.field.drop.replaceChildren(div("nothing", months.message));
    else
      this.field.drop.replaceChildren(
        this.arrow("prev", month, -1),
        ...months.map((each) => this.panel(each)),
        this.arrow("next", month, 1),
      );
  }

  private arrow(side: string, shown: string, step: number): HTMLElement {
    const arrow = div(`arrow ${side}`);
    arrow.classList.toggle("disabled", !this.canShow(monthOf(shown, step)));
    arrow.addEventListener("click", () => {
      const next = monthOf(this.month ?? shown, step);
      if (this.canShow(next)) void this.turnTo(next);
    });
    return arrow;
  }

  private panel({ title, blanks, days }: Month): HTMLElement {
    const lowest = Math.min(...days.map((day) => day.price ?? Infinity));
    return div(
      "panel",
      div("caption", title),
      div("week", ...[...WEEKDAYS].map((name) => div("", name))),
      div("grid", ...Array.from({ length: blanks }, () => div("")), ...days.map((day) => this.cell(day, lowest))),
    );
  }

  private cell(day: Day, lowest: number): HTMLElement {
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
}
