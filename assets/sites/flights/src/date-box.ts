import { ask, type Month, type Query, type SellingWindow } from "./api";
import type { Calendar, Picker } from "./calendar";
import { monthOf } from "./dates";
import { div, type Field, field } from "./dom";

/** A read-only date box with a two-month picker. */
export class DateBox {
  readonly field: Field;
  /** The left-hand month, while the picker is open. */
  private month: string | undefined;

  constructor(
    name: string,
    private readonly selling: SellingWindow,
    private readonly pricedRoute: () => Query,
    private readonly picker: Picker,
  ) {
    this.field = field("depdate", name, "picker");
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
    else this.field.drop.replaceChildren(...this.picker(this.calendar(month, months)));
  }

  private calendar(shown: string, months: Month[]): Calendar {
    const { input } = this.field;
    return {
      months,
      chosen: input.value,
      canTurn: (step) => this.canShow(monthOf(shown, step)),
      turn: (step) => {
        const next = monthOf(this.month ?? shown, step);
        if (this.canShow(next)) void this.turnTo(next);
      },
      pick: (day) => {
        if (!day.on_sale) return;
        input.value = day.date;
        this.close();
      },
    };
  }
}
