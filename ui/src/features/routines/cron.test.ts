import { expect, test } from "vitest";
import { cronOf, rhythmOf } from "./cron";

test("a plain choice becomes a cron line and is read back", () => {
  expect(cronOf("weekdays", "９：05")).toBe("5 9 * * 1-5");
  expect(rhythmOf("5 9 * * 1-5")).toEqual({ rhythm: "weekdays", time: "09:05" });
  expect(rhythmOf("0 * * * *")?.rhythm).toBe("hourly");
  expect([cronOf("daily", "24:00"), rhythmOf("*/5 * * * *")]).toEqual([null, null]);
});
